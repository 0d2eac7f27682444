"""The commands of the walk-through and of the report's page print what those pages show."""

import re
import shlex
import shutil
import subprocess
import warnings

import pytest
from support.compiling import ROOT, run_command

from sycl2ptx.nvptx.toolkit import ptxas_path

WALKTHROUGH, MANUAL = (
    (ROOT / "docs" / name).read_text() for name in ("walkthrough.md", "report.md")
)
COMMANDS = re.findall(
    r"^\$ sycl2ptx (.*)\n((?:(?!\$ |```).*\n)*)", WALKTHROUGH + MANUAL, re.MULTILINE
)


@pytest.fixture(scope="module")
def assert_shown():
    """Another ptxas counts other registers, so with it only the opening words must agree."""
    release = re.search(r"ptxas ([\d.]+) for", WALKTHROUGH)[1]
    is_same = f"release {release}," in subprocess.check_output([ptxas_path(), "-V"], text=True)

    def check(printed, shown):
        if is_same:
            assert printed.split() == shown.split()
        else:
            assert re.findall(r"[a-z]+", printed)[:8] == re.findall(r"[a-z]+", shown)[:8]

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
        said = "".join(f"{each.category.__name__}: {each.message}\n" for each in caught)
        assert_shown(untimed(capsys.readouterr().out + said), untimed(shown))
