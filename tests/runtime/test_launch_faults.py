"""Launch faults that users of other SYCL toolchains have reported."""

from math import prod

import numpy as np
import pytest
from support.launch_kernels import (
    PRELUDE,
    assert_says,
    counter,
    counter_source,
    hungry,
    kernel_of,
    local_reverser,
    refusal,
    run,
)

import sycl2ptx
from sycl2ptx import Local, check_launch


def test_running_out_of_registers_offers_remedies():
    message = refusal(check_launch, counter(), 1024, 1024, registers=72)
    assert_says(message, "73728", "65536", "at most 896", "launch bound")
    chosen = check_launch(counter(kind="range"), 10**6, registers=72, work_group_size=1024)
    assert prod(chosen.local_size) <= 896


def test_real_registers_limit_both_queues(queue, request):
    if "fake" in request.node.name:
        request.getfixturevalue("driver").registers = 104
    elif queue.device != "cpu" and request.config.getoption("--simulate-gpu"):
        pytest.skip("the simulator allocates no registers")
    data = np.ones((1024, 96), np.float32)
    assert "registers each" in refusal(run, queue, hungry(), 1024, 1024, data=data, rounds=0)
    queue.launch(hungry(kind="range"), 1024, args={"data": data, "rounds": 1}, work_group_size=1024)
    queue.wait()
    assert (data == [2] * 95 + [3]).all()


def test_registers_go_by_the_product_of_the_sizes():
    assert check_launch(counter(2), (2, 512), (2, 512), registers=64).group_count == (1, 1)
    message = refusal(check_launch, counter(2), (32, 32), (32, 32), registers=128)
    assert "registers" in message and "multiple" not in message


def test_an_oversized_group_is_refused_on_the_cpu_too(queue):
    out = np.zeros(32**3, np.int32)
    message = refusal(run, queue, counter(3), (32, 32, 32), (16, 16, 8), out=out)
    assert_says(message, "2048 work-items", "1024")
    assert not out.any()


def test_uneven_groups_say_how_to_choose():
    message = refusal(check_launch, counter(), (1000,), (256,))
    assert_says(message, "SYCL dimension 0", "up to 1024")
    assert "counts work-items" not in message
    assert "counts work-items, not work-groups" in refusal(check_launch, counter(), (4,), (256,))


def test_a_two_dimensional_required_size(queue):
    kernel = counter(2, "[[sycl::reqd_work_group_size(4, 32)]]")
    out = np.zeros((32, 32), np.int32)
    run(queue, kernel, (32, 32), (4, 32), out=out)
    assert (out == 1).all()
    message = refusal(run, queue, kernel, (32, 32), (32, 4), out=out)
    assert_says(message, "swapped", "CUDA order", "the local size (4, 32) would pass")


def test_a_long_first_dimension(queue):
    out = np.zeros((100003, 2), np.int32)
    run(queue, counter(2, kind="range"), out.shape, out=out)
    queue.launch(counter(2, kind="range"), out.shape, args=[out], work_group_size=(1, 2))
    queue.wait()
    assert (out == 2).all()
    message = refusal(check_launch, counter(2), (70000, 32), (1, 32))
    assert_says(message, "70000 work-groups in SYCL dimension 0", "65535")


def test_limits_are_told_in_sycl_order():
    assert check_launch(counter(3), (1, 1, 128), (1, 1, 128)).local_size == (1, 1, 128)
    message = refusal(check_launch, counter(3), (128, 1, 1), (128, 1, 1))
    assert_says(message, "128 in SYCL dimension 0 (CUDA's z)", "limit is 64", "CUDA order")


def test_a_bound_rescues_a_launch():
    assert "registers" in refusal(check_launch, hungry(), 1024, 1024)
    kernel = hungry("[[intel::max_work_group_size(1, 1, 1024), intel::min_work_groups_per_cu(1)]]")
    assert kernel.assembly("sm_90").entries[kernel.symbol].registers <= 64
    assert check_launch(kernel, 1024, 1024).local_size == (1024,)


def test_of_two_maxima_the_first_holds():
    both = "[[intel::max_work_group_size(1, 1, 64), intel::max_work_group_size(1, 1, 128)]]"
    program = sycl2ptx.compile(PRELUDE + counter_source(1, both))
    assert [each.severity for each in program.diagnostics] == ["warning", "note"]
    assert "allows 64" in refusal(check_launch, program.kernels["count"], 128, 128)


def test_only_sub_groups_of_32_launch(queue):
    out = np.zeros(32, np.int32)
    program = sycl2ptx.compile(PRELUDE + counter_source(1, "[[sycl::reqd_sub_group_size(16)]]"))
    assert "32" in program.diagnostics[0].message
    assert "only 32" in refusal(run, queue, program.kernels["count"], 32, 32, out=out)
    program = sycl2ptx.compile(PRELUDE + counter_source(1, "[[sycl::reqd_sub_group_size(32)]]"))
    assert not program.diagnostics
    run(queue, program.kernels["count"], 32, 32, out=out)
    assert (out == 1).all()


