"""The documentation's examples run, and its links lead somewhere."""

import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from support.compiling import COMMAND, HEADER, ROOT, lambda_kernel

import sycl2ptx
from sycl2ptx.core.diagnostics import WARNINGS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


# The tests of these pages' own subjects run their Python. The rest is run here.
RUN_ELSEWHERE = ("pytorch.md", "running.md", "specialization.md", "tuning.md", "walkthrough.md")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def first_block(page, language):
    return blocks(page, language)[0]


def assert_prints_what_its_comments_say(example, folder):
    printed = subprocess.check_output([sys.executable, "-c", example], cwd=folder, text=True)
    assert printed
    assert printed.splitlines() == re.findall(r"^ *print\(.*  # (.*)", example, re.MULTILINE)


@pytest.mark.parametrize(
    "example",
    [
        pytest.param(example, id=page.name)
        for page in PAGES
        if page.name not in (*RUN_ELSEWHERE, "extending.md")
        for example in blocks(page, "python")
    ],
)
def test_a_python_example(example):
    assert_prints_what_its_comments_say(example, ROOT)


def test_the_recipes_for_extending(tmp_path):
    package = tmp_path / "sycl2ptx"
    shutil.copytree(ROOT / "sycl2ptx", package)
    for stage in ("core", "frontend", "lowering", "nvptx"):
        shutil.copytree(ROOT / stage, package / stage)
    changes = "".join(blocks("docs/extending.md", "diff"))
    for name, after, added in re.findall(r"--- (.*)\n(?: (.*\n))?((?:\+.*\n)+)", changes):
        text = (package / name).read_text() if after else ""
        assert text.count(after) == 1, name
        (package / name).write_text(text.replace(after, after + re.sub(r"(?m)^\+", "", added)))
    assert_prints_what_its_comments_say(first_block("docs/extending.md", "python"), tmp_path)


def test_the_files_that_the_pages_name_exist():
    text = "".join(page.read_text() for page in PAGES)
    folders = "sycl2ptx|core|frontend|host|lowering|nvptx|lit|tests|examples|benchmarks"
    paths = re.findall(rf"`((?:{folders})/[\w./]*)`", text)
    assert paths and [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.parametrize(
    "line",
    [
        line
        for page in PAGES
        for block in blocks(page, "sh")
        for line in block.splitlines()
        if line.startswith("sycl2ptx ")
    ],
)
def test_a_command(line, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    sized = lambda_kernel().replace(">(range,", ">(sycl::nd_range<1>(64, 32),")
    (tmp_path / "kernels.cpp").write_text(sized)
    ir = sycl2ptx.compile(sized.replace("class K", "class stencil")).llvm_ir
    (tmp_path / "kernels.ll").write_text(ir)
    (tmp_path / "bounds.toml").write_text('version = 1\n[kernels."*"]\nmax-registers = 64\n')
    (tmp_path / "build").mkdir()
    entry = {"directory": "..", "file": "kernels.cpp", "command": "c++ -c kernels.cpp"}
    (tmp_path / "build/compile_commands.json").write_text(json.dumps([entry]))
    script = re.sub(r"(^|(?<=&& ))sycl2ptx", lambda _: shlex.join(COMMAND), line)
    subprocess.run(["bash", "-o", "pipefail", "-c", script], cwd=tmp_path, check=True)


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


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
