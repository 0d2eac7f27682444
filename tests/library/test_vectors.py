import numpy as np
import pytest
from support.library import build, check, holds, random, run, source_of

import sycl2ptx

SAME = """template <class V, class W> bool same(const V& a, const W& b) {
  for (int k = 0; k < b.size(); ++k) if (a[k] != b[k]) return false;
  return a.size() == b.size();
}"""


def test_layout(queue):
    holds(
        queue,
        "sizeof(float3) == 16 && alignof(float3) == 16 && sizeof(half2) == 4",
        "alignof(char2) == 2 && sizeof(double16) == 128 && alignof(double16) == 64",
        "sizeof(mfloat3) == 12 && alignof(mfloat3) == 4",
        "std::is_trivially_copyable_v<float4> && float3::size() == 3 && float3::byte_size() == 16",
    )


def test_construction(queue):
    holds(
        queue,
        "same(int4(int2(1, 2), 3.5f, 4), v) && same(int4(1, v.yz(), 4), v)",
        "same(int2(7), int2{7, 7}) && same(int3{}, int3(0)) && same(vec(1, 2, 3, 4), v)",
        "same(marray<int, 5>(mint2(1, 2), 3, mint2(4)), marray{1, 2, 3, 4, 4})",
        "same(v = 9, int4(9)) && same(v = {4, 3, 2, 1}, int4(4, 3, 2, 1))",
        "int(vec<int, 1>(6)) == 6 && constant.y() == 2",
        setup="int4 v = {1, 2, 3, 4}; constexpr float2 constant(1, 2);",
        before=SAME,
    )


@pytest.mark.parametrize(("vector", "true"), [("int4", -1), ("marray<int, 4>", 1)])
def test_operators(queue, vector, true):
    x, y = random("int16", seed=1).astype(np.int32), np.arange(1, 65, dtype=np.int32) % 7 + 1
    quotient = np.trunc(x / y).astype(np.int32)
    values = {"+": x + y, "-": x - y, "*": x * y, "/": quotient, "%": x - quotient * y}
    values |= {"&": x & y, "|": x | y, "^": x ^ y, "<<": x << y, ">>": x >> y}
    cases = {f"(V(a) {op}= b)[2]": value for op, value in values.items()}
    tests = {"<": x < y, ">=": x >= y, "==": x == y, "!=": x != y, "&&": x != 0, "||": y != 0}
    values |= {op: value.astype(np.int32) * true for op, value in tests.items()}
    for op, value in values.items():
        cases |= {f"({left} {op} {right})[2]": value for left, right in ("ab", "ay", "xb")}
    cases |= {"(-a)[2]": -x, "(~a)[2]": ~x, "(!a)[2]": (x == 0) * true}
    cases |= {"a++[2]": x, "(++a)[2]": x + 2, "a[0]": np.int32(3)}
    setup = "V a(1, 1, x, 1), b(1, 1, y, 1);"
    check(queue, cases, before=f"using V = {vector};", setup=setup, x=x, y=y)


def test_an_operator_of_the_users_is_preferred(queue):
    before = """int2 operator*(const int2& a, const int2& b) { return a + b; }
                void operator-=(int2& a, int2 b) { a = b; }"""
    conditions = "(v * v).x() == 6 && (v * 3).x() == 9", "(v -= int2(8), v.x() == 8)"
    holds(queue, *conditions, setup="int2 v(3);", before=before)


def test_swizzles_read_and_write(queue):
    holds(
        queue,
        "same(v.wzyx(), int4(4, 3, 2, 1)) && same(fixed.s1100(), int4(2, 2, 1, 1))",
        "v.r() == 1 && v.s3() == 4 && same(v.swizzle<elem::z, 0>() * 2, int2(6, 2))",
        "same(v.lo() + v.hi(), int2(4, 6)) && same(fixed.odd() - v.even(), int2(1))",
        "v.wzy().x() == 4 && int8(v, 5, 6, 7, 8).hi().z() == 7",
        "(v.xy() = v.yx(), same(v, int4(2, 1, 3, 4)))",
        "(v.zw() += int2(10, 20), v.x() = 0, same(v, int4(0, 1, 13, 24)))",
        "(v.odd() = 5, v.wx().y() = 8, v.hi()[0]++, same(v, int4(8, 5, 14, 5)))",
        "(v = v.wzyx(), ++v.xy(), same(v, int4(6, 15, 5, 8)))",
        "same(sycl::max(v.xy(), 7), int2(7, 15))",
        "(v.wz().s0() = 1, v.w() == 1)",
        setup="int4 v(1, 2, 3, 4); const int4 fixed = v;",
        before=SAME,
    )


