"""`joint_matrix` against NumPy, on the CPU and on the simulator, which scrambles each fragment."""

import itertools
import pickle
from typing import NamedTuple

import numpy as np
import pytest
from support.fake_queues import simulated
from support.library import build, source_of

import sycl2ptx

BEFORE = """using namespace experimental::matrix;
using ext::oneapi::bfloat16;
using precision::tf32;
constexpr layout rows = layout::row_major, columns = layout::col_major;
template <class T, int M, int K, layout L = rows>
using A = joint_matrix<sub_group, T, use::a, M, K, L>;
template <class T, int K, int N, layout L = rows>
using B = joint_matrix<sub_group, T, use::b, K, N, L>;
template <class T, int M, int N> using C = joint_matrix<sub_group, T, use::accumulator, M, N>;
template <class T> auto global(T *p) { return raw_global_ptr<T>(p); }
template <class T> auto generic(T *p) {
  return address_space_cast<access::address_space::generic_space, access::decorated::no>(p);
}"""
STORED = {
    "half": np.float16,
    "bfloat16": np.uint16,
    "tf32": np.float32,
    "float": np.float32,
    "double": np.float64,
    "int8_t": np.int8,
    "uint8_t": np.uint8,
    "int": np.int32,
}
STRIDE = 48


def kernel_of(body, host="", arch="sm_90", **arrays):
    body = f"auto g = it.get_sub_group();\n{body}"
    return build(source_of(body, before=BEFORE, host=host, **arrays), arch=arch)


def launch(queue, kernel, arrays, size=32):
    queue.launch(kernel, (size,), (size,), args=arrays)
    queue.wait()


def on_each_device(kernel, arrays, size=32):
    """Yields the arrays as each has left them."""

    def results_on(queue):
        launch(queue, kernel, copies := {name: x.copy() for name, x in arrays.items()}, size)
        return copies

    yield results_on(sycl2ptx.Queue("cpu"))
    with simulated(kernel.arch):
        results = results_on(sycl2ptx.Queue("cuda"))
    yield results


class Product(NamedTuple):
    factors: str
    added: str
    result: str
    m: int
    n: int
    k: int


def numbers(type_, shape, seed):
    """Small enough for every sum to be exact. An integer type gets its whole range."""
    low, high = {"int8_t": (-128, 128), "uint8_t": (0, 256)}.get(type_, (-4, 5))
    return np.random.default_rng(seed).integers(low, high, shape)


def in_memory(matrix, type_, layout):
    lines = matrix.T if layout == "columns" else matrix
    padded = np.pad(lines, ((0, 0), (0, STRIDE - lines.shape[1])), constant_values=7)
    if type_ == "bfloat16":
        return (padded.astype(np.float32).view(np.uint32) >> 16).astype(np.uint16)
    return padded.astype(STORED[type_])


DEPTH_16 = [(16, 16, 16), (8, 32, 16), (32, 8, 16)]
HALF_SUMS = [("float", "float"), ("half", "float"), ("float", "half")]
FOR_SM_75 = [
    Product("half", "half", "half", 16, 16, 16),
    *(Product("half", *sums, *shape) for sums, shape in zip(HALF_SUMS, DEPTH_16, strict=True)),
    *(Product("int8_t", "int", "int", *shape) for shape in DEPTH_16),
    Product("uint8_t", "int", "int", 32, 8, 16),
]
FOR_SM_80 = [
    *(Product("bfloat16", "float", "float", *shape) for shape in DEPTH_16),
    Product("tf32", "float", "float", 16, 16, 8),
    Product("double", "double", "double", 8, 8, 4),
]


