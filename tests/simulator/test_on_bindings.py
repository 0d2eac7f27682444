"""A few kernels for each family of the GPU's bindings, and for what only the GPU's passes do."""

import numpy as np
import pytest
from support.fake_queues import simulated
from support.library import check, random
from support.targets import kernel, run

import sycl2ptx
from simulator import Fault

levels = pytest.mark.parametrize("optimization", [0, 3], ids=["O0", "O3"])


def test_ids_in_three_dimensions(queue):
    size, local = (4, 6, 10), (2, 3, 5)
    ids, cases = np.indices(size), {}
    for axis in range(3):
        cases[f"it.get_local_id({axis})"] = ids[axis] % local[axis]
        cases[f"it.get_group({axis})"] = ids[axis] // local[axis]
    check(queue, cases, size, local)


@pytest.mark.parametrize("arch", ["sm_75", "sm_90"])
def test_collectives_with_a_short_sub_group(arch):
    x = random(np.int32, (1, 45)) >> 8
    cases = {
        "reduce_over_group(it.get_group(), x, plus<>())": x.sum(),
        "reduce_over_group(it.get_group(), x, minimum<>())": x.min(),
        "reduce_over_group(it.get_group(), unsigned(x), maximum<>())": x.view(np.uint32).max(),
        "inclusive_scan_over_group(it.get_group(), long(x), plus<>())": x.cumsum(),
        "any_of_group(it.get_group(), i == 44)": True,
        "all_of_group(it.get_sub_group(), i != 44)": np.arange(45) < 32,
        "select_from_group(it.get_sub_group(), x, 3)": x[0, np.arange(45) // 32 * 32 + 3],
    }
    with simulated(arch):
        check(sycl2ptx.Queue("cuda"), cases, x=x)


@levels
def test_atomics_in_each_space_and_scope(queue, optimization):
    prelude = """template <memory_scope Scope, class T> auto at(T &x) {
        return atomic_ref<T, memory_order::acq_rel, Scope>(x); }"""
    body = """int own = l;
        if (l == 0) tile[0] = 0;
        group_barrier(it.get_group());
        at<memory_scope::work_group>(tile[0]) += at<memory_scope::work_item>(own) += 1;
        at<memory_scope::device>(out[0]).fetch_min(-i);
        at<memory_scope::system>(out[1]).fetch_max(i - 9);
        at<memory_scope::device>(*most).fetch_max(i * 0.5f);
        group_barrier(it.get_group());
        out[2] = tile[0];"""
    tile = "local_accessor<int> tile(1, h);"
    built = kernel(
        "int *out, float *most", body, prelude=prelude, accessors=tile, optimization=optimization
    )
    out, most = np.zeros(3, np.int32), np.zeros(1, np.float32)
    run(queue, built, 80, 40, out=out, most=most)
    assert [*out, *most] == [-79, 70, 820, 39.5]


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_math_through_libdevice(queue, dtype):
    x = random(dtype)
    wide = x.astype(float)
    cases = {
        "sycl::sin(x * 1024)": np.sin(wide * 1024),
        "sycl::exp(x)": np.exp(wide),
        "sycl::pow(sycl::fabs(x), x)": abs(wide) ** wide,
        "sycl::atan2(x, decltype(x)(2))": np.arctan2(wide, 2),
    }
    check(queue, {text: each.astype(dtype) for text, each in cases.items()}, ulps=4, x=x)


def test_native_math(queue):
    x = abs(random(np.float32)) + 2
    cases = {f"native::{name}(x)": getattr(np, name)(x) for name in "exp log log10 cos".split()}
    check(queue, cases | {"native::powr(x, 1.5f)": x**1.5}, ulps=16, x=x)


def test_only_what_is_never_written_is_read_as_constant(queue):
    body = """data[i] += in[i];
        group_barrier(it.get_group());
        out[i] = data[i ^ 32];"""
    built = kernel("const int *__restrict in, int *__restrict data, int *__restrict out", body)
    assert "ld.global.nc" in built.ptx
    source, data, out = np.arange(3 * 64, dtype=np.int32).reshape(3, 64).copy()
    run(queue, built, 64, 64, data=data, out=out, **{"in": source})
    np.testing.assert_array_equal(out, 2 * (source ^ 32) + 64)


@levels
def test_large_structs_are_copied_and_passed(queue, optimization):
    prelude = """struct Big { short a[101]; };
        [[gnu::noinline]] Big bumped(Big big, int at) { big.a[at]++; return big; }"""
    body = "Big zero{}; out[i] = i % 2 ? bumped(given, i) : zero; out[i].a[100] += given.a[i];"
    built = kernel("Big given, Big *out", body, prelude=prelude, optimization=optimization)
    given, out = np.arange(101, dtype=np.int16), np.ones((4, 101), np.int16)
    run(queue, built, 4, 4, given={"a": given}, out=out)
    expected = (given + np.eye(4, 101)) * (np.arange(4) % 2)[:, None]
    expected[:, 100] += range(4)
    np.testing.assert_array_equal(out, expected)


def test_the_root_barrier(queue):
    body = """auto root = it.ext_oneapi_get_root_group();
        for (int round = 0; round < 3; round++) {
          int next = data[(i + 40) % 120];
          group_barrier(root);
          data[i] = next + 1;
          group_barrier(root);
        }"""
    data = np.arange(120, dtype=np.int32)
    run(queue, kernel("int *data", body), 120, 40, cooperative=True, data=data)
    assert list(data) == list(range(3, 123))


def test_a_cluster_shares_its_local_memory():
    body = """auto cluster = it.ext_codeplay_cuda_get_cluster_group();
        tile[l] = i;
        group_barrier(cluster);
        int next = (cluster.get_group_linear_id() + 1) % 2;
        out[i] = *cluster.map_cluster_local_pointer(&tile[l], next);
        group_barrier(cluster);"""
    built = kernel("int *out", body, accessors="local_accessor<int> tile(4, h);")
    out = np.zeros(16, np.int32)
    with simulated("sm_90"):
        run(sycl2ptx.Queue("cuda"), built, 16, 4, cluster=(2,), out=out)
    np.testing.assert_array_equal(out, np.arange(16) ^ 4)


def test_printf_and_assert(queue, capsys):
    body = r"""syclex::printf("%d %s %.1f %ld\n", *x, "two", 0.5f * *x, -1L << 40); assert(*x);"""
    built = kernel("int *x", body, prelude="#include <cassert>")
    run(queue, built, 1, 1, x=np.full(1, 7, np.int32))
    assert capsys.readouterr().out == "7 two 3.5 -1099511627776\n"
    with pytest.raises(Fault, match=r"test.cpp:9: assertion `\*x` failed"):
        run(queue, built, 1, 1, x=np.zeros(1, np.int32))


def test_an_approximate_power_keeps_its_signs_and_special_values(queue):
    values = np.float32([0, -0.0, 1, -1, 2, -2, 3, -3, 0.5, -2.5, 2**25, np.inf, -np.inf, np.nan])
    x, y = (each.ravel() for each in np.meshgrid(values, values))
    body = "out[i] = sycl::pow(x[i], y[i]);"
    built = kernel("float *out, const float *x, const float *y", body, relaxed_math="approximate")
    run(queue, built, x.size, len(values), out=(out := np.zeros_like(x)), x=x, y=y)
    assert "fma" not in built.ptx
    with np.errstate(all="ignore"):
        expected = x**y
    np.testing.assert_allclose(out, expected, rtol=1e-5)
    assert (np.signbit(out) == np.signbit(expected))[~np.isnan(expected)].all()
