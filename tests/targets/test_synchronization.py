"""Barriers, collectives and atomics give the same results on every queue."""

import numpy as np
import pytest
from support.targets import kernel, run

import sycl2ptx
from sycl2ptx.runtime.cpu.executor import CpuKernel

TILE = "local_accessor<int, 1> tile(range<1>(96), h);"
CLUSTER = "auto cluster = it.ext_codeplay_cuda_get_cluster_group();"


@pytest.fixture(params=["forward", "backward"])
def lane_order(request, monkeypatch):
    monkeypatch.setattr(CpuKernel, "_reverses_lanes", request.param == "backward")
    return request.param


def test_the_lane_order_decides_a_race(lane_order):
    out = np.zeros(1, np.int32)
    racing = kernel("int *out", "group_barrier(it.get_group()); *out = l;")
    run(sycl2ptx.Queue("cpu"), racing, 96, 96, out=out)
    assert out[0] == {"forward": 95, "backward": 0}[lane_order]


@pytest.mark.parametrize("optimization", range(4))
def test_a_barrier_in_a_helper_in_a_loop(queue, lane_order, optimization):
    rotate = kernel(
        "int *out",
        "int v = i; for (int n = 0; n < 5; ++n) v = pass(it, &tile[0], v); out[i] = v;",
        prelude="""[[gnu::noinline]] int pass(nd_item<1> it, int *__restrict tile, int v) {
          int l = it.get_local_id(0);
          tile[l] = v; group_barrier(it.get_group());
          v = tile[(l + 1) % 96]; group_barrier(it.get_group());
          return v;
        }""",
        accessors=TILE,
        optimization=optimization,
    )
    out = np.zeros((50, 96), np.int32)
    run(queue, rotate, out.size, 96, out=out)
    np.testing.assert_array_equal(out, np.roll(np.arange(out.size).reshape(50, 96), -5, axis=1))


def test_a_restrict_pointer_sees_what_others_wrote_before_a_barrier(queue):
    overwrite = kernel(
        "int *out",
        "out[i] = overwritten(it, &tile[0]);",
        prelude="""int overwritten(nd_item<1> it, int *__restrict cell) {
          *cell = 1; group_barrier(it.get_group());
          if (it.get_local_id(0) == 7) *cell = 2;
          group_barrier(it.get_group());
          return *cell;
        }""",
        accessors=TILE,
    )
    out = np.zeros(96, np.int32)
    run(queue, overwrite, 96, 96, out=out)
    assert (out == 2).all()
    assert "ld.shared" in overwrite.ptx_for("sm_90")


def test_private_arrays_survive_a_barrier(queue):
    body = """struct alignas(256) Wide { int v[40]; } own;
        for (int n = 0; n < 40; ++n) own.v[n] = i * n;
        group_barrier(it.get_group());
        out[i] = own.v[(i + shift) % 40] + (size_t)&own % 256;"""
    out, i = np.zeros(300, np.int32), np.arange(300)
    run(queue, kernel("int *out, int shift", body), 300, 100, out=out, shift=3)
    np.testing.assert_array_equal(out, i * ((i + 3) % 40))


def test_two_collectives_in_a_row_do_not_share_scratch_memory(queue, lane_order):
    body = """int sum = reduce_over_group(it.get_group(), l, plus<>());
        int most = reduce_over_group(it.get_group(), l, maximum<>());
        out[2 * i] = sum; out[2 * i + 1] = most;"""
    out = np.zeros((192, 2), np.int32)
    run(queue, kernel("int *out", body), 192, 96, out=out)
    assert (out == [4560, 95]).all()


