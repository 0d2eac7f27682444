"""With a second core, the command runs LLVM in a second process."""

import subprocess
import sys

import pytest

import sycl2ptx

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux gets that process")

SCRIPT = """import os, sys
from sycl2ptx.compiling import llvm_process
from sycl2ptx.cli import main
os.sched_getaffinity = lambda _: {{0, 1}}
command, compile_here = os.getpid(), llvm_process._compile_here
def compile_there(*arguments):
    if os.getpid() != command:
        {}
    return compile_here(*arguments)
llvm_process._compile_here = compile_there
status = main()
print("loaded here:", "llvmlite" in sys.modules, file=sys.stderr)
sys.exit(status)"""


def run_with(statement, monkeypatch):
    monkeypatch.delenv("SYCL2PTX_TRACEBACK", raising=False)
    command = [sys.executable, "-c", SCRIPT.format(statement), "--no-cache", "good.cpp"]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(("statement", "is_loaded_here"), [("pass", False), ("1 // 0", True)])
def test_the_ptx_is_the_same_wherever_it_is_made(folder, monkeypatch, statement, is_loaded_here):
    result = run_with(statement, monkeypatch)
    assert (result.returncode, result.stderr) == (0, f"loaded here: {is_loaded_here}\n")
    assert result.stdout == sycl2ptx.compile_file("good.cpp").ptx


def test_its_death_is_an_internal_error(folder, monkeypatch):
    result = run_with("os.kill(os.getpid(), 9)", monkeypatch)
    assert (result.returncode, result.stdout) == (1, "")
    assert "internal compiler error in the kernel 'K'" in result.stderr
    assert "LLVM was ended by signal 9" in result.stderr
