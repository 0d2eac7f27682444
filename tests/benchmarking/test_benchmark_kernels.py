"""Both sides of each benchmark compute what NumPy does."""

import numpy as np
import pytest
from host_twins import ON_HOST, launch_twin

from benchmarks.findings import BenchmarkError
from benchmarks.inputs import workload_for
from benchmarks.suite import NAMES, compiled

every_kernel = pytest.mark.parametrize("name", NAMES)


@every_kernel
def test_the_sycl_kernel(name, queue):
    kernel, work = compiled(name), workload_for(name, "small")
    arrays = work.copies()
    work.prepare(queue, kernel)(work.arguments(kernel, arrays))
    queue.wait()
    work.check(name, arrays)


@pytest.mark.parametrize("name", ON_HOST)
def test_the_twin(name):
    work = workload_for(name, "small")
    arrays = work.copies()
    pointers = {key: np.uintp(array.ctypes.data) for key, array in arrays.items()}
    launch_twin(name, *work.twin_sizes, work.twin_arguments(name, pointers))
    work.check(name, arrays)


@every_kernel
def test_a_kernel_that_does_nothing_fails_the_check(name):
    work = workload_for(name, "small")
    with pytest.raises(BenchmarkError, match="idle is wrong"):
        work.check("idle", work.copies())


@pytest.mark.parametrize(
    ("name", "output", "error"),
    [("saxpy", "y", np.nan), ("saxpy", "y", 1e-3), ("histogram", "counts", 1)],
)
def test_one_wrong_element_fails_the_check(name, output, error):
    work = workload_for(name, "small")
    arrays = {output: work.expected[output].astype(work.arrays[output].dtype)}
    work.check(name, arrays)
    arrays[output][-1] += error
    with pytest.raises(BenchmarkError, match=f"'{output}' is off by"):
        work.check(name, arrays)
