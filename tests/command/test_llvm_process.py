"""With a second core, the command runs LLVM in a second process."""

import subprocess
import sys

import pytest

import sycl2ptx

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux gets that process")

SOURCE = """#include <sycl/sycl.hpp>
template <int N> void run(sycl::queue &q, int *p) {
  q.parallel_for(sycl::nd_range<1>(4096, N == 3 ? 512 : 64), [=](sycl::nd_item<1>) { *p = N; });
}
void all(sycl::queue &q, int *p) { run<1>(q, p), run<2>(q, p), run<3>(q, p), run<4>(q, p); }"""

SCRIPT = """import os, sys
from sycl2ptx.compiling import pipeline
from sycl2ptx.cli import main
os.sched_getaffinity = lambda _: {{0, 1}}
command, to_ptx, (started, announce) = os.getpid(), pipeline.to_ptx, os.pipe()
def compile_there(*arguments):
    if os.getpid() != command:
        {}
    return to_ptx(*arguments)
pipeline.to_ptx = compile_there
{}
status = main()
print("loaded here:", "llvmlite" in sys.modules, file=sys.stderr)
sys.exit(status)"""

# It would hang unless a kernel is begun before the front end goes on to the next.
IN_STEP = """from sycl2ptx.compiling import llvm_process
foresee = llvm_process.foresee
llvm_process.foresee = lambda *kernel: (foresee(*kernel), os.read(started, 1))"""


@pytest.fixture
def run_with(folder, monkeypatch):
    monkeypatch.delenv("SYCL2PTX_TRACEBACK", raising=False)
    (folder / "many.cpp").write_text(SOURCE)

    def run(in_the_child, *arguments, before=""):
        script = SCRIPT.format(in_the_child, before)
        command = [sys.executable, "-c", script, "--no-cache", *arguments]
        return subprocess.run(command, capture_output=True, text=True, timeout=120)

    return run


@pytest.mark.parametrize(
    ("statement", "before", "is_loaded_here"),
    [
        ("pass", "vars(os).pop('memfd_create', None)", False),  # as in conda's Python
        ("os.write(announce, b'+')", IN_STEP, False),
        ("1 // 0", "", True),
    ],
)
def test_the_ptx_is_the_same_wherever_it_is_made(run_with, statement, before, is_loaded_here):
    result = run_with(statement, "many.cpp", before=before)
    assert (result.returncode, result.stderr) == (0, f"loaded here: {is_loaded_here}\n")
    assert result.stdout == sycl2ptx.compile_file("many.cpp").ptx


def test_it_compiles_with_the_final_bounds(run_with):
    result = run_with("pass", "many.cpp", "--max-work-group-size=512")
    assert result.stderr == "loaded here: False\n"
    assert result.stdout == sycl2ptx.compile_file("many.cpp", max_work_group_size=[512]).ptx


def test_its_death_is_an_internal_error(run_with):
    result = run_with("os.kill(os.getpid(), 9)", "good.cpp")
    assert (result.returncode, result.stdout) == (1, "")
    assert "internal compiler error in the kernel 'K'" in result.stderr
    assert "LLVM was ended by signal 9" in result.stderr
