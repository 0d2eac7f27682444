import math
from fractions import Fraction

import numpy as np
import pytest
from support.library import PRELUDE, check, cpp, holds, random, source_of

import sycl2ptx
from sycl2ptx.frontend.library import math_rows

FLOATS = [np.float16, np.float32, np.float64]
each = np.vectorize

# From (x, y, z): x in (0, 1), y in (1, 5), z in (-4, 4).
STANDARD = {
    "acos(x)": lambda x, y, z: np.arccos(x),
    "acosh(y)": lambda x, y, z: np.arccosh(y),
    "asin(x)": lambda x, y, z: np.arcsin(x),
    "asinh(z)": lambda x, y, z: np.arcsinh(z),
    "atan(z)": lambda x, y, z: np.arctan(z),
    "atan2(z, y)": lambda x, y, z: np.arctan2(z, y),
    "atanh(x)": lambda x, y, z: np.arctanh(x),
    "cbrt(z)": lambda x, y, z: np.cbrt(z),
    "ceil(z)": lambda x, y, z: np.ceil(z),
    "copysign(y, z)": lambda x, y, z: np.copysign(y, z),
    "cos(z)": lambda x, y, z: np.cos(z),
    "cosh(z)": lambda x, y, z: np.cosh(z),
    "erf(z)": lambda x, y, z: each(math.erf)(z),
    "erfc(x)": lambda x, y, z: each(math.erfc)(x),
    "exp(z)": lambda x, y, z: np.exp(z),
    "exp10(z)": lambda x, y, z: 10**z,
    "exp2(z)": lambda x, y, z: np.exp2(z),
    "expm1(z)": lambda x, y, z: np.expm1(z),
    "fabs(z)": lambda x, y, z: abs(z),
    "fdim(y, z)": lambda x, y, z: np.maximum(y - z, 0),
    "floor(z)": lambda x, y, z: np.floor(z),
    "fma(x, y, y)": lambda x, y, z: x * y + y,
    "fmax(x, z)": lambda x, y, z: np.fmax(x, z),
    "fmin(x, z)": lambda x, y, z: np.fmin(x, z),
    "fmod(z, x)": lambda x, y, z: np.fmod(z, x),
    "hypot(y, z)": lambda x, y, z: np.hypot(y, z),
    "ilogb(z)": lambda x, y, z: np.frexp(z)[1] - 1,
    "ldexp(z, 3)": lambda x, y, z: z * 8,
    "lgamma(x)": lambda x, y, z: each(math.lgamma)(x),
    "log(y)": lambda x, y, z: np.log(y),
    "log10(y)": lambda x, y, z: np.log10(y),
    "log1p(x)": lambda x, y, z: np.log1p(x),
    "log2(y)": lambda x, y, z: np.log2(y),
    "logb(z)": lambda x, y, z: np.frexp(z)[1] - 1,
    "pow(y, z)": lambda x, y, z: y**z,
    "remainder(z, x)": lambda x, y, z: each(math.remainder)(z, x),
    "rint(z)": lambda x, y, z: np.rint(z),
    "round(z)": lambda x, y, z: np.trunc(z + np.copysign(0.5, z)),
    "sin(z)": lambda x, y, z: np.sin(z),
    "sinh(z)": lambda x, y, z: np.sinh(z),
    "sqrt(y)": lambda x, y, z: np.sqrt(y),
    "tan(z)": lambda x, y, z: np.tan(z),
    "tanh(z)": lambda x, y, z: np.tanh(z),
    "tgamma(y)": lambda x, y, z: each(math.gamma)(y),
    "trunc(z)": lambda x, y, z: np.trunc(z),
}
SYCL_ONLY = {
    "acospi(x)": lambda x, y, z: np.arccos(x) / np.pi,
    "asinpi(x)": lambda x, y, z: np.arcsin(x) / np.pi,
    "atanpi(z)": lambda x, y, z: np.arctan(z) / np.pi,
    "atan2pi(z, y)": lambda x, y, z: np.arctan2(z, y) / np.pi,
    "cospi(x / 4)": lambda x, y, z: np.cos(np.pi * x / 4),
    "sinpi(x / 4)": lambda x, y, z: np.sin(np.pi * x / 4),
    "tanpi(x / 4)": lambda x, y, z: np.tan(np.pi * x / 4),
    "rsqrt(y)": lambda x, y, z: y**-0.5,
    "mad(x, y, y)": lambda x, y, z: x * y + y,
    "maxmag(y, z)": lambda x, y, z: np.where(abs(z) > y, z, y),
    "minmag(y, z)": lambda x, y, z: np.where(abs(z) < y, z, y),
    "pown(z, 3)": lambda x, y, z: z**3,
    "pown(-y, -3)": lambda x, y, z: -(y**-3),
    "pown(-x, 10)": lambda x, y, z: x**10,
    "powr(y, z)": lambda x, y, z: y**z,
    "rootn(z, 3)": lambda x, y, z: np.cbrt(z),
    "degrees(z)": lambda x, y, z: np.degrees(z),
    "radians(z)": lambda x, y, z: np.radians(z),
    "mix(x, y, x)": lambda x, y, z: x + (y - x) * x,
    "sign(z)": lambda x, y, z: np.sign(z),
    "step(x, z)": lambda x, y, z: z >= x,
    "smoothstep(x - x, y, x)": lambda x, y, z: (x / y) ** 2 * (3 - 2 * x / y),
    "abs(z)": lambda x, y, z: abs(z),
    "clamp(z, x, y)": lambda x, y, z: np.clip(z, x, y),
    "max(x, z)": lambda x, y, z: np.maximum(x, z),
    "min(x, z)": lambda x, y, z: np.minimum(x, z),
}