@pytest.mark.parametrize(("arch", "products"), [("sm_75", FOR_SM_75), ("sm_80", FOR_SM_80)])
def test_each_type_and_shape_multiplies(arch, products):
    body, arrays, expected = "", {}, {}
    layouts = itertools.cycle(itertools.product(("rows", "columns"), repeat=2))
    for x, ((factors, added, result, m, n, k), (of_a, of_b)) in enumerate(
        zip(products, layouts, strict=False)
    ):
        a, b, c = (
            numbers(factors, (m, k), 1),
            numbers(factors, (k, n), 2),
            numbers(added, (m, n), 3),
        )
        expected[f"d{x}"] = in_memory(a @ b + c, result, of_a)
        arrays[f"a{x}"], arrays[f"b{x}"] = in_memory(a, factors, of_a), in_memory(b, factors, of_b)
        arrays[f"c{x}"] = in_memory(c, added, of_b)
        arrays[f"d{x}"] = np.full_like(expected[f"d{x}"], 7)
        element = factors.replace("tf32", "float")
        body += f"""{{
          A<{factors}, {m}, {k}, {of_a}> a; B<{factors}, {k}, {n}, {of_b}> b;
          C<{added}, {m}, {n}> c; C<{result}, {m}, {n}> d;
          joint_matrix_load(g, a, global((const {element} *)a{x}), {STRIDE});
          joint_matrix_load(g, b, generic(({element} *)b{x}), {STRIDE});
          joint_matrix_load(g, c, global(c{x}), {STRIDE}, {of_b});
          joint_matrix_mad(g, d, a, b, c);
          joint_matrix_store(g, d, global(d{x}), {STRIDE}, {of_a});
        }}"""
    for results in on_each_device(kernel_of(body, arch=arch, **arrays), arrays):
        for (name, wanted), product in zip(expected.items(), products, strict=True):
            np.testing.assert_array_equal(results[name], wanted, err_msg=str(product))


def test_fill_apply_and_local_memory_in_two_sub_groups():
    body = """
      int own = 256 * g.get_group_linear_id();
      A<half, 16, 16> a; B<half, 16, 16, columns> b; C<float, 16, 16> c[2];
      joint_matrix_load(g, a, global(x + own), 16);
      joint_matrix_apply(g, a, [](half &v) { v += 1; });
      joint_matrix_fill(g, b, 2);
      joint_matrix_fill(g, c[0], 0.5);
      for (int step = 0; step < *steps; ++step) joint_matrix_mad(g, c[0], a, b, c[0]);
      auto shared = tile.get_multi_ptr<access::decorated::yes>() + own;
      joint_matrix_store(g, c[0], shared, 16, layout(*steps % 2));
      joint_matrix_load(g, c[1], generic(shared.get()), 16, rows);
      joint_matrix_apply(g, c[0], c[1], [](const float &v, float &w) { w = 3 * v - w; });
      joint_matrix_copy(g, c[1], c[0]);
      joint_matrix_store(g, c[0], global(y + own), 16, rows);"""
    x = numbers("half", (2, 16, 16), 0)
    arrays = {"x": x.astype(np.float16), "y": np.zeros(x.shape, np.float32), "steps": np.int32([3])}
    kernel = kernel_of(body, "local_accessor<float> tile(512, h);", **arrays)
    sums = 0.5 + 3 * (x + 1) @ np.full((16, 16), 2)
    launch(sycl2ptx.Queue("cpu", check=False), kernel, arrays, 64)
    for results in [*on_each_device(kernel, arrays | {"y": 0 * arrays["y"]}, 64), arrays]:
        np.testing.assert_array_equal(results["y"], 3 * sums - sums.transpose(0, 2, 1))


