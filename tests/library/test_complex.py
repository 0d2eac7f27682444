"""`std::complex` against libstdc++, on every pair of special, extreme and ordinary parts."""

import numpy as np
import pytest
from support.language import needs_gxx, run_with_gxx
from support.library import cpp, holds, run

FUNCTIONS = "exp log log10 sqrt sin cos tan sinh cosh tanh asin acos atan asinh acosh atanh".split()
POWERS = ["std::pow(z, 3)", "std::pow(z, T(0.5))", "std::pow(T(2), z)", "std::pow(z, Z(0.5, 0.25))"]
ARITHMETIC = ["z * Z(1, -2)", "z * Z(inf, 1)", "Z(3, 4) / z", "z / Z(0.5, 2)", "T(1) - z"]
EXPRESSIONS = [f"std::{name}(z)" for name in FUNCTIONS] + ARITHMETIC


def statements(expressions, dtype):
    """From `parts[2 * i]` on, the results for that number go to `results`."""
    stores = (
        f"((Z *)results)[{len(expressions)} * i + {n}] = {e};" for n, e in enumerate(expressions)
    )
    return f"""using T = {cpp(dtype)}; using Z = std::complex<T>;
        T inf = __builtin_inff(); Z z(parts[2 * i], parts[2 * i + 1]); {" ".join(stores)}"""


def compare(queue, folder, expressions, values, dtype):
    parts = np.stack(np.meshgrid(values, values), -1).reshape(-1, 2).astype(dtype)
    count, body = len(parts), statements(expressions, dtype)
    results = np.zeros((count, len(expressions), 2), dtype)
    source = f"""#include <complex>
        void entry(unsigned long *data) {{
          auto *parts = ({cpp(dtype)} *)data, *results = parts + {parts.size};
          for (int i = 0; i < {count}; ++i) {{ {body} }}
        }}"""
    both = run_with_gxx(source, np.concatenate([parts.ravel(), results.ravel()]), folder)
    expected = both[parts.size :].reshape(results.shape)
    run(queue, body, (count,), (1,), parts=parts, results=results)

    limits = np.finfo(dtype)
    with np.errstate(all="ignore"):
        size = np.abs(np.where(np.isfinite(expected), expected, 0)).max(-1, keepdims=True)
        is_near = np.abs(results - expected) <= 16 * limits.eps * size + limits.tiny
    agrees = is_near | (results == expected) | (np.isnan(results) & np.isnan(expected))
    # Where a part of the argument is not finite, C leaves the signs of some results open.
    is_ordinary = np.isfinite(parts).all(-1)[:, None, None]
    agrees |= ~is_ordinary & np.isinf(expected) & np.isnan(expected[..., ::-1]) & np.isinf(results)
    is_function = np.array([each.startswith("std::") for each in expressions])[:, None]
    has_sign = is_ordinary & is_function & ~np.isnan(expected) & (parts == 0).any(-1)[:, None, None]
    agrees &= ~has_sign | (np.signbit(results) == np.signbit(expected))
    wrong = [
        f"{expressions[n]} of {parts[i]} is {results[i, n]}, not {expected[i, n]}"
        for i, n in np.argwhere(~agrees.all(-1))
    ]
    assert wrong == []


def with_both_signs(*values):
    return [*values, *(-each for each in values), np.nan]


@needs_gxx
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_functions_and_operators(queue, tmp_path, dtype):
    limits = np.finfo(dtype)
    extremes = float(limits.max) / 8, float(limits.tiny) * 8, float(np.log(limits.max)) + 1
    compare(queue, tmp_path, EXPRESSIONS, with_both_signs(0.0, 0.7, 1, 3, np.inf, *extremes), dtype)


@needs_gxx
def test_powers(queue, tmp_path):
    compare(queue, tmp_path, POWERS, with_both_signs(0.0, 0.7, 1, 3, np.inf), np.float64)


def test_what_is_exact_in_libstdcxx_is_exact(queue):
    holds(
        queue,
        "std::pow(Z(3, 4), 2) == Z(-7, 24) && std::pow(Z(1, 1), -2) == Z(0, -0.5)",
        "Z(-5, 10) / Z(1, 2) == Z(3, 4)",
        "Z(0x3p999, 0x5p999) / Z(0x3p999, 0x5p999) == 1.0",
        "std::sqrt(1.0 - Z(5, 0)) == Z(0, -2) && std::sqrt(std::conj(Z(5)) - 9.0) == Z(0, -2)",
        "constant == Z(0, 1)",
        before="using Z = std::complex<double>; constexpr Z constant = Z(1, 1) / Z(1, -1);",
    )