def inputs(dtype):
    return {
        "x": (random(float, seed=1) / 16 + 0.35).astype(dtype),
        "y": (random(float, seed=2) / 2 + 3).astype(dtype),
        "z": random(dtype, seed=3),
    }


def expected(table, dtype, spelling):
    exact = [array.astype(float) for array in inputs(dtype).values()]
    return {spelling(call): formula(*exact).astype(dtype) for call, formula in table.items()}


@pytest.mark.parametrize("dtype", FLOATS)
def test_sycl_functions(queue, dtype):
    cases = expected(STANDARD | SYCL_ONLY, dtype, "sycl::{}".format)
    check(queue, cases, ulps=2 if dtype == np.float16 else 16, **inputs(dtype))


@pytest.mark.parametrize(
    ("dtype", "prefix", "suffix"),
    [(np.float32, "std::", ""), (np.float64, "::", ""), (np.float32, "", "f")],
)
def test_standard_and_c_names(queue, dtype, prefix, suffix):
    cases = expected(STANDARD, dtype, lambda call: prefix + call.replace("(", f"{suffix}(", 1))
    check(queue, cases, ulps=16, **inputs(dtype))


def test_functions_of_vectors_work_on_each_element(queue):
    cases = expected(STANDARD | SYCL_ONLY, np.float32, "sycl::{}[1]".format)
    values = dict(zip("abc", inputs(np.float32).values(), strict=True))
    check(queue, cases, ulps=16, setup="float2 x(0.5f, a), y(2, b), z(1, c);", **values)


@pytest.mark.parametrize("namespace", ["native", "half_precision"])
def test_approximate_functions(queue, namespace):
    formulas = {
        "divide(z, y)": lambda x, y, z: z / y,
        "recip(y)": lambda x, y, z: 1 / y,
        "sin(x)": lambda x, y, z: np.sin(x),
        "cos(x)": lambda x, y, z: np.cos(x),
        "tan(x)": lambda x, y, z: np.tan(x),
        "log(x)": lambda x, y, z: np.log(x),
        "log2(x)": lambda x, y, z: np.log2(x),
        "log10(x)": lambda x, y, z: np.log10(x),
    }
    for call in ("exp(z)", "exp2(z)", "exp10(z)", "powr(y, z)", "rsqrt(y)", "sqrt(y)"):
        formulas[call] = (STANDARD | SYCL_ONLY)[call]
    assert len(formulas) == len(math_rows.APPROXIMATE)
    cases = expected(formulas, np.float32, f"{namespace}::{{}}".format)
    check(queue, cases, ulps=256, **inputs(np.float32))


@pytest.mark.parametrize("dtype", FLOATS)
def test_functions_with_a_second_result(queue, dtype):
    z = random(dtype)
    wide = z.astype(float)
    cases = {
        "sycl::frexp(z, &n)": np.frexp(z)[0],
        "n": np.frexp(z)[1],
        "sycl::modf(z, &w)": np.modf(z)[0],
        "w": np.modf(z)[1],
        "sycl::fract(z, private_ptr<decltype(z)>(&w))": z - np.floor(z),
        "(w)": np.floor(z),
        "sycl::sincos(z, &w)": np.sin(wide).astype(dtype),
        "((w))": np.cos(wide).astype(dtype),
        "sycl::remquo(z, decltype(z)(1), &n)": z - np.rint(z),
        "n % 8": np.rint(z).astype(np.int32),
        "(sycl::lgamma_r(z, &n), n)": np.sign(each(math.gamma)(wide)).astype(np.int32),
    }
    check(queue, cases, setup="int n; decltype(z) w;", ulps=4, z=z)


