import numpy as np
import pytest
from support.library import build, check, cpp, holds, random, run

from sycl2ptx.runtime.cpu.executor import CpuKernel

GROUPS = {"it.get_group()": 1024, "it.get_sub_group()": 32}


def by_group(function, x, local, width):
    """Applies `function` to each run of at most `width` work-items within a work-group."""
    runs = [row[at : at + width] for row in x.reshape(-1, local) for at in range(0, local, width)]
    return np.concatenate([np.broadcast_to(function(run), run.shape) for run in runs]).astype(
        x.dtype
    )


def test_sub_groups_follow_the_linear_id_and_the_last_is_short(queue):
    n = np.arange(40).reshape(2, 4, 5)
    cases = {
        "sg.get_local_id()": n % 32,
        "sg.get_group_id()[0]": n // 32,
        "sg.get_local_range()[0]": np.where(n < 32, 32, 8),
        "sg.get_group_range()[0]": 2,
        "sg.get_max_local_range()[0]": 32,
        "sg.leader()": n % 32 == 0,
        "reduce_over_group(sg, 1, plus<>())": np.where(n < 32, 32, 8),
    }
    check(queue, cases, n.shape, setup="sub_group sg = it.get_sub_group();")


@pytest.mark.parametrize("dtype", ["int8", "int16", "float16", "float32", "int64", "float64"])
def test_shuffles_of_every_width(queue, dtype):
    x = random(dtype)
    n = np.arange(64)
    lane = n % 32
    cases = {
        "permute_group_by_xor(sg, x, 1)": x[n ^ 1],
        "select_from_group(sg, x, 31 - sg.get_local_id())": x[n ^ 31],
        "shift_group_left(sg, x, 3)": x[np.where(lane < 29, n + 3, n)],
        "shift_group_right(sg, x)": x[np.where(lane > 0, n - 1, n)],
        "group_broadcast(sg, x, 5)": x[n - lane + 5],
        "sg.shuffle_xor(x, 4)": x[n ^ 4],
        "sg.shuffle(Odd{x, 1, x}, 2).last": x[n - lane + 2],
        "sg.shuffle_down(vec<T, 4>(x), 1).w()": x[np.where(lane < 31, n + 1, n)],
    }
    before = f"using T = {cpp(dtype)}; struct Odd {{ T first, middle, last; }};"
    check(queue, cases, setup="auto sg = it.get_sub_group();", before=before, x=x)


def test_shuffles_of_migrated_code_keep_to_their_width(queue):
    n = np.arange(32)
    cases = {
        "dpct::select_from_sub_group(sg, x, 10, 8)": n // 8 * 8 + 2,
        "dpct::shift_sub_group_left(sg, x, 3, 8)": np.where(n % 8 < 5, n + 3, n),
        "dpct::shift_sub_group_right(sg, x, 3, 8)": np.where(n % 8 >= 3, n - 3, n),
        "dpct::permute_sub_group_by_xor(sg, x, 2, 8)": n ^ 2,
    }
    check(queue, cases, setup="auto sg = it.get_sub_group();", x=n)


