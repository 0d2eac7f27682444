"""How the CPU runs the work-groups of kernels without barriers, and large reductions."""

import re

import numpy as np
import pytest
from support.launch_kernels import counter, counter_source, fresh_kernel, kernel_of, run

from sycl2ptx import Queue
from sycl2ptx.runtime.cpu import jit


@pytest.mark.parametrize(
    ("shape", "group"),
    [((1000,), (32,)), ((37, 201), (4, 8)), ((9, 11, 70), (2, 3, 4)), ((70000, 2), (1, 1))],
)
def test_each_index_of_a_range_runs_once(shape, group):
    """The last range is over the grid's limit, so its work-items stride."""
    out = np.zeros(np.prod(shape) + 64, np.int32)
    Queue("cpu").launch(counter(len(shape), kind="range"), shape, args=[out], work_group_size=group)
    assert (out[:-64] == 1).all() and not out[-64:].any()


@pytest.mark.parametrize("check", [False, True])
@pytest.mark.parametrize("dimensions", [1, 3])
def test_the_loop_over_a_range_is_vectorised(monkeypatch, dimensions, check):
    optimized = []
    monkeypatch.setattr(jit, "_stack_bytes", lambda ir: optimized.append(ir) or 0)
    kernel = fresh_kernel(counter_source(dimensions, kind="range"))
    Queue("cpu", check=check).prepare(kernel, (64,) * dimensions)
    assert re.search(r"store <\d+ x i32>", optimized[0])


@pytest.mark.parametrize("shape", [(1, 200_003), (1001, 301)])
def test_a_large_reduction_meets_each_index_once(shape):
    kernel = kernel_of("""
        void k(queue q, range<2> r, long *sum) {
          q.parallel_for(r, reduction(sum, plus<>()), [=](item<2> i, auto &total) {
            total += i.get_linear_id();
          });
        }""")
    total = np.zeros(1, np.int64)
    run(Queue("cpu"), kernel, shape, total=total)
    assert total[0] == np.arange(np.prod(shape)).sum()
