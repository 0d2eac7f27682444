"""`half` and `bfloat16` beside other types. The expected values are DPC++'s."""

import numpy as np
import pytest
from support.fake_queues import simulated
from support.library import build, check, holds, source_of

import sycl2ptx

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


def rounded(x):
    """To the nearest `bfloat16`."""
    step = 2.0 ** np.maximum(np.frexp(x)[1] - 8, -133)
    return np.float32(np.rint(x / step) * step).astype(float)


@pytest.mark.parametrize("arch", ["sm_75", "sm_80", "sm_90"])
@np.errstate(all="ignore")
def test_packed_instructions_round_as_the_portable_path_does(arch):
    body = """using B = vec<bfloat16, 4>;
      float4 wide[3] = {((float4 *)in)[i], ((float4 *)in)[64 + i], ((float4 *)in)[128 + i]};
      B x = wide[0].convert<bfloat16>(), y = wide[1].convert<bfloat16>();
      B z(wide[2][0], wide[2][1], wide[2][2], wide[2][3]), alone;
      for (int j = 0; j < 4; ++j) alone[j] = experimental::fma(x[j], y[j], z[j]) - x[j] * -y[j];
      B of_b[] = {x * y + z, -x - y, experimental::fma(x, y, z), alone,
                  experimental::fmin(experimental::fabs(x), experimental::fmax(y, z))};
      for (int j = 0; j < 5; ++j) ((B *)b)[64 * j + i] = of_b[j];
      half4 u = wide[0].convert<half>(), v = wide[1].convert<half>(), w = wide[2].convert<half>();
      half4 of_h[] = {u * v, -u - v + w, fmin(fabs(u), fmax(v, w))};
      for (int j = 0; j < 3; ++j) ((half4 *)out)[64 * j + i] = of_h[j];"""
    given = np.random.default_rng(0).uniform(-4, 4, (3, 256)).astype(np.float32)
    # Ties that only the addend decides, a subnormal product, an overflow, and a NaN.
    given[:, :5] = [
        [7, 7, 2**-70, 3e38, 1],
        [37, 37, 2**-60, 2, np.nan],
        [2**-20, -(2**-20), 0, 0, 2],
    ]

    (x, y, z), (u, v, w) = rounded(given.astype(float)), given.astype(np.float16)
    product, fused = rounded(x * y), rounded(x * y + z)
    of_b = [product + z, -x - y, fused, fused + product, np.fmin(abs(x), np.fmax(y, z))]
    of_h = [u * v, -u - v + w, np.fmin(abs(u), np.fmax(v, w))]

    def expect_from(queue):
        arrays = {"in": given, "b": np.zeros((5, 256), np.uint16), "out": np.zeros((3, 256), "f2")}
        queue.launch(
            build(source_of(body, before=BFLOAT16, **arrays), arch=arch), 64, 64, args=arrays
        )
        queue.wait()
        found = (arrays["b"].astype(np.uint32) << 16).view(np.float32)
        np.testing.assert_array_equal(found, rounded(np.array(of_b)))
        np.testing.assert_array_equal(arrays["out"], of_h)

    with simulated(arch):
        expect_from(sycl2ptx.Queue("cuda"))
    if arch == "sm_90":
        expect_from(sycl2ptx.Queue("cpu"))
