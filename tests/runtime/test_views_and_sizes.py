"""Strided views, and sizes that follow from the source's local size."""

import numpy as np
import pytest
from support.launch_kernels import counter, kernel_of, refusal, run

from sycl2ptx import Groups, Queue, RoundedUp, Strided, check_launch, tune

COPY = """
void copy(queue q, const int *__restrict from, int from_step, int *__restrict to, int to_step) {
  q.parallel_for(range<1>(4), [=](id<1> i) { to[i * to_step] = from[i * from_step]; });
}"""


def copying(source, target, step=3):
    return {"from": source, "from_step": step, "to": target, "to_step": 3}


def test_a_kernel_that_is_given_the_strides_takes_views(queue):
    table = np.arange(12, dtype=np.int32).reshape(4, 3)
    run(queue, kernel_of(COPY), 4, **copying(Strided(table[:, 0]), Strided(table[:, 2])))
    same = Strided(np.broadcast_to(np.int32(7), 4))
    run(queue, kernel_of(COPY), 4, **copying(same, Strided(table[:, 0]), step=0))
    assert table.T.tolist() == [[7] * 4, [1, 4, 7, 10], [0, 3, 6, 9]]
    args = copying(same, Strided(table[:, 1]), step=0)
    assert tune(kernel_of(COPY), 4, args=args, local_sizes=[2, 4], queue=queue).best.seconds
    assert table[0, 1] == 1


def test_views_that_are_refused():
    queue, column = Queue("cpu"), np.zeros((4, 3), np.int32)[:, 1]
    repeated = np.lib.stride_tricks.as_strided(column, (4,), (0,))
    for target, reason in [
        (column, "sycl2ptx.Strided(array)"),
        (Strided(column[::-1]), "not negative"),
        (Strided(np.zeros(4, "i4, i1")["f0"]), "whole elements"),
        (Strided(repeated), "stride of 0"),
        (Strided(column[:3]), "'to'"),  # the kernel goes past its last element
        (Strided([1]), "not list"),
    ]:
        args = copying(np.zeros(12, np.int32), target)
        assert reason in refusal(queue.launch, kernel_of(COPY), 4, args=args)
    args = copying(Strided(column), Strided(column))
    assert "restrict" in refusal(queue.launch, kernel_of(COPY), 4, args=args)


def launched_with(*local_sizes):
    launches = "".join(f"q.parallel_for(nd_range<2>({{n, n}}, {s}), K());" for s in local_sizes)
    return kernel_of(f"""
        struct K {{ void operator()(nd_item<2>) const {{}} }};
        void run(queue q, size_t n) {{ {launches} }}""")


def test_a_local_size_that_the_source_fixes_may_be_left_out():
    kernel = launched_with("{2, 16}", "{2, 16}")
    assert check_launch(kernel, (4, 32)).local_size == (2, 16)
    assert check_launch(kernel, (4, 32), (4, 4)).local_size == (4, 4)
    for other in ("{4, 16}", "{n, 16}"):
        assert "need a local size" in refusal(
            check_launch, launched_with("{2, 16}", other), (4, 32)
        )


@pytest.mark.parametrize(
    ("given", "whole"), [(Groups((3, 2)), (6, 32)), (RoundedUp([3, 2]), (4, 16))]
)
def test_a_global_size_that_follows_from_the_local_size(given, whole):
    required = counter(2, "[[sycl::reqd_work_group_size(2, 16)]]")
    assert check_launch(launched_with("{2, 16}", "{2, 16}"), given).global_size == whole
    assert check_launch(required, given).global_size == whole
    assert check_launch(counter(2), given, (2, 16)).global_size == whole
    assert "need a local size" in refusal(check_launch, counter(2), given)
    assert "local size" in refusal(check_launch, counter(2), given, (0, 16))
    assert "1 dimension" in refusal(check_launch, counter(), given, 4)
    assert "range kernel" in refusal(check_launch, counter(2, kind="range"), given)
