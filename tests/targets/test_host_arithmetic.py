"""Arithmetic for which a host may have no instruction."""

import ctypes
import platform
import random

import numpy as np
import pytest
from support.launch_kernels import fresh_kernel, run

from sycl2ptx import Queue
from sycl2ptx.runtime.cpu import jit


@pytest.fixture(autouse=True)
def oldest_host(monkeypatch):
    target, _, _ = jit._host()
    monkeypatch.setattr(jit, "_host", lambda: (target, "generic", ""))


def apply(opcode, result, parameter, operands, results):
    """Applies a conversion, or an operation on two operands, to each row."""
    arity = len(operands)
    loads = "\n".join(
        f"%p{n} = getelementptr {parameter}, ptr %in{n}, i64 %i\n"
        f"%a{n} = load {parameter}, ptr %p{n}, align 1"
        for n in range(arity)
    )
    ir = f"""
        define void @each(ptr %out, ptr %in0, ptr %in1) {{
        entry:
          br label %loop
        loop:
          %i = phi i64 [0, %entry], [%next, %loop]
          {loads}
          %r = {opcode} {parameter} %a0{", %a1" if arity == 2 else f" to {result}"}
          %place = getelementptr {result}, ptr %out, i64 %i
          store {result} %r, ptr %place, align 1
          %next = add i64 %i, 1
          %more = icmp ult i64 %next, {len(results)}
          br i1 %more, label %loop, label %done
        done:
          ret void
        }}"""
    code = jit.load(ir, ["each"], 2)
    arrays = [results, operands[0], operands[-1]]
    ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 3)(code.addresses["each"])(
        *(a.ctypes.data for a in arrays)
    )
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
    found = apply("fpext", "float", "half", [ALL_HALVES], np.empty(2**16, np.float32))
    assert_same_floats(found, ALL_HALVES.astype(np.float32))


@pytest.mark.parametrize(("type", "dtype"), [("float", np.float32), ("double", np.float64)])
def test_narrowing_to_half_rounds_once_to_even(type, dtype):
    exact = np.sort(ALL_HALVES[np.isfinite(ALL_HALVES)]).astype(dtype)
    ties = np.append((exact[1:] + exact[:-1]) / 2, dtype(65520))
    beside = [np.nextafter(ties, dtype(limit)) for limit in (-np.inf, np.inf)]
    values = np.concatenate([exact, ties, *beside, dtype([np.inf, -np.inf, np.nan, 1e30, 1e-30])])
    with np.errstate(over="ignore"):
        expected = values.astype(np.float16)
    assert_same_floats(apply("fptrunc", "half", type, [values], np.empty_like(expected)), expected)


@pytest.mark.parametrize("signed", [False, True])
def test_128_bit_division_truncates(signed):
    a, b = integers(signed), integers(signed, seed=1)
    quotients = [abs(x) // abs(y) * (1 if x * y > 0 else -1) for x, y in zip(a, b, strict=True)]
    remainders = [x - q * y for x, y, q in zip(a, b, quotients, strict=True)]
    for operation, expected in (("div", quotients), ("rem", remainders)):
        opcode = f"{'s' if signed else 'u'}{operation}"
        found = apply(opcode, "i128", "i128", [as_i128(a), as_i128(b)], as_i128(a))
        np.testing.assert_array_equal(found, as_i128(expected))


def nearest(number, dtype):
    """Rounds to even in one step, which going through `float` would not."""
    unit = 2 ** max(abs(number).bit_length() - np.finfo(dtype).nmant - 1, 0)
    quotient, rest = divmod(number, unit)
    with np.errstate(over="ignore"):
        return dtype(float((quotient + (2 * rest + quotient % 2 > unit)) * unit))


@pytest.mark.parametrize("signed", [False, True])
@pytest.mark.parametrize(
    ("type", "dtype"),
    [("half", np.float16), ("float", np.float32), ("double", np.float64)],
)
def test_128_bit_conversions(type, dtype, signed):
    ties = [2**100 + 2**shift + extra for shift in (47, 76) for extra in (-1, 0, 1)]
    numbers = [
        0,
        -(2**127) if signed else 2**128 - 1,
        3 << 125 + (not signed),
        *ties,
        *integers(signed),
    ]
    rounded = np.array([nearest(number, dtype) for number in numbers])
    opcode = "sitofp" if signed else "uitofp"
    found = apply(opcode, type, "i128", [as_i128(numbers)], np.empty_like(rounded))
    assert_same_floats(found, rounded)

    values = rounded[np.isfinite(rounded)] * dtype(0.7)
    expected = as_i128(int(value) for value in values)
    opcode = "fptosi" if signed else "fptoui"
    found = apply(opcode, "i128", type, [values], np.empty_like(expected))
    np.testing.assert_array_equal(found, expected)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="other hosts all have the instruction")
@pytest.mark.parametrize("count", [1, 64])
def test_multiply_add_is_fused_without_the_instruction(monkeypatch, count):
    target, _, _ = jit._host()
    monkeypatch.setattr(jit, "_host", lambda: (target, "generic", "-fma"))
    kernel = fresh_kernel("""
        void k(queue q, range<1> r, const float *a, const float *b, float *x, float *y) {
          q.parallel_for(r, [=](id<1> i) { x[i] = a[i] * b[i] - 1, y[i] = 1 - a[i] * b[i]; });
        }""")
    a, (x, y) = np.full(count, 1 + 2**-13, np.float32), np.zeros((2, count), np.float32)
    run(Queue("cpu"), kernel, count, a=a, b=2 - a, x=x, y=y)
    assert (x == -(2**-26)).all() and (y == 2**-26).all()