def test_a_swizzle_is_a_view(queue):
    holds(
        queue,
        "(v.x() = 7, same(int2(view), int2(2, 7)) && same(view + 1, int2(3, 8)))",
        "same(-view, int2(-2, -7)) && same(sycl::min(view, 3), int2(2, 3)) && any(view > 6)",
        "same(view.convert<float>(), float2(2, 7)) && view.as<uint2>().y() == 7",
        "(view = int2(5, 6), same(v, int4(6, 5, 3, 4)))",
        "(v.wzyx().lo() = int2(0, 1), v.xyz().hi().x() = 9, same(v, int4(6, 5, 9, 0)))",
        "same(of_temporary, int2(4, 6)) && same(select(v.xy(), v.zw(), int2(-1, 0)), int2(9, 5))",
        "dot(f.xy(), f.zw()) == 18 && length(f.xy()) == 5 && normalize(f.xxxx()).w() == 0.5f",
        setup="""int4 v(1, 2, 3, 4); float4 f(3, 4, 2, 3);
                 const auto view = v.yx(); auto of_temporary = (v + v).yz();""",
        before=SAME,
    )


def test_a_swizzle_of_a_constant_or_of_one_element_is_a_view_too(queue):
    holds(
        queue,
        "(v.x() = 9, same(int2(pair), int2(9, 2)) && pair.lo() == 9 && any(pair > fixed.hi()))",
        "(third = 11, v.z() == 11 && third.size() == 1 && third.convert<float>()[0] == 11)",
        "(third += v.lo().hi(), third++, v.z() == 14 && of_temporary == 4)",
        "(copy = 7, v.y() == 2 && same(select(pair, fixed.hi(), int2(0, -1)), int2(9, 4)))",
        setup="""int4 v(1, 2, 3, 4); const int4 &fixed = v;
                 auto pair = fixed.xy(); auto third = v.swizzle<2>(); auto copy = v.s1();
                 auto of_temporary = (v + v).lo().hi();""",
        before=SAME,
    )


def test_a_swizzle_of_one_element_computes_in_its_type(queue):
    cases = {"u.lo() + u.hi()": 44, "u.lo() + 100": 300, "u.lo() + u.hi() + 250": 294}
    cases |= {"u.s0() + u.s1()": 300, "n.lo() * 0.5f": 0, "n.lo() * 0.5": 1.5, "-u.lo()": 56}
    cases |= {"n.lo() < n.hi()": -1, "sycl::max(n.lo(), n.hi())": 5, "(n * n.lo())[1]": 15}
    check(queue, cases, setup="uchar2 u(200, 100); int2 n(3, 5);")


def test_vectors_of_one_element_and_of_bytes(queue):
    holds(
        queue,
        "one == 3 && (one + 1)[0] == 4 && long(one) == 3 && int2(one, 1).x() == 3",
        "(vec<std::byte, 2>(std::byte(6)) & std::byte(3))[1] == std::byte(2)",
        "vec<std::byte, 2>(vec<std::byte, 1>(std::byte(6)), std::byte(3))[1] == std::byte(3)",
        "(vec<bool, 2>(true, false) == true).x() == -1",
        "(vec<int, 1>(5) -= one.swizzle<0>())[0] == 2",
        setup="vec<int, 1> one = 3;",
    )


def test_vectors_of_different_sizes_are_refused():
    with pytest.raises(sycl2ptx.CompileError, match="differ in their number of elements"):
        build(source_of("x[0] = sycl::pow(float4(1), float2(2)).w();", x=np.zeros(1)))


def test_a_missing_element_is_refused():
    with pytest.raises(sycl2ptx.CompileError, match="no such element"):
        build(source_of("x[0] = float2(1).z();", x=np.zeros(1)))


def test_conversions_to_integers_round_as_told(queue):
    x = np.arange(-12, 12, dtype=np.float32) / 4
    modes = {
        "automatic": np.rint,
        "rte": np.rint,
        "rtz": np.trunc,
        "rtp": np.ceil,
        "rtn": np.floor,
    }
    cases = {f"float2(x).convert<int, rounding_mode::{m}>().y()": f(x) for m, f in modes.items()}
    check(queue, cases, x=x)


@pytest.mark.parametrize(
    ("source", "name", "target"),
    [("float64", "float", "float32"), ("float32", "half", "float16")]
    + [(source, "float", "float32") for source in ("int32", "uint32", "int64", "uint64")],
)
def test_conversions_to_floats_round_as_told(queue, source, name, target):
    x = random(source)
    nearest = x.astype(target)
    excess = np.array(
        [(a > b) - (a < b) for a, b in zip(nearest.tolist(), x.tolist(), strict=True)]
    )
    infinity = nearest.dtype.type(np.inf)
    down = np.where(excess > 0, np.nextafter(nearest, -infinity), nearest)
    up = np.where(excess < 0, np.nextafter(nearest, infinity), nearest)
    modes = {"rte": nearest, "rtn": down, "rtp": up, "rtz": np.where(x < 0, up, down)}
    call = "vec<decltype(x), 1>(x).convert<{}, rounding_mode::{}>()[0]"
    check(queue, {call.format(name, mode): value for mode, value in modes.items()}, x=x)