def test_shuffles_in_a_short_sub_group_of_a_three_dimensional_group(queue, lane_order):
    body = """auto sg = it.get_sub_group();
        out[5 * i] = sg.get_local_linear_id();
        out[5 * i + 1] = shift_group_left(sg, l, 3);
        out[5 * i + 2] = shift_group_right(sg, l, 2);
        out[5 * i + 3] = permute_group_by_xor(sg, l, 4);
        out[5 * i + 4] = select_from_group(sg, l, 5);"""
    out = np.zeros((42, 5), np.int32)
    run(queue, kernel("int *out", body, 3), (2, 3, 7), (2, 3, 7), out=out)
    item = np.arange(42)
    first = item // 32 * 32
    sources = np.stack([item + 3, item - 2, item ^ 4, first + 5], axis=1)
    exists = (sources // 32 == item[:, None] // 32) & (sources < 42)
    np.testing.assert_array_equal(out[:, 0], item % 32)
    np.testing.assert_array_equal(out[:, 1:][exists], sources[exists])
    if queue.device == "cpu":  # on a GPU, a lane that is absent gives any value
        np.testing.assert_array_equal(out[:, 1:], np.where(exists, sources, item[:, None]))


def test_shuffles_and_votes_tolerate_lanes_that_have_returned(queue, lane_order):
    body = """if (l >= 20) return;
        auto sg = it.get_sub_group();
        out[i] = select_from_group(sg, l * 10, 19 - l) + any_of_group(sg, l >= 20);"""
    out = np.full(32, -1, np.int32)
    run(queue, kernel("int *out", body), 32, 32, out=out)
    assert list(out) == [*range(190, -1, -10), *[-1] * 12]


def test_a_whole_group_may_skip_a_barrier(queue):
    body = "if (it.get_group(0) % 2) return; group_barrier(it.get_group()); out[i] = 1;"
    out = np.zeros((4, 64), np.int32)
    run(queue, kernel("int *out", body), 256, 64, out=out)
    assert list(out.sum(axis=1)) == [64, 0, 64, 0]


@pytest.mark.parametrize("rounds", [1, 7])
def test_the_root_barrier_joins_all_work_groups(queue, lane_order, rounds):
    body = """auto root = it.ext_oneapi_get_root_group();
        int v = i;
        for (int n = 0; n < rounds; ++n) {
          a[i] = v; group_barrier(root);
          v = a[255 - i] + n; group_barrier(root);
        }
        b[i] = v;"""
    a, b = np.zeros((2, 256), np.int32)
    mirror = kernel("int *a, int *b, int rounds", body)
    run(queue, mirror, 256, 64, cooperative=True, a=a, b=b, rounds=rounds)
    np.testing.assert_array_equal(b, np.arange(255, -1, -1) + sum(range(rounds)))


def test_the_root_barrier_of_one_work_group_needs_no_cooperative_launch(queue):
    body = "a[i] = i; group_barrier(it.ext_oneapi_get_root_group()); b[i] = a[63 - i];"
    a, b = np.zeros((2, 64), np.int32)
    run(queue, kernel("int *a, int *b", body), 64, 64, a=a, b=b)
    np.testing.assert_array_equal(b, np.arange(63, -1, -1))


def test_a_cluster_reads_its_neighbours_local_memory(cluster_queue, lane_order):
    body = f"""{CLUSTER}
        int own = cluster.get_group_linear_id(), group = it.get_group_linear_id();
        tile[l] = group; group_barrier(cluster);
        out[group] = *cluster.map_cluster_local_pointer(&tile[l], (own + 1) % 8);
        group_barrier(cluster);"""
    out = np.zeros((4, 8), np.int32)
    neighbours = kernel("int *out", body, 2, accessors=TILE)
    run(cluster_queue, neighbours, (8, 64), (2, 8), cluster=(2, 4), out=out)

    def by_cluster(groups):
        return groups.reshape(2, 2, 2, 4).swapaxes(1, 2).reshape(4, 8)

    np.testing.assert_array_equal(by_cluster(out), np.roll(by_cluster(np.arange(32)), -1, axis=1))


def test_without_a_cluster_each_work_group_is_one(queue):
    body = f"""{CLUSTER}
        tile[l] = i; group_barrier(cluster);
        int v = *cluster.map_cluster_local_pointer(&tile[95 - l], 0);
        group_barrier(cluster);
        out[i] = v * cluster.get_group_linear_range() + cluster.get_group_linear_id();"""
    out = np.zeros((2, 96), np.int32)
    run(queue, kernel("int *out", body, accessors=TILE), 192, 96, out=out)
    np.testing.assert_array_equal(out, np.arange(192).reshape(2, 96)[:, ::-1])


@pytest.mark.parametrize("scope", ["device", "system"])
def test_atomics_hold_across_cores(queue, scope):
    body = """Atomic<int>(*count) += 1; Atomic<double>(*sum) += 0.5;
        Atomic<long>(*least).fetch_min(-10000000000L * i);"""
    prelude = (
        "template <class T> using Atomic = "
        f"atomic_ref<T, memory_order::relaxed, memory_scope::{scope}>;"
    )
    cells = {"count": np.zeros(1, np.int32), "sum": np.zeros(1), "least": np.zeros(1, np.int64)}
    counting = kernel("int *count, double *sum, long *least", body, prelude=prelude)
    run(queue, counting, 2**19, 256, **cells)
    assert [cell[0] for cell in cells.values()] == [2**19, 2**18, -(10**10) * (2**19 - 1)]


def test_an_atomic_on_a_private_variable(queue):
    body = """int v = 5;
        atomic_ref<int, memory_order::relaxed, memory_scope::device> own(v);
        out[0] = own.fetch_add(1); out[1] = own.fetch_max(9); out[2] = own.load();"""
    out, private = np.zeros(3, np.int32), kernel("int *out", body)
    run(queue, private, 1, 1, out=out)
    assert list(out) == [5, 6, 9]
    assert "atom." not in private.ptx_for("sm_90")


def test_a_store_through_a_pointer_mapped_to_ones_own_group(cluster_queue):
    body = """auto cluster = it.ext_codeplay_cuda_get_cluster_group();
        auto &own = *ext::oneapi::group_local_memory_for_overwrite<int[8]>(it.get_group());
        own[l] = tripled(out[i]);
        *cluster.map_cluster_local_pointer(&own[l], cluster.get_group_linear_id()) = 7;
        out[i] = own[l];"""
    prelude = "[[gnu::noinline]] int tripled(int x) { return 3 * x; }"
    out = np.ones(16, np.int32)
    run(cluster_queue, kernel("int *out", body, prelude=prelude), 16, 8, cluster=(2,), out=out)
    assert (out == 7).all()
