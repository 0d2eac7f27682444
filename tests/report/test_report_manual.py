"""The commands of the walk-through and of the report's page print what those pages show."""

import re
import shlex
import shutil
import subprocess
import warnings

import pytest
from support.compiling import ROOT, run_command

from sycl2ptx.nvptx.toolkit import ptxas_path

WALKTHROUGH, MANUAL, GATE = (
    (ROOT / "docs" / name).read_text() for name in ("walkthrough.md", "report.md", "gate.md")
)
COMMANDS = re.findall(
    r"^\$ sycl2ptx (.*)\n((?:(?!\$ |```).*\n)*)", WALKTHROUGH + MANUAL + GATE, re.MULTILINE
)
# The numbers that follow from ptxas's count of registers, known by the words beside them.
FIGURE = re.compile(
    r"\b\d+(?=%| (?:for each|registers|bytes|loaded|of loads|work-items|work-group))"
    r"|(?:(?<=uses )|(?<=spills is ))\d+"
)
WHAT_IF_ROWS = re.compile(r"(?:^  (?:none|\d+) .*%.*\n)+\n  Spills at .*", re.MULTILINE)


def is_alike(printed, shown):
    """Another ptxas may move the figures by a third, and choose other what-if rows. No more."""
    texts = [" ".join(WHAT_IF_ROWS.sub("rows", text).split()) for text in (printed, shown)]
    words = [FIGURE.sub("N", text) for text in texts]
    figures = [[int(figure) for figure in FIGURE.findall(text)] for text in texts]
    return words[0] == words[1] and figures[0] == pytest.approx(figures[1], rel=1 / 3)


@pytest.mark.parametrize(
    ("old", "new", "alike"),
    [
        ("Registers           31", "Registers           36", True),
        ("  7            31 100%\n", "", True),
        ("Registers           31", "Registers           62", False),
        ("Spills              none", "Spills              8 bytes stored, 8 loaded", False),
        (".reqntid 16, 16", ".reqntid 16, 17", False),
        ("limited by reqd_work_group_size", "limited by registers", False),
        ("  Spills at  never", "", False),
    ],
)
def test_what_another_ptxas_may_change(old, new, alike):
    (shown,) = (shown for arguments, shown in COMMANDS if "tiled_matmul" in arguments)
    assert old in shown
    assert is_alike(shown.replace(old, new), shown) == alike


@pytest.fixture(scope="module")
def assert_shown():
    """With the ptxas that the pages name, the figures must be exact too."""
    release = re.search(r"ptxas ([\d.]+) for", WALKTHROUGH)[1]
    is_same = f"release {release}," in subprocess.check_output([ptxas_path(), "-V"], text=True)

    def check(printed, shown):
        if is_same:
            assert printed.split() == shown.split()
        assert is_alike(printed, shown), printed

    return check


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("arguments", "shown"), COMMANDS, ids=[each for each, _ in COMMANDS])
def test_command(arguments, shown, checkout, assert_shown):
    run = run_command(*shlex.split(arguments))
    assert run.returncode == ("error:" in shown), run.stderr
    assert_shown(run.stdout + run.stderr, shown)


def test_python_session(checkout, assert_shown, capsys):
    def untimed(table):
        return re.sub(r"[\d,]+\.\d|best|\d+(?=\)\]\])", "", table)

    blocks = re.findall(r"```python\n(.*?)```\s*```text\n(.*?)```", WALKTHROUGH, re.DOTALL)
    assert len(blocks) == WALKTHROUGH.count("```python") > 0
    session = {}
    for code, shown in blocks:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            exec(code, session)
        warned = "".join(f"{each.category.__name__}: {each.message}\n" for each in caught)
        assert_shown(untimed(capsys.readouterr().out + warned), untimed(shown))
