"""Holds what a command prints against what a page of the manual shows."""

import re
import subprocess
from functools import cache

import pytest
from support.compiling import ROOT

from sycl2ptx.nvptx.toolkit import ptxas_path

# The numbers that follow from ptxas's count of registers, known by the words beside them.
FIGURE = re.compile(
    r"\b\d+(?=%| (?:for each|registers|bytes|loaded|work-items|work-group|and \d+ \[|\[--base))"
)
WHAT_IF_ROWS = re.compile(r"(?:^  (?:none|\d+) .*%.*\n)+\n  Spills at .*", re.MULTILINE)
COMPARED_FIGURES = re.compile(
    r"(?m)^  (Registers|Bytes of [a-z ]+?|Largest work-group|Occupancy at \d+)  +\S+(?: \S+)?  .*"
)


def page(name):
    return (ROOT / "docs" / name).read_text()


def commands_of(text):
    """Each command of its `console` blocks, with what it is shown to print."""
    return re.findall(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", text, re.MULTILINE)


def is_alike(printed, shown):
    """Another ptxas may move the figures by a third, and change the tables' figures. No more."""

    def outline(text):
        text = COMPARED_FIGURES.sub(r"\1", WHAT_IF_ROWS.sub("rows", text))
        return " ".join(re.sub("--+$", "rule", text, flags=re.MULTILINE).split())

    texts = [outline(printed), outline(shown)]
    words = [FIGURE.sub("N", text) for text in texts]
    figures = [[int(figure) for figure in FIGURE.findall(text)] for text in texts]
    return words[0] == words[1] and figures[0] == pytest.approx(figures[1], rel=1 / 3)


@cache
def has_the_manuals_ptxas():
    release = re.search(r"ptxas ([\d.]+) for", page("walkthrough.md"))[1]
    return f"release {release}," in subprocess.check_output([ptxas_path(), "-V"], text=True)


def assert_shown(printed, shown):
    """With the ptxas that the manual names, the figures must be exact too."""
    if has_the_manuals_ptxas():
        assert printed.split() == shown.split()
    assert is_alike(printed, shown), printed
