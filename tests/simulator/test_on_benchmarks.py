"""The benchmarks. nvcc's PTX for their twins calibrates the simulator, which then judges ours."""

import shutil
import subprocess

import numpy as np
import pytest

from benchmarks.inputs import workload_for
from benchmarks.suite import NAMES, compiled, twin_path
from simulator import Module

every_kernel = pytest.mark.parametrize("name", NAMES)


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    """As one file, since nvcc is slow to start."""
    if not shutil.which("nvcc"):
        pytest.skip("nvcc is missing")
    source = "".join(f'namespace {name}_ {{\n#include "{twin_path(name)}"\n}}\n' for name in NAMES)
    (path := tmp_path_factory.mktemp("twins") / "twins.cu").write_text(
        f"#include <mma.h>\n{source}"
    )
    subprocess.run(["nvcc", "-ptx", "-arch=sm_90", path.name], cwd=path.parent, check=True)
    return Module(path.with_suffix(".ptx").read_text())


@every_kernel
def test_the_twin_from_nvcc(name, twins):
    work = workload_for(name, "small")
    arrays = work.copies()
    pointers = {key: np.uintp(array.ctypes.data) for key, array in arrays.items()}
    arguments = [each.tobytes() for each in work.twin_arguments(name, pointers)]
    twins.launch(name, *work.twin_sizes, arguments, arrays.values())
    work.check(name, arrays)


@every_kernel
def test_our_kernel(name, queue):
    kernel, work = compiled(name), workload_for(name, "small")
    arrays = work.copies()
    work.prepare(queue, kernel)(work.arguments(kernel, arrays))
    queue.wait()
    work.check(name, arrays)
