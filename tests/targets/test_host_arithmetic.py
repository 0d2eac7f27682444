"""The helpers that stand in for instructions which a host lacks, whether or not this one does."""

import ctypes
import random

import numpy as np
import pytest

from sycl2ptx.runtime import cpu_jit


def apply(helper, result, parameter, operands, results):
    """Calls the helper on each row of operands."""
    arity = len(operands)
    loads = "\n".join(
        f"%p{n} = getelementptr {parameter}, ptr %in{n}, i64 %i\n"
        f"%a{n} = load {parameter}, ptr %p{n}, align 1"
        for n in range(arity)
    )
    ir = f"""
        declare {result} @{helper}({", ".join([parameter] * arity)})
        define void @each(ptr %out, ptr %in0, ptr %in1) {{
        entry:
          br label %loop
        loop:
          %i = phi i64 [0, %entry], [%next, %loop]
          {loads}
          %r = call {result} @{helper}({", ".join(f"{parameter} %a{n}" for n in range(arity))})
          %place = getelementptr {result}, ptr %out, i64 %i
          store {result} %r, ptr %place, align 1
          %next = add i64 %i, 1
          %more = icmp ult i64 %next, {len(results)}
          br i1 %more, label %loop, label %done
        done:
          ret void
        }}"""
    code = cpu_jit.load(ir, "each", 0)
    arrays = [results, operands[0], operands[-1]]
    ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 3)(code.address)(*(a.ctypes.data for a in arrays))
    return results


def as_i128(numbers):
    return np.array([(n % 2**64, n % 2**128 >> 64) for n in numbers], np.uint64)


def integers(signed, seed=0):
    generator = random.Random(seed)
    sizes = [generator.getrandbits(bits) | 1 for bits in range(1, 129 - signed) for _ in range(4)]
    generator.shuffle(sizes)
    return [size * generator.choice([1, -1]) if signed else size for size in sizes]


def assert_same_floats(found, expected):
    np.testing.assert_array_equal(found, expected)
    np.testing.assert_array_equal(np.signbit(found), np.signbit(expected))


ALL_HALVES = np.arange(2**16, dtype=np.uint16).view(np.float16)


def test_every_half_widens():
    found = apply("__extendhfsf2", "float", "half", [ALL_HALVES], np.empty(2**16, np.float32))
    assert_same_floats(found, ALL_HALVES.astype(np.float32))


@pytest.mark.parametrize(
    ("helper", "type", "dtype"),
    [("__truncsfhf2", "float", np.float32), ("__truncdfhf2", "double", np.float64)],
)
def test_narrowing_to_half_rounds_once_to_even(helper, type, dtype):
    exact = np.sort(ALL_HALVES[np.isfinite(ALL_HALVES)]).astype(dtype)
    ties = np.append((exact[1:] + exact[:-1]) / 2, dtype(65520))
    beside = [np.nextafter(ties, dtype(limit)) for limit in (-np.inf, np.inf)]
    values = np.concatenate([exact, ties, *beside, dtype([np.inf, -np.inf, np.nan, 1e30, 1e-30])])
    with np.errstate(over="ignore"):
        expected = values.astype(np.float16)
    assert_same_floats(apply(helper, "half", type, [values], np.empty_like(expected)), expected)


@pytest.mark.parametrize("signed", [False, True])
def test_128_bit_division_truncates(signed):
    a, b = integers(signed), integers(signed, seed=1)
    quotients = [abs(x) // abs(y) * (1 if x * y > 0 else -1) for x, y in zip(a, b, strict=True)]
    remainders = [x - q * y for x, y, q in zip(a, b, quotients, strict=True)]
    for operation, expected in (("div", quotients), ("mod", remainders)):
        helper = f"__{'' if signed else 'u'}{operation}ti3"
        found = apply(helper, "i128", "i128", [as_i128(a), as_i128(b)], as_i128(a))
        np.testing.assert_array_equal(found, as_i128(expected))


def nearest(number, dtype):
    """Rounds to even in one step, which going through `float` would not."""
    unit = 2 ** max(abs(number).bit_length() - np.finfo(dtype).nmant - 1, 0)
    quotient, rest = divmod(number, unit)
    with np.errstate(over="ignore"):
        return dtype(float((quotient + (2 * rest + quotient % 2 > unit)) * unit))


@pytest.mark.parametrize("signed", [False, True])
@pytest.mark.parametrize(
    ("mode", "type", "dtype"),
    [("hf", "half", np.float16), ("sf", "float", np.float32), ("df", "double", np.float64)],
)
def test_128_bit_conversions(mode, type, dtype, signed):
    ties = [2**100 + 2**shift + extra for shift in (47, 76) for extra in (-1, 0, 1)]
    numbers = [0, *ties, *integers(signed)]
    rounded = np.array([nearest(number, dtype) for number in numbers])
    helper = f"__float{'' if signed else 'un'}ti{mode}"
    found = apply(helper, type, "i128", [as_i128(numbers)], np.empty_like(rounded))
    assert_same_floats(found, rounded)

    values = rounded[np.isfinite(rounded)] * dtype(0.7)
    expected = as_i128(int(value) for value in values)
    helper = f"__fix{'' if signed else 'uns'}{mode}ti"
    found = apply(helper, "i128", type, [values], np.empty_like(expected))
    np.testing.assert_array_equal(found, expected)


def test_a_host_without_half_instructions_gets_the_helpers(monkeypatch):
    target, _, _ = cpu_jit._host()
    monkeypatch.setattr(cpu_jit, "_host", lambda: (target, "generic", ""))
    ir = """define double @square(double %x) {
      %half = fptrunc double %x to half
      %square = fmul half %half, %half
      %result = fpext half %square to double
      ret double %result
    }"""
    code = cpu_jit.load(ir, "square", 2)
    square = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_double)(code.address)
    assert square(1.1) == np.float16(1.1) * np.float16(1.1)
