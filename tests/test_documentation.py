"""The documentation's examples run, and its links lead somewhere."""

import re
import subprocess
import sys

import pytest
from support.compiling import HEADER, ROOT

import sycl2ptx
from sycl2ptx.frontend.diagnostics import WARNINGS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def first_block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[1]


@pytest.mark.parametrize("page", ["README.md", "docs/command-line.md", "docs/llvm-ir.md"])
def test_the_python_example_prints_what_its_comments_say(page):
    example = first_block(page, "python")
    printed = subprocess.check_output([sys.executable, "-c", example], cwd=ROOT, text=True)
    assert printed
    assert printed.splitlines() == re.findall(r"^print\(.*  # (.*)", example, re.MULTILINE)


def test_the_attribute_example_gives_its_directives():
    program = sycl2ptx.compile(HEADER + first_block("docs/attributes.md", "cpp"))
    assert not program.diagnostics
    assert first_block("docs/attributes.md", "ptx") in program.ptx


def test_the_bounds_file_example(tmp_path):
    (path := tmp_path / "bounds.toml").write_text(first_block("docs/bounds.md", "toml"))
    program = sycl2ptx.compile_file(ROOT / "examples" / "saxpy.cpp", bounds_file=path)
    assert not program.diagnostics
    assert ".maxntid 512, 1, 1\n.minnctapersm 2\n.maxnreg 64" in program.ptx


def test_every_warning_is_documented():
    text = "".join(page.read_text() for page in PAGES)
    assert [name for name in WARNINGS if f"`{name}`" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!http)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