def test_elements_keep_their_places_between_kinds_of_matrices():
    body = """
      C<float, 16, 16> c; C<half, 16, 16> narrow; B<half, 16, 16, columns> b; A<half, 16, 16> a;
      joint_matrix_load(g, c, global(x), 16, rows);
      joint_matrix_load(g, a, global(y), 16);
      joint_matrix_load(g, narrow, global(y), 16, columns);
      joint_matrix_copy(g, c, b);
      joint_matrix_apply(g, c, narrow, [](float &v, half &w) { v -= w, w = v; });
      joint_matrix_mad(g, c, a, b, c);
      joint_matrix_store(g, c, global(x), 16, rows);
      joint_matrix_store(g, narrow, global(y), 16, rows);
      B<half, 16, 32, columns> wide; B<int8_t, 16, 32> bytes; A<int8_t, 8, 16> ones;
      C<int, 8, 32> sums;
      joint_matrix_load(g, wide, global(z), 16);
      joint_matrix_load(g, ones, global(picks), 16);
      joint_matrix_copy(g, wide, bytes);
      joint_matrix_fill(g, sums, 0);
      joint_matrix_mad(g, sums, ones, bytes, sums);
      joint_matrix_store(g, sums, global(out), 32, rows);"""
    (x, y), z = numbers("half", (2, 16, 16), 0), numbers("int8_t", (32, 16), 1)
    picks = numbers("int8_t", (8, 16), 2)
    arrays = {"x": np.float32(x), "y": np.float16(y), "z": np.float16(z), "picks": np.int8(picks)}
    arrays["out"] = np.zeros((8, 32), np.int32)
    for results in on_each_device(kernel_of(body, **arrays), arrays):
        np.testing.assert_array_equal(results["x"], y @ x + x - y.T)
        np.testing.assert_array_equal(results["y"], x - y.T)
        np.testing.assert_array_equal(results["out"], picks @ z.T)


@pytest.fixture(scope="module")
def with_tf32():
    body = """
      A<tf32, 16, 8> a; B<tf32, 8, 16> b; C<float, 16, 16> c;
      joint_matrix_load(g, a, global(x), *stride);
      joint_matrix_fill(g, b, 0.125f);
      joint_matrix_fill(g, c, 0);
      joint_matrix_mad(g, c, a, b, c);
      joint_matrix_store(g, c, global(y), 16, rows);
      z[i] = round_to_tf32(z[i]);"""
    z = np.float32([1 + 2**-11, -1 - 2**-11, 1 + 2**-12, np.inf, np.nan, *[0] * 27])
    x, y = np.full((16, 8), 1 + 2**-10 + 2**-11, np.float32), np.zeros(256, np.float32)
    arrays = {"x": x, "y": y, "z": z, "stride": np.int32([8])}
    return kernel_of(body, **arrays), arrays


def test_tf32_is_cut_off_unless_it_is_rounded(with_tf32):
    for results in on_each_device(*with_tf32):
        np.testing.assert_array_equal(results["y"], 1 + 2**-10)
        np.testing.assert_array_equal(
            results["z"][:5], [1 + 2**-10, -1 - 2**-10, 1, np.inf, np.nan]
        )


@pytest.mark.parametrize(
    ("stride", "size", "on_cpu", "on_simulator"),
    [
        (8, 16, "in a sub-group of 16 work-items; it needs all 32", "all 32 threads"),
        (6, 32, "address or stride is not a multiple of 16 bytes", "a misaligned matrix"),
        (12, 32, "reads 4 bytes .*'x'", "out of bounds"),
    ],
)
def test_a_misuse_is_found(with_tf32, stride, size, on_cpu, on_simulator):
    kernel, arrays = with_tf32
    arrays = {name: x.copy() for name, x in arrays.items()} | {"stride": np.int32([stride])}
    with pytest.raises(sycl2ptx.LaunchError, match=on_cpu):
        launch(sycl2ptx.Queue("cpu"), kernel, arrays, size)
    with simulated(), pytest.raises(Exception, match=on_simulator):
        launch(sycl2ptx.Queue("cuda"), kernel, arrays, size)


def test_an_older_gpu_refuses_the_kernel(with_tf32):
    kernel, arrays = with_tf32
    message = "cannot run on sm_75: it has a joint_matrix of tf32, which needs sm_80 or newer"
    with simulated("sm_75"), pytest.raises(sycl2ptx.LaunchError, match=message):
        launch(sycl2ptx.Queue("cuda"), pickle.loads(pickle.dumps(kernel)), arrays)
    with pytest.raises(sycl2ptx.CompileError, match="16x8 tf32 for use::a needs sm_80"):
        kernel_of("A<tf32, 16, 8> a;", arch="sm_75")  # with the library that sm_90 has checked