@pytest.mark.parametrize("group", GROUPS)
@pytest.mark.parametrize(
    ("dtype", "local"), [("int32", 1), ("int16", 40), ("float32", 97), ("int64", 1024)]
)
def test_reductions_and_scans(queue, group, dtype, local):
    x = np.random.default_rng(0).integers(-50, 50, 2 * local).astype(dtype)
    lowest = -np.inf if "float" in dtype else np.iinfo(dtype).min
    formulas = {
        "reduce_over_group(g, x, plus<>())": np.sum,
        "reduce_over_group(g, x, maximum<T>())": np.max,
        "reduce_over_group(g, x, T(-45), minimum<>())": lambda run: min(run.min(), -45),
        "inclusive_scan_over_group(g, x, plus<T>())": np.cumsum,
        "inclusive_scan_over_group(g, x, plus<T>(), T(5))": lambda run: np.cumsum(run) + 5,
        "exclusive_scan_over_group(g, x, T(5), plus<>())": lambda run: np.cumsum(run) - run + 5,
        "exclusive_scan_over_group(g, x, maximum<>())": lambda run: np.maximum.accumulate(
            [lowest, *run[:-1]]
        ),
        "group_broadcast(g, x)": lambda run: run[0],
        "group_broadcast(g, x, g.get_local_linear_range() - 1)": lambda run: run[-1],
        "any_of_group(g, x > 47)": lambda run: np.any(run > 47),
        "all_of_group(g, x, [](T y) { return y < 48; })": lambda run: np.all(run < 48),
        "none_of_group(g, x == 0)": lambda run: np.all(run != 0),
    }
    cases = {call: by_group(each, x, local, GROUPS[group]) for call, each in formulas.items()}
    setup = f"auto g = {group};"
    check(queue, cases, x.shape, (local,), setup=setup, before=f"using T = {cpp(dtype)};", x=x)


@pytest.mark.parametrize("backward", [False, True])
def test_collectives_in_a_row_share_their_scratch_memory_safely(queue, backward, monkeypatch):
    monkeypatch.setattr(CpuKernel, "_reverses_lanes", backward)
    setup = """
        auto g = it.get_group();
        int sum = reduce_over_group(g, int(i), plus<>());
        int most = reduce_over_group(g, int(i), maximum<>());
        int repeated = 0;
        for (int k = 0; k < 3; ++k) {
          repeated += reduce_over_group(g, k, plus<>());
          repeated += inclusive_scan_over_group(g, k, plus<>());
        }"""
    cases = {"sum": 4560, "most": 95, "repeated": 3 * 96 + 3 * np.arange(1, 97)}
    check(queue, cases, (96,), setup=setup)


def test_other_operations_and_dimensions(queue):
    n = np.arange(48).reshape(6, 8)
    cases = {
        "group_broadcast(g, x, id<2>(2, 3))": 19,
        "reduce_over_group(g, x, bit_or<>())": 63,
        "reduce_over_group(g, x | 64, bit_and<>())": 64,
        "reduce_over_group(g, x * x, bit_xor<long>())": np.bitwise_xor.reduce(n.ravel() ** 2),
        "reduce_over_group(g, x < 47, logical_and<bool>())": False,
        "exclusive_scan_over_group(g, 2L, multiplies<>())": 2**n,
        "reduce_over_group(g, long2(1, x), plus<>()).y()": n.sum(),
        "reduce_over_group(g, long2(1, x), maximum<>()).y()": 47,
    }
    check(queue, cases, setup="auto g = it.get_group();", x=n)


@pytest.mark.parametrize(("group", "local"), [("it.get_group()", 40), ("it.get_sub_group()", 32)])
def test_joint_algorithms(queue, group, local):
    x = np.random.default_rng(0).integers(1, 50, 101)
    inclusive, exclusive, results = np.zeros_like(x), np.zeros_like(x), np.zeros(4, np.int64)
    body = f"""
        auto g = {group};
        joint_inclusive_scan(g, x, x + 101, inclusive, plus<>());
        joint_exclusive_scan(g, x, x + 101, exclusive, 7L, plus<>());
        long least = joint_reduce(g, x, x + 101, minimum<>());
        bool all = joint_all_of(g, x, x + 101, [](long y) {{ return y > 0; }});
        bool any = joint_any_of(g, x, x + 101, [](long y) {{ return y > 50; }});
        long sum = joint_reduce(g, x, x + 3, 1L, plus<>());
        if (i == 9) results[0] = least, results[1] = all, results[2] = any, results[3] = sum;"""
    run(queue, body, (local,), x=x, inclusive=inclusive, exclusive=exclusive, results=results)
    np.testing.assert_array_equal(inclusive, np.cumsum(x))
    np.testing.assert_array_equal(exclusive, np.cumsum(x) - x + 7)
    assert results.tolist() == [x.min(), 1, 0, x[:3].sum() + 1]