@pytest.mark.parametrize("dtype", FLOATS)
def test_special_values(queue, dtype):
    limits = np.finfo(dtype)
    special = [0.0, -0.0, 1, -1, np.inf, -np.inf, np.nan, limits.max, limits.smallest_subnormal]
    x, y = (grid.ravel().astype(dtype) for grid in np.meshgrid(special, special))
    with np.errstate(all="ignore"):
        cases = {
            "isnan(x)": np.isnan(x),
            "isinf(x)": np.isinf(x),
            "isfinite(x)": np.isfinite(x),
            "isnormal(x)": np.isfinite(x) & (abs(x) >= limits.tiny),
            "signbit(x)": np.signbit(x),
            "isequal(x, y)": x == y,
            "isnotequal(x, y)": x != y,
            "isless(x, y)": x < y,
            "islessequal(x, y)": x <= y,
            "isgreater(x, y)": x > y,
            "isgreaterequal(x, y)": x >= y,
            "islessgreater(x, y)": (x < y) | (x > y),
            "isordered(x, y)": ~np.isnan(x) & ~np.isnan(y),
            "isunordered(x, y)": np.isnan(x) | np.isnan(y),
            "nextafter(x, y)": np.nextafter(x, y),
            "fmin(x, y)": np.fmin(x, y),
            "fmax(x, y)": np.fmax(x, y),
        }
    check(queue, cases, x=x, y=y)


@pytest.mark.parametrize("dtype", FLOATS)
def test_remquo_gives_seven_bits_of_the_quotient(queue, dtype):
    largest = np.finfo(dtype).max
    x = np.array([*random(dtype) * 500, 100.5, 101.5, -3, largest, largest, 1], dtype)
    y = np.array([*random(dtype, seed=1), 1, -1, 3, 3, largest / 1.75, largest], dtype)
    pairs = list(zip(x.tolist(), y.tolist(), strict=True))
    quotients = [round(Fraction(a) / Fraction(b)) for a, b in pairs]
    cases = {
        "sycl::remquo(x, y, &n)": np.array([math.remainder(*pair) for pair in pairs], dtype),
        "n": np.array([abs(each) % 128 * (-1 if each < 0 else 1) for each in quotients]),
    }
    check(queue, cases, setup="int n;", x=x, y=y)


def test_rootn_is_accurate_for_extreme_arguments(queue):
    x = np.array([1e300, -1e-300, 7e250, 0, np.inf])
    check(queue, {"rootn(x, 3)": np.cbrt(x), "1 / rootn(x, -3)": np.cbrt(x)}, ulps=4, x=x)


@pytest.mark.parametrize("dtype", FLOATS)
def test_exact_results_at_the_edges(queue, dtype):
    holds(
        queue,
        "acospi(-one) == 1 && asinpi(one) == 0.5 && atanpi(inf) == 0.5 && atanpi(one) == 0.25",
        "atan2pi(zero, -zero) == 1 && atan2pi(-inf, -inf) == -0.75",
        "tanpi(one / 2) == inf && tanpi(3 * one / 2) == -inf && signbit(tanpi(one))",
        "powr(-zero, -one) == inf && isnan(powr(-one, one)) && pown(inf - inf, 0) == 1",
        "rootn(-zero, -3) == -inf && isnan(rootn(-one, 2)) && signbit(sign(-zero))",
        setup="auto one = x, zero = x - x, inf = one / zero;",
        x=np.ones(1, dtype),
    )


def test_result_types_follow_cpp(queue):
    types = {
        "std::sqrt(2)": "double",
        "std::pow(2.0f, 2)": "double",
        "std::pow(2.0f, 2.0f)": "float",
        "std::exp(half(1))": "float",
        "sycl::exp(half(1))": "half",
        "sycl::pow(2.0f, 2)": "float",
        "sqrt(2.0f)": "float",
        "std::abs(-1.5f)": "float",
        "sycl::min(short(1), short(2))": "short",
        "sycl::max(1, size_t(2))": "size_t",
        "sycl::max(ext::oneapi::bfloat16(1), 0.1f)": "float",
        "isnan(double2(1))": "long2",
        "isnan(mfloat2(1))": "mbool2",
        "ilogb(float4(1))": "int4",
    }
    holds(
        queue,
        *(f"std::is_same_v<decltype({call}), {type_}>" for call, type_ in types.items()),
        "std::sqrt(9) == 3 && std::lround(-2.5) == -3 && llrintf(2.5f) == 2",
        "std::fpclassify(1e-40f) == FP_SUBNORMAL && std::fpclassify(NAN) == FP_NAN",
        "std::scalbn(1.5, 2) == 6 && std::nearbyint(3.5f) == 4",
        "(sincosf(0, &s, &c), s == 0 && c == 1)",
        "isnan(sycl::nan(0u)) && labs(-3) == 3",
        setup="float s, c;",
    )


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_sqrt_is_correctly_rounded(queue, dtype):
    x = abs(random(dtype, 1024))
    check(queue, {"sqrt(x)": np.sqrt(x)}, x=x)


