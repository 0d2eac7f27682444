"""The cache of whole runs: a hit must be what a compile would give."""

import os
import subprocess
import sys

import pytest
from support.command import WARNED

from sycl2ptx.cli import command, replay
from sycl2ptx.core import stamps

SOURCE = '#include "value.h"\n' + WARNED.replace("= 1;", "= VALUE;")


@pytest.fixture
def again(folder, capfd, monkeypatch):
    """Runs as `main` does; gives whether it was a hit, the output and the messages."""
    monkeypatch.setattr(stamps, "of_compiler", lambda: stamps.COMPILER_AT_IMPORT)
    (folder / "main.cpp").write_text(SOURCE)
    (folder / "late").mkdir()
    (folder / "late/value.h").write_text("#define VALUE 1001\n")

    def again(*flags):
        arguments = ["main.cpp", "-Ilate", *flags]
        if not (is_hit := (run := replay.Run(arguments)).replay()):
            command.run(arguments, run)
        return is_hit, *capfd.readouterr()

    return again


def test_a_hit_imports_next_to_nothing(again):
    script = """import sys
before = set(sys.modules)
from sycl2ptx.cli import main
main()
slow = {"argparse", "json", "llvmlite", "typing", "sycl2ptx.options"}
print(*slow & set(sys.modules) - before)"""
    arguments = [sys.executable, "-c", script, "main.cpp", "-Ilate", "-o", "out"]
    miss, hit = (subprocess.run(arguments, capture_output=True, text=True) for _ in range(2))
    assert "argparse" in miss.stdout and "warning:" in miss.stderr
    assert (hit.stdout, hit.stderr) == ("\n", miss.stderr)


def test_a_hit_writes_every_output_again(again, folder):
    flags = ("--emit=cubin", "-MD", "-o", "out")
    _, *said = again(*flags)
    written = {name: (folder / name).read_bytes() for name in ("out", "out.d")}
    os.remove("out")
    (folder / "out.d").write_text("changed")
    assert again(*flags) == (True, *said)
    assert {name: (folder / name).read_bytes() for name in written} == written


@pytest.mark.parametrize("name", ["main.cpp", "late/value.h", "value.h"])
def test_an_edit_or_a_header_that_shadows_is_a_miss(again, folder, name):
    assert [again()[0], again()[0]] == [False, True]
    times = os.stat("late/value.h")
    edited = SOURCE.replace("VALUE", " 1002") if name == "main.cpp" else "#define VALUE 1002\n"
    (folder / name).write_text(edited)
    os.utime(name, ns=(times.st_atime_ns, times.st_mtime_ns))
    is_hit, ptx, _ = again()
    assert not is_hit and " 1002;" in ptx


def test_a_run_that_was_made_of_cached_stages_knows_its_headers(again, folder):
    again("--emit=llvm")
    assert [again()[0], again()[0]] == [False, True]
    (folder / "late/value.h").write_text("#define VALUE 1002\n")
    assert " 1002;" in again()[1]


@pytest.mark.parametrize("tool", ["ptxas", "libdevice", "llvm"])
def test_another_tool_is_a_miss(again, monkeypatch, tool):
    again()
    if tool == "llvm":
        monkeypatch.setattr(stamps, "of_llvmlite", list)
    else:
        locate = replay.toolkit.locate
        monkeypatch.setattr(
            replay.toolkit, "locate", lambda p: __file__ if tool in p else locate(p)
        )
    assert not again()[0]


@pytest.mark.parametrize(
    "flags",
    ["--no-cache", "-Werror", "--bounds-file b.toml", "--emit=patch", "-o out/", "--sarif log"],
)
def test_runs_that_are_never_replayed(again, folder, flags):
    (folder / "b.toml").write_text("version = 1\n")
    assert [again(*flags.split())[0] for _ in range(2)] == [False, False]


def test_a_hit_does_not_overwrite_what_has_become_an_input(again, folder):
    again("-o", "out")
    os.remove("out")
    os.symlink("late/value.h", "out")
    assert "would overwrite an input" in again("-o", "out")[2]
    assert (folder / "out").read_text() == "#define VALUE 1001\n"


def test_an_output_that_has_become_a_folder(again, folder):
    again("-o", "out")
    os.remove("out")
    os.mkdir("out")
    again("-o", "out")
    assert os.listdir("out") == ["main.ptx"]
