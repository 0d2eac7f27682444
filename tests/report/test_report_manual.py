"""The pages on the report and the gate, and the picture, show what the commands print."""

import shlex
import shutil
from collections import defaultdict
from xml.etree import ElementTree

import pytest
from support.compiling import ROOT, run_command
from support.manual import assert_shown, commands_of, is_alike, page
from support.reports import heavy_report

from sycl2ptx.report import render

COMMANDS = commands_of(page("report.md") + page("gate.md"))
CHARACTER_WIDTH = 12.2  # in the picture


@pytest.mark.parametrize(
    ("old", "new", "alike"),
    [
        ("Registers           32", "Registers           36", True),
        ("  7            32 100%\n", "", True),
        ("Registers           32", "Registers           62", False),
        ("Spills              none", "Spills              8 bytes stored, 8 loaded", False),
        (".reqntid 16, 16", ".reqntid 16, 17", False),
        ("limited by reqd_work_group_size", "limited by registers", False),
        ("  Spills at  never", "", False),
        ("304            +304", "320            +320", True),
        ("none           .maxntid 1024", "none           none", False),
    ],
)
def test_what_another_ptxas_may_change(old, new, alike):
    shown = "".join(shown for _, shown in COMMANDS)
    assert old in shown
    assert is_alike(shown.replace(old, new), shown) == alike


@pytest.mark.parametrize(("command", "shown"), COMMANDS, ids=[each for each, _ in COMMANDS])
def test_command(command, shown, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    run = run_command(*shlex.split(command.removeprefix("sycl2ptx ")), cwd=tmp_path)
    assert run.returncode == ("error:" in shown), run.stderr
    assert_shown(run.stdout + run.stderr, shown)


def test_the_picture_is_current_and_loads_nothing():
    def text_of(svg):
        lines = defaultdict(str)
        for piece in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text"):
            column, y = round(float(piece.get("x")) / CHARACTER_WIDTH), piece.get("y")
            lines[y] = lines[y].ljust(column) + piece.text.replace("\N{NO-BREAK SPACE}", " ")
        return "\n".join(line.rstrip() for line in lines.values())

    (kernel,) = heavy_report().kernels
    report = heavy_report()._replace(kernels=(kernel._replace(file="examples/register_heavy.cpp"),))
    picture = render(report, "svg")
    assert text_of(picture) == render(report, "text").rstrip()
    assert_shown(text_of(picture), text_of(page("report.svg")))
    assert picture.count("http") == 1  # its namespace
