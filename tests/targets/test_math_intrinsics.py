"""Every function that a target has to supply, against NumPy's doubles or Python's."""

import math

import numpy as np
import pytest
from support.targets import kernel, run

from sycl2ptx.nvptx.ptxas import assemble

FRACTIONS = np.linspace(0.03, 0.97, 32)


def of_python(function):
    return np.vectorize(function, otypes=[float])


# Over x in (0, 1) and y in (1, 4).
PRECISE = {
    **{
        f"{name}(x)": lambda x, y, name=name: of_python(getattr(math, name))(x)
        for name in (
            *("acos", "asin", "asinh", "atan", "atanh", "cbrt", "cos", "cosh", "erf", "erfc"),
            *("exp", "exp2", "expm1", "lgamma", "log", "log10", "log1p", "log2", "sin", "sinh"),
            *("sqrt", "tan", "tanh"),
        )
    },
    "acosh(y)": lambda x, y: np.arccosh(y),
    "atan2(x, y)": np.arctan2,
    "cospi(y)": lambda x, y: np.cos(np.pi * y),
    "exp10(x)": lambda x, y: 10**x,
    "fmod(y, x)": lambda x, y: np.fmod(y, x),
    "frexp(y, &n) + n": lambda x, y: sum(np.frexp(y)),
    "hypot(x, y)": np.hypot,
    "ilogb(x)": lambda x, y: np.frexp(x)[1] - 1,
    "ldexp(x, 5)": lambda x, y: x * 32,
    "logb(x)": lambda x, y: np.frexp(x)[1] - 1,
    "pow(y, x)": lambda x, y: y**x,
    "remainder(y, x)": lambda x, y: of_python(math.remainder)(y, x),
    "remquo(y, x, &n) + n % 8": lambda x, y: of_python(math.remainder)(y, x) + np.rint(y / x) % 8,
    "round(y)": lambda x, y: np.floor(y + 0.5),
    "rsqrt(x)": lambda x, y: x**-0.5,
    "sinpi(y)": lambda x, y: np.sin(np.pi * y),
    "tgamma(y)": lambda x, y: of_python(math.gamma)(y),
}
NATIVE = {
    **{
        f"native::{call}": PRECISE[call]
        for name in "cos exp exp10 exp2 log log10 log2 rsqrt sin sqrt tan".split()  # noqa: SIM905
        for call in [f"{name}(x)"]
    },
    "native::divide(x, y)": np.divide,
    "native::powr(y, x)": PRECISE["pow(y, x)"],
}


def calling(calls, type, **options):
    """A row of `out` for each call."""
    rows = "\n".join(
        f"{{ auto v = sycl::{call.partition(' + ')[0]}; "
        f"out[{row} * 32 + i] = v + {call.partition(' + ')[2] or 0}; }}"
        for row, call in enumerate(calls)
    )
    body = f"{type} x = xs[i], y = ys[i]; int n;\n{rows}"
    return kernel(f"{type} *xs, {type} *ys, {type} *out", body, **options)


@pytest.mark.parametrize(
    ("calls", "type", "dtype", "tolerance"),
    [
        (PRECISE, "float", np.float32, 1e-6),
        (PRECISE, "double", np.float64, 5e-15),
        (NATIVE, "float", np.float32, 1e-5),
    ],
    ids=["float", "double", "native"],
)
def test_values(queue, calls, type, dtype, tolerance):
    x, y = dtype(FRACTIONS), dtype(1 + 3 * FRACTIONS[::-1])
    out = np.zeros((len(calls), 32), dtype)
    run(queue, calling(calls, type), 32, 32, xs=x, ys=y, out=out)
    for found, (call, reference) in zip(out, calls.items(), strict=True):
        expected = reference(np.float64(x), np.float64(y))
        np.testing.assert_allclose(found, expected, rtol=tolerance, atol=tolerance, err_msg=call)


def test_sinpi_and_cospi_reduce_exactly(queue):
    x = np.array([0.0, -0.0, 1, -1, 2, -3, 0.5, 1.5, -0.5, 2.0**51 + 0.5, 2.0**60, np.inf])
    sines, cosines = np.zeros((2, len(x)))
    both = kernel("double *x, double *s, double *c", "s[i] = sinpi(x[i]); c[i] = cospi(x[i]);")
    run(queue, both, len(x), 1, x=x, s=sines, c=cosines)
    np.testing.assert_array_equal(sines, [0, 0, 0, 0, 0, 0, 1, -1, -1, 1, 0, np.nan])
    np.testing.assert_array_equal(np.signbit(sines[:6]), np.signbit(x[:6]))
    np.testing.assert_array_equal(cosines, [1, 1, -1, -1, 1, -1, 0, 0, 0, 0, 1, np.nan])


@pytest.mark.parametrize(
    ("calls", "type", "arch", "options"),
    [
        (PRECISE | NATIVE, "float", "sm_75", {"optimization": 0}),
        (PRECISE | NATIVE, "float", "sm_121", {"fast_math": True}),
        (PRECISE, "double", "sm_90", {"fast_math": True}),
        (PRECISE, "double", "sm_80", {}),
    ],
)
def test_libdevice_is_linked_in_whole(calls, type, arch, options, capfd):
    ptx = calling(calls, type, **options).ptx_for(arch)
    assert ".extern .func" not in ptx
    assert assemble(ptx, arch).cubin.startswith(b"\x7fELF")
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("optimization", [0, 3])
def test_128_bit_integers_convert_and_divide(queue, optimization):
    body = """__int128 wide = (__int128)x[0] * (unsigned __int128)(float)x[1];
        x[2] = wide / (long)x[3]; x[3] = (float)(unsigned __int128)-wide;
        x[4] = (half)((__int128)(half)x[4] + (wide >> 100));"""
    wide = kernel("double *x", body, optimization=optimization)
    x = np.array([-3 * 2.0**70, 2.0**30, 0, 3, 10.5])
    run(queue, wide, 1, 1, x=x)
    assert list(x[2:]) == [-(2.0**100), 3 * 2.0**100, 7]
    assert assemble(wide.ptx_for("sm_75"), "sm_75").cubin.startswith(b"\x7fELF")