@pytest.mark.parametrize("backward", [False, True])
@pytest.mark.parametrize("group", GROUPS)
def test_joint_algorithms_see_earlier_writes_and_show_their_own(
    queue, group, backward, monkeypatch
):
    monkeypatch.setattr(CpuKernel, "_reverses_lanes", backward)
    count = min(GROUPS[group], 96)
    setup = f"""auto g = {group};
        long *end = xs + {count}, *mirrored = end - 1 - i;
        *mirrored = 1;
        bool all = joint_all_of(g, xs, end, [](long y) {{ return y == 1; }});
        *mirrored = 2;
        long sum = joint_reduce(g, xs, end, plus<>());
        *mirrored = 3;
        joint_inclusive_scan(g, xs, end, xs, plus<>());"""
    cases = {"all": True, "sum": 2 * count, "*mirrored": 3 * np.arange(count, 0, -1)}
    check(queue, cases, setup=setup, x=np.zeros(count, np.int64))


def test_a_reduction_keeps_the_order_of_the_work_items(queue):
    setup = "auto last = [](long, long b) { return b; };"
    cases = {
        "reduce_over_group(it.get_group(), long(i), last)": 69,
        "reduce_over_group(it.get_sub_group(), long(i), last)": np.minimum(np.arange(70) | 31, 69),
    }
    check(queue, cases, (70,), setup=setup)


def test_function_objects_and_identities(queue):
    before = """struct Smaller { int operator()(int a, int b) const { return a < b ? a : b; } };
        template <> struct sycl::has_known_identity<Smaller, int> : std::true_type {};
        template <> struct sycl::known_identity<Smaller, int> {
          static constexpr int value = 99;
        };"""
    holds(
        queue,
        "std::is_same_v<decltype(logical_and<int>()(1, 2)), int> && logical_or<>()(0, 2)",
        "known_identity_v<std::logical_and<>, bool> && !known_identity_v<logical_or<>, bool>",
        "!has_known_identity_v<bit_and<>, float> && has_known_identity_v<plus<>, const half>",
        "has_known_identity_v<Smaller, int> && known_identity_v<Smaller, int> == 99",
        "exclusive_scan_over_group(it.get_group(), 5, Smaller()) == 99",
        before=before,
    )


def test_group_load_and_store_transpose_a_run(queue):
    x, out = np.arange(24), np.zeros(24, np.int64)
    body = """
        long mine[3];
        experimental::group_load(it.get_group(), x, span(mine));
        experimental::group_store(it.get_group(), span(mine), out,
            experimental::properties{experimental::data_placement_striped});"""
    run(queue, body, (8,), x=x, out=out)
    np.testing.assert_array_equal(out, x.reshape(8, 3).T.ravel())


def test_ballot(queue):
    full = np.arange(40) < 32
    setup = """auto mask = ext::oneapi::group_ballot(it.get_sub_group(), i % 3 == 1);
               unsigned bits; mask.extract_bits(bits);"""
    cases = {
        "bits": np.where(full, 0x92492492, 0b00100100),
        "mask.count()": np.where(full, 11, 2),
        "(~mask).count()": np.where(full, 21, 30),
        "mask.find_low()": np.where(full, 1, 2),
        "mask.find_high()": np.where(full, 31, 5),
        "(mask | ~mask).all() && !mask.all() && mask.any()": True,
    }
    check(queue, cases, (40,), setup=setup)


def test_a_mask_has_a_full_sub_groups_size_and_moves_bits_in_and_out(queue):
    holds(
        queue,
        "every.size() == 32 && every.count() == 8 && !every.all() && (~every).find_low() == 8",
        "(m.insert_bits(marray<uchar, 2>(0x12, 0x34), 4), m[31] = true, m[0].flip(), true)",
        "(m.extract_bits(parts), parts[0] == 0x4121 && parts[1] == 0x8003 && parts[2] == 0)",
        size=(8,),
        setup="""auto every = ext::oneapi::group_ballot(it.get_sub_group());
                 ext::oneapi::sub_group_mask m(0xff0); marray<ushort, 3> parts;""",
    )