def test_surplus_work_items_do_nothing(queue):
    kernel = kernel_of("""
        void k(queue q, int *out) {
          q.parallel_for(range<2>{64, 7}, [=](item<2> i) {
            out[i.get_linear_id()] += i.get_range(1);
          });
        }""")
    for shape in (None, (5, 32)):
        out = np.zeros(1024, np.int32)
        queue.launch(kernel, (64, 7), args=[out], work_group_size=shape)
        queue.wait()
        assert (out[:448] == 7).all() and not out[448:].any()


def test_a_prime_range_gets_whole_sub_groups():
    assert check_launch(counter(kind="range"), (1000003,)).local_size == (256,)


def test_a_wide_local_accessor_after_a_narrow_one(queue):
    kernel = kernel_of("""
        void k(handler &h, nd_range<1> r, long *out) {
          local_accessor<char, 1> a(3, h);
          local_accessor<double4, 1> b(8, h);
          h.parallel_for(r, [=](nd_item<1>) {
            for (int i = 0; i < 3; ++i) a[i] = 1;
            for (int i = 0; i < 8; ++i) b[i] = double4(2.0);
            out[0] = (char *)&b[0] - &a[0];
            out[1] = (size_t)&b[0] % 32;
            out[2] = a[0] + a[1] + a[2] + b[0].x();
          });
        }""")
    assert check_launch(kernel, 1, 1).local_memory == 32 + 8 * 32
    out = np.zeros(3, np.int64)
    run(queue, kernel, 1, 1, out=out)
    assert list(out) == [32, 0, 5]


def test_an_empty_local_accessor(queue):
    kernel = kernel_of("""
        void k(handler &h, nd_range<1> r, float *out) {
          local_accessor<int, 1> none(0, h);
          local_accessor<float, 1> some(16, h);
          h.parallel_for(r, [=](nd_item<1>) { some[15] = 4; *out = none.size() + some[15]; });
        }""")
    assert check_launch(kernel, 1, 1).local_memory == 64
    out = np.zeros(1, np.float32)
    run(queue, kernel, 1, 1, out=out)
    assert out[0] == 4


def test_much_local_memory_runs_and_too_much_is_explained(queue):
    data = np.arange(16384, dtype=np.float32)
    run(queue, local_reverser(), 64, 64, data=data, n=16384, tile=Local(16384))
    assert (data == np.arange(16384)[::-1]).all()
    too_much = {"data": data, "n": 1, "tile": Local(65536)}
    assert "262144 bytes" in refusal(run, queue, local_reverser(), 64, 64, **too_much)
    message = refusal(check_launch, local_reverser(), 64, 64, args=too_much)
    assert_says(message, "0 static + 262144 dynamic", "232448")


def test_cluster_sizes_land_on_their_axes(driver):
    out = np.zeros((8, 256), np.int32)
    sycl2ptx.Queue("cuda").launch(counter(2), (8, 256), (2, 32), args=[out], cluster=(1, 4))
    assert (driver.launches[0].grid, driver.launches[0].cluster) == ((8, 4, 1), (4, 1, 1))
    message = refusal(check_launch, counter(2), (8, 256), (2, 32), cluster=(1, 3))
    assert_says(message, "8 work-groups in SYCL dimension 1", "clusters of 3")
    message = refusal(check_launch, counter(2), (8, 256), (2, 32), (1, 1), device="sm_80")
    assert "sm_80 has no clusters" in message


def test_the_cooperative_limit_is_quoted():
    keywords = {"cooperative": True, "registers": 32}
    assert check_launch(counter(), 1056 * 256, 256, **keywords).group_count == (1056,)
    message = refusal(check_launch, counter(), 1057 * 256, 256, **keywords)
    assert_says(message, "1057 work-groups", "holds 1056", "8 on each of 132")


def test_cooperative_clusters_ask_the_driver(driver):
    driver.clusters_that_fit = 30
    queue, keywords = sycl2ptx.Queue("cuda"), {"cooperative": True, "cluster": 4}
    queue.prepare(counter(), 120 * 32, 32, **keywords)
    message = refusal(queue.prepare, counter(), 124 * 32, 32, **keywords)
    assert_says(message, "124 work-groups", "holds 120 (30 clusters of 4)")


def test_each_gpu_gets_ptx_that_it_can_load(driver):
    h100 = driver.gpus[0]
    driver.gpus = [{**h100, "compute_capability_major": major} for major in (8, 12)]
    driver.version, driver.newest_ptx = 12020, (8, 2)
    sycl2ptx.Queue("cuda:0").prepare(counter(), 32, 32)
    (module,) = driver.modules.values()
    assert_says(module.ptx, ".version 7.0", ".target sm_80")
    message = refusal(sycl2ptx.Queue("cuda:1").prepare, counter(), 32, 32)
    assert_says(message, "sm_120", "version 8.7", "CUDA 12.8", "CUDA 12.2")
