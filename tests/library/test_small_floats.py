"""`half` and `bfloat16` beside other types. The expected values are DPC++'s."""

import numpy as np
import pytest
from support.library import check, holds

BFLOAT16 = "using bfloat16 = ext::oneapi::bfloat16;"


def test_an_integer_is_not_rounded_to_a_half_where_dpcpp_does_not(queue):
    holds(
        queue,
        "h < 2049 * n && 2049 * n > h && h != 2049u * n && h + n == 2048",
        "(count *= half(0.5f)) == 50000 && (count += h) == 52048",
        "std::is_same_v<decltype(+h), float> && std::is_same_v<decltype(std::pow(h, 2)), float>",
        setup="half h = 2048 * n; int count = 100000 * n;",
        n=np.ones(1, np.int32),
    )


def test_a_compound_assignment_rounds_its_operand_first(queue):
    holds(
        queue,
        "isinf(h *= 100000 * n) && (h = 1.00048828126 * n) == 1",
        "(b *= 257 * n) == 768 && (b = n, b += 0.00391f) == 1",
        "b + wide == 256",
        setup="half h = 0.001f; bfloat16 b = 3; enum { wide = 256 };",
        before=BFLOAT16,
        n=np.ones(1, np.int32),
    )


def neighbours(x, bits):
    """The numbers with that many significant bits below and above `x`, and the nearest."""
    step = 2.0 ** (np.frexp(x)[1] - bits)
    return np.floor(x / step) * step, np.ceil(x / step) * step, np.rint(x / step) * step


@pytest.mark.parametrize(("target", "bits"), [("half", 11), ("bfloat16", 8)])
@pytest.mark.parametrize("source", ["float32", "float64", "int32"])
def test_a_conversion_rounds_once_and_as_told(queue, target, bits, source):
    ties = 2**14 + 2 ** (14 - bits) * np.array([0, 1, 3])
    x = np.add.outer(ties, [0, 1, -1, 2**-30, -(2**-30)]).ravel()
    x = np.concatenate([x, -x, [2**24 + 2**16 + 1] * (target == "bfloat16")]).astype(source)
    down, up, nearest = neighbours(x.astype(float), bits)
    modes = {"automatic": nearest, "rtn": down, "rtp": up, "rtz": np.where(x < 0, up, down)}
    call = f"float(vec<decltype(x), 2>(x).convert<{target}, rounding_mode::{{}}>()[1])"
    check(queue, {call.format(mode): value for mode, value in modes.items()}, before=BFLOAT16, x=x)


def test_vectors_of_bfloat16(queue):
    holds(
        queue,
        "v.convert<int>()[1] == -3 && v.convert<int, rounding_mode::rtp>()[1] == -2",
        "experimental::fabs(m)[0] == 1 && experimental::fma(m, m, m)[1] == 6",
        "experimental::fmax(v, -v)[1] == 2.75f && !experimental::isnan(m)[0]",
        setup="vec<bfloat16, 2> v(1.5f, -2.75f); marray<bfloat16, 2> m(-1, 2);",
        before=BFLOAT16,
    )