@pytest.mark.parametrize(("name", "extreme"), [("minimum", np.fmin), ("maximum", np.fmax)])
def test_a_nan_hides_no_other_value(queue, name, extreme):
    x = random(np.float32, 96)
    x[[4, 33, 64]] = x[:2] = np.nan
    scan = extreme.accumulate(x)
    cases = {
        "reduce_over_group(g, x, op)": scan[-1],
        "reduce_over_group(it.get_sub_group(), x, op)": extreme.reduce(x.reshape(3, 32), 1).repeat(
            32
        ),
        "inclusive_scan_over_group(g, x, op)": scan,
        "exclusive_scan_over_group(g, x, 0.f, op)": extreme(0, np.append(x[0], scan[:-1])),
        "joint_reduce(g, xs, xs + 96, op)": scan[-1],
    }
    check(queue, cases, setup=f"auto g = it.get_group(); {name}<> op;", x=x)


def test_a_group_loads_and_stores_vectors_and_scalars(queue):
    x, out = np.arange(128, dtype=np.int32), np.zeros((3, 128), np.int32)
    body = """auto g = it.get_sub_group(); int4 blocked; int one;
        experimental::group_load(g, x, blocked);
        g.store<4>(out, blocked);
        experimental::group_store(g, g.load<4>(x), out + 128);
        experimental::group_load(g, x, one);
        experimental::group_store(g, one, out + 256);"""
    run(queue, body, (32,), x=x, out=out)
    assert (out[0] == x.reshape(32, 4).T.ravel()).all()
    assert (out[1] == x.reshape(4, 32).T.ravel()).all()
    assert out[2].tolist() == [*range(32)] + [0] * 96


def test_the_root_barrier_orders_all_groups_and_can_be_reused(queue):
    a, b = np.zeros(256, np.int32), np.zeros(256, np.int32)
    body = """
        auto root = it.ext_oneapi_get_root_group();
        for (int round = 0; round < 3; ++round) {
          a[root.get_local_linear_id()] = i + 1000 * round;
          group_barrier(root);
          b[i] += a[root.get_local_range()[0] - 1 - i];
          group_barrier(root);
        }"""
    run(queue, body, (256,), (64,), launch={"cooperative": True}, a=a, b=b)
    np.testing.assert_array_equal(b, 3 * np.arange(256)[::-1] + 3000)


def test_a_cluster_reads_its_neighbours_local_memory(cluster_queue):
    kernel = build("""
        void launch(queue& q, int* out) {
          experimental::properties properties{experimental::cuda::cluster_size<2>(range<2>(1, 4))};
          q.parallel_for(nd_range<2>({4, 256}, {2, 32}), properties, [=](nd_item<2> it) {
            auto cluster = it.ext_codeplay_cuda_get_cluster_group();
            int* cell = ext::oneapi::group_local_memory_for_overwrite<int>(it.get_group());
            if (it.get_group().leader()) *cell = it.get_group_linear_id();
            group_barrier(cluster);
            int* mine = out + 3 * it.get_global_linear_id();
            mine[0] = cluster.get_group_id()[1];
            mine[1] = cluster.get_local_linear_id();
            mine[2] = *cluster.map_cluster_local_pointer(cell, cluster.get_group_linear_id() ^ 1);
            group_barrier(cluster);
          });
        }""")
    out = np.zeros((4, 256, 3), np.int32)
    cluster_queue.launch(kernel, (4, 256), (2, 32), args={"out": out})
    cluster_queue.wait()
    row, column = np.indices((4, 256))
    expected = [column // 32 % 4, row % 2 * 128 + column % 128, (row // 2 * 8 + column // 32) ^ 1]
    np.testing.assert_array_equal(out, np.stack(expected, axis=-1))