@pytest.mark.parametrize("dtype", [f"{u}int{bits}" for u in ("", "u") for bits in (8, 16, 32, 64)])
def test_integer_functions(queue, dtype):
    limits = np.iinfo(dtype)
    bits, mask = limits.bits, 2**limits.bits - 1

    def saturated(value):
        return max(limits.min, min(value, limits.max))

    formulas = {
        "abs(T(x | 1))": lambda x, y, z: abs(x | 1),
        "abs_diff(x, y)": lambda x, y, z: abs(x - y),
        "add_sat(x, y)": lambda x, y, z: saturated(x + y),
        "sub_sat(x, y)": lambda x, y, z: saturated(x - y),
        "mad_sat(x, T(y & 1), z)": lambda x, y, z: saturated(x * (y & 1) + z),
        "mad_sat(x, y, z)": lambda x, y, z: saturated(x * y + z),
        "hadd(x, y)": lambda x, y, z: (x + y) >> 1,
        "rhadd(x, y)": lambda x, y, z: (x + y + 1) >> 1,
        "mul_hi(x, y)": lambda x, y, z: x * y >> bits,
        "mad_hi(x, y, z)": lambda x, y, z: (x * y >> bits) + z,
        "clz(x)": lambda x, y, z: bits - (x & mask).bit_length(),
        "ctz(x)": lambda x, y, z: (x & -x).bit_length() - 1 if x else bits,
        "popcount(x)": lambda x, y, z: (x & mask).bit_count(),
        "rotate(x, y)": lambda x, y, z: x << y % bits | (x & mask) >> (bits - y % bits),
        "min(x, y)": lambda x, y, z: min(x, y),
        "max(x, y)": lambda x, y, z: max(x, y),
        "clamp(x, T(3), T(100))": lambda x, y, z: max(3, min(x, 100)),
        "bitselect(x, y, z)": lambda x, y, z: x & ~z | y & z,
        "select(x, y, z > 9)": lambda x, y, z: y if z > 9 else x,
        "mul_hi(vec<T, 2>(0, x), vec<T, 2>(y))[1]": lambda x, y, z: x * y >> bits,
    }
    values = {name: random(dtype, seed=seed) for seed, name in enumerate("xyz")}
    rows = list(zip(*(array.tolist() for array in values.values()), strict=True))
    cases = {
        f"sycl::{call}": np.array([formula(*row) & mask for row in rows], f"uint{bits}").view(dtype)
        for call, formula in formulas.items()
    }
    check(queue, cases, before=f"using T = {cpp(dtype)};", **values)


def test_bit_operations(queue):
    holds(
        queue,
        "mul24(-3, 1000) == -3000 && mad24(7u, 6u, 1u) == 43",
        "upsample(short(-2), ushort(5)) == -131067 && upsample(1u, 2u) == 0x100000002",
        "upsample(uchar2(1, 2), uchar2(3, 4)).y() == 0x204",
        "bit_cast<unsigned>(1.0f) == 0x3f800000 && std::bit_cast<double>(1L << 62) == 2",
        "std::countl_zero(1u) == 31 && std::countr_one(7u) == 3 && std::popcount(6u) == 2",
        "std::rotr(1u, 1) == 0x80000000 && std::bit_ceil(5u) == 8 && std::bit_floor(5u) == 4",
        "__builtin_popcountll(-1) == 64 && __builtin_clz(2) == 30 && __builtin_ffs(8) == 4",
        "__builtin_bswap32(0x01020304) == 0x04030201",
        "ext::oneapi::dot_acc(0x01ff0203, 0x04050607u, 1) == 4 - 5 + 12 + 21 + 1",
    )


def test_an_integer_function_refuses_a_float():
    source = source_of("x[i] = sycl::popcount(x[i]);", x=np.zeros(1))
    with pytest.raises(sycl2ptx.CompileError, match="popcount"):
        sycl2ptx.compile(f"{PRELUDE}\n{source}")


def test_a_call_may_name_its_types(queue):
    holds(
        queue,
        "sycl::mix<double, double, double>(1.0f, 3, 0.5) == 2 && sycl::step<half>(1, 2) == 1",
        "sycl::max<int>(1, 2.5f) == 2 && sycl::clamp<float, float, float>(3, 0, 1.5) == 1.5f",
        "sycl::frexp<int *>(8.0f, &power) == 0.5f && power == 4",
        "sizeof(sycl::nan(Code())) == 2 && sizeof(sycl::sign<double>(1.0f)) == 8",
        before="struct Code { operator uint16_t() const { return 0; } };",
        setup="int power;",
    )
