"""What C++ leaves undefined gives the same on every queue."""

import numpy as np
import pytest
from support.targets import kernel, run


@pytest.mark.parametrize(("source", "dtype"), [("float", "f4"), ("double", "f8")])
def test_a_conversion_to_an_integer_saturates(queue, source, dtype):
    body = """long *own = out + 4 * i;
        own[0] = (int)x[i], own[1] = (unsigned)x[i], own[2] = x[i], own[3] = (unsigned long)x[i];"""
    x, out = np.array([1e30, -1e30, -1.5, np.nan], dtype), np.zeros((4, 4), np.int64)
    run(queue, kernel(f"const {source} *x, long *out", body), 4, 4, x=x, out=out)
    narrow_nan = [0, 0] if source == "float" else [-(2**31), 2**31]
    assert out.tolist() == [
        [2**31 - 1, 2**32 - 1, 2**63 - 1, -1],
        [-(2**31), 0, -(2**63), 0],
        [-1, 0, -1, 0],
        [*narrow_nan, -(2**63), -(2**63)],
    ]


def test_a_shift_by_the_width_or_more_leaves_no_bit(queue):
    body = "int *own = out + 3 * i; own[0] = x << by[i], own[1] = x >> by[i], own[2] = 9u >> by[i];"
    out, by = np.zeros((3, 3), np.int32), np.int32([1, 32, 33])
    run(queue, kernel("int x, const int *by, int *out", body), 3, 3, x=-6, by=by, out=out)
    assert out.tolist() == [[-12, -3, 4], [0, -1, 0], [0, -1, 0]]
