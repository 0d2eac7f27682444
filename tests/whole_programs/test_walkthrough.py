"""The walk-through's commands, run in its order, print what it shows."""

import re
import shutil
import sys
from pathlib import Path

import pytest
from support.compiling import ROOT
from support.manual import assert_shown, commands_of, page

from sycl2ptx.nvptx.toolkit import ptxas_path

EXAMPLE = ROOT / "examples" / "porting"
TEXT = page("walkthrough.md")


def block(language):
    (text,) = re.findall(rf"```{language}\n(.*?)```", TEXT, re.DOTALL)
    return text


def test_the_excerpts_are_the_examples():
    assert block("toml") == (EXAMPLE / "bounds.toml").read_text()
    assert block("cuda") in (EXAMPLE / "original.cu").read_text()


def test_the_commands(builder):
    shutil.copytree(EXAMPLE, builder.folder, dirs_exist_ok=True)
    folders = (Path(sys.executable).parent, ptxas_path().parent, builder.environment["PATH"])
    for command, shown in commands_of(TEXT):
        done = builder.attempt("sh", "-c", command, PATH=":".join(map(str, folders)))
        if command.startswith("nvcc") and re.search("not found|unsupported GNU", done.stderr):
            pytest.skip("there is no nvcc that takes this machine's C++ compiler")
        assert done.returncode == ("error:" in shown), done.stderr
        assert_shown(done.stdout + done.stderr, shown)
    printed = builder.run(sys.executable, "-c", block("python"))
    assert printed == block("python").rpartition("  # ")[2]