def test_load_store_and_reinterpretation(queue):
    x, out = random(np.float32, 32), np.zeros(32, np.uint32)
    body = """float4 v; v.load(i, global_ptr<const float>(x));
              v.as<uint4>().store(i, global_ptr<unsigned>(out));"""
    run(queue, body, (8,), x=x, out=out)
    np.testing.assert_array_equal(out, x.view(np.uint32))


@pytest.mark.parametrize("skew", [0, 1])
def test_load_and_store_need_only_an_elements_alignment(queue, skew):
    x, out = random(np.float32, 36), np.zeros(36, np.float32)
    body = f"""float4 v; v.load(i, global_ptr<const float>(x + {skew}));
               v.wzyx().store(i, global_ptr<float>(out + {skew}));"""
    run(queue, body, (8,), x=x, out=out)
    np.testing.assert_array_equal(out[skew:][:32], x[skew:][:32].reshape(8, 4)[:, ::-1].ravel())


def test_relational_functions(queue):
    holds(
        queue,
        "any(v > 3) && !all(v > 3) && all(v > 0) && !any(int2(1))",
        "any(mint2(0, 1) == 1) && !all(mint2(0, 1) == 1)",
        "same(select(v, -v, v > 2), int4(1, 2, -3, -4))",
        "same(isnan(float2(NAN, 1)), int2(-1, 0))",
        "same(clamp(v, 2, 3), int4(2, 2, 3, 3)) && same(step(1.5f, float2(1, 2)), float2(0, 1))",
        "same(modf(float2(1.5f, -2.25f), &whole), float2(0.5f, -0.25f)) && whole.y() == -2",
        setup="int4 v(1, 2, 3, 4); float2 whole;",
        before=SAME,
    )


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_geometric_functions(queue, dtype):
    x, y = (abs(random(dtype, seed=seed)) for seed in (1, 2))
    length = np.sqrt(x * x + y * y + 4)
    limits = np.finfo(dtype)
    cases = {
        "dot(a, b)": x * y + y + 2,
        "cross(a, -b.yzx()).z()": y - x,
        "cross(V(1, 0, 0), a).y()": dtype(-2),
        "cross(V(1, 0, 0), a).z()": y,
        "length(a)": length,
        "length(-x)": x,
        "distance(a, -a)": 2 * length,
        "normalize(a).y()": y / length,
        "normalize(V(0)).x()": dtype(0),
        "length(V(0, 3, 4) * (limits::max() / 8))": limits.max / 8 * 5,
        "length(V(0, 3, 4) * limits::min()) / limits::min()": dtype(5),
    }
    if dtype == np.float32:
        cases |= {"fast_length(a)": length, "fast_normalize(a).y()": y / length}
    setup = """using V = vec<decltype(x), 3>; using limits = std::numeric_limits<decltype(x)>;
               V a(x, y, 2), b(y, 1, 1);"""
    check(queue, cases, setup=setup, ulps=8, x=x, y=y)


def test_half_vectors(queue):
    x, y = random(np.float16, seed=1), random(np.float16, seed=2)
    cases = {
        "(half2(x, y) * half2(y)).x()": x * y,
        "(half2(x, y) + 1).y()": y + np.float16(1),
        "sycl::fmax(half2(x), half2(y)).y()": np.fmax(x, y),
        "half2(x, y).convert<float>().y()": y.astype(np.float32),
        "length(half2(3, 4) * half(0x1p-24f))": np.float16(5 * 2.0**-24),
        "normalize(half2(0, 0x1p-24f)).y()": np.float16(1),
    }
    check(queue, cases, x=x, y=y)


def test_bfloat16(queue):
    def rounded(values):
        mantissa, exponent = np.frexp(values)
        return np.ldexp(np.rint(mantissa * 256) / 256, exponent)

    x, y = random(np.float32, seed=1), random(np.float32, seed=2)
    x[:2] = 1 + 2**-8, 1 + 3 * 2**-8  # ties
    a, b = rounded(x), rounded(y)
    cases = {
        "a": a,
        "a * b": rounded(a * b),
        "1 - b": rounded(1 - b),
        "-a": -a,
        "a < b": a < b,
        "experimental::fmax(a, b)": np.fmax(a, b),
        "a += b": rounded(a + b),
        "reduce_over_group(it.get_group(), b, maximum<>())": b.max(),
        "std::numeric_limits<decltype(a)>::max()": np.uint32(0x7F7F0000).view(np.float32),
        "experimental::isnan(ext::oneapi::bfloat16(NAN))": True,
    }
    check(queue, cases, setup="ext::oneapi::bfloat16 a = x, b = y;", x=x, y=y)


def test_one_byte_of_a_vec_meets_a_std_byte(queue):
    holds(
        queue,
        "std::byte(v.lo() | std::byte(1)) == std::byte(7) && (v.hi() == std::byte(3)) == -1",
        setup="vec<std::byte, 2> v(std::byte(6), std::byte(3));",
    )
