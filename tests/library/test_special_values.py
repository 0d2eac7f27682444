"""The results that SYCL 2020, after OpenCL, prescribes at the edges of a function's domain."""

from decimal import Decimal

import numpy as np
import pytest
from support.library import check, cpp, run

FLOATS = [np.float16, np.float32, np.float64]
INF, NAN = np.inf, np.nan
EDGES = [0.0, -0.0, 0.5, -0.5, 1, -1, 2, -2, 3, -3, INF, -INF, NAN]


def powr(x, y):
    return np.where(np.isnan(y * np.log(x)), NAN, np.abs(x) ** y)


def rootn(x, n):
    size = np.abs(x) ** (1 / n) if n else np.full_like(x, NAN)
    return np.copysign(size, x) if n % 2 else np.where(x < 0, NAN, size)


def by_magnitude(x, y, is_first, otherwise):
    return np.where(is_first(abs(x), abs(y)), x, np.where(is_first(abs(y), abs(x)), y, otherwise))


def sinpi(x):
    return np.where(x % 1 == 0, np.copysign(0, x), np.sin(np.pi * x))


def cospi(x):
    return np.where(x % 1 == 0.5, 0, np.cos(np.pi * x))


def formulas(x, y):
    by_numpy = "cbrt ceil cos cosh exp exp2 expm1 fabs floor log log10 log1p log2 rint sin sinh"
    table = {f"{name}(x)": getattr(np, name)(x) for name in f"{by_numpy} sqrt tan tanh".split()}
    for name in ("cos", "cosh", "sin", "sinh", "tan", "tanh"):
        table[f"a{name}(x)"] = getattr(np, f"arc{name}")(x)
    for name in ("cos", "sin", "tan"):
        table[f"a{name}pi(x)"] = getattr(np, f"arc{name}")(x) / np.pi
    for n in (-3, -2, 0, 1, 2, 3, 9, 10):
        table |= {f"pown(x, {n})": x**n, f"rootn(x, {n})": rootn(x, n)}
    is_zero = (x == 0) & (y == 0)  # either zero is right for the larger of two
    return table | {
        "atan2(x, y)": np.arctan2(x, y),
        "atan2pi(x, y)": np.arctan2(x, y) / np.pi,
        "sinpi(x)": sinpi(x),
        "cospi(x)": cospi(x),
        "tanpi(x)": sinpi(x) / cospi(x),
        "pow(x, y)": np.power(x, y),
        "powr(x, y)": powr(x, y),
        "exp10(x)": 10**x,
        "rsqrt(x)": 1 / np.sqrt(x),
        "hypot(x, y)": np.hypot(x, y),
        "fmod(x, y)": np.fmod(x, y),
        "fdim(x, y)": np.where(x <= y, 0, x - y),
        "round(x)": np.trunc(x + np.copysign(0.5, x)),
        "logb(x)": np.floor(np.log2(abs(x))),
        "ldexp(x, 2)": 4 * x,
        "frexp(x, &n)": np.frexp(x)[0],
        "modf(x, &w)": np.modf(x)[0],
        "fract(x, &w)": np.where(np.isinf(x) | (x == 0), np.copysign(0, x), x - np.floor(x)),
        "sign(x)": np.where(x == 0, x, np.nan_to_num(np.sign(x))),
        "maxmag(x, y) + 0": by_magnitude(x, y, np.greater, np.where(is_zero, 0, np.fmax(x, y))) + 0,
        "minmag(x, y) + 0": by_magnitude(x, y, np.less, np.where(is_zero, 0, np.fmin(x, y))) + 0,
    }


@pytest.mark.parametrize("dtype", FLOATS)
def test_zeros_infinities_and_nans_with_their_signs(queue, dtype):
    x, y = (grid.ravel() for grid in np.meshgrid(EDGES, EDGES))
    with np.errstate(all="ignore"):
        table = {call: value.astype(dtype) for call, value in formulas(x, y).items()}
    out = np.zeros((len(x), len(table)), dtype)
    stores = "".join(f"*next++ = sycl::{call};" for call in table)
    body = f"auto x = xs[i], y = ys[i], w = x, *next = out + {len(table)} * i; int n; {stores}"
    run(queue, body, x.shape, xs=x.astype(dtype), ys=y.astype(dtype), out=out)
    for (call, expected), result in zip(table.items(), out.T, strict=True):
        np.testing.assert_allclose(result, expected, 16 * float(np.finfo(dtype).eps), err_msg=call)
        assert (np.signbit(result) == np.signbit(expected))[expected == 0].all(), call


@pytest.mark.parametrize("dtype", FLOATS)
def test_lgamma_has_no_sign_at_a_pole(queue, dtype):
    x = np.array([0, -0.0, -1, -2, -0.5, -1.5, 0.5, 3, INF], dtype)
    signs = np.array([0, 0, 0, 0, -1, 1, 1, 1, 1])
    check(queue, {"(lgamma_r(x, &sign), sign)": signs}, setup="int sign;", x=x)


def test_pown_takes_all_of_a_large_exponent(queue):
    x = np.array([1 + 2**-23, 1 - 2**-24, -1 - 2**-23, 1 + 2**-23, 2, 0.5, -1], np.float32)
    n = np.array([2**29 + 31, 2**30 + 63, 2**29 + 33, -(2**29) - 31, *[2**31 - 1] * 3], np.int32)
    finite = [float(Decimal(a) ** b) for a, b in zip(x[:4].tolist(), n.tolist(), strict=False)]
    check(queue, {"pown(x, n)": np.array([*finite, INF, 0, -1], np.float32)}, ulps=8, x=x, n=n)


def test_cbrt_is_within_its_bound(queue):
    x = np.array([-22.038578069768242, 27, 1e-320, 1.7e308])
    exact = np.cbrt(x.astype(np.longdouble)).astype(float)
    check(queue, {"sycl::cbrt(x)": exact}, ulps=1, x=x)


def test_a_root_may_overflow(queue):
    check(queue, {"rootn(x, -1)": np.array([INF, -INF])}, x=np.array([5e-324, -5e-324]))


@pytest.mark.parametrize("dtype", FLOATS)
def test_normalize_keeps_the_direction_of_infinite_elements(queue, dtype):
    largest, half = np.finfo(dtype).max, 0.5**0.5
    rows = [
        (INF, 1, 1, 0),
        (-INF, INF, -half, half),
        (largest, -INF, 0, -1),
        (largest, largest, half, half),
        (NAN, INF, NAN, NAN),
        (0, 0, 0, 0),
    ]
    x, y, first, second = np.array(rows, dtype).T.copy()
    cases = {"unit.x()": first, "unit.y()": second, "normalize(y)": np.sign(y)}
    check(
        queue, cases, setup=f"auto unit = normalize(vec<{cpp(dtype)}, 2>(x, y));", ulps=4, x=x, y=y
    )
