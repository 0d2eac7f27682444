"""Sizes, launch properties, and the work-groups of `range` kernels."""

from math import prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import targets
from support.launch_kernels import assert_says, counter, hungry, kernel_of, refusal, run, task

import sycl2ptx
from sycl2ptx import check_launch
from sycl2ptx.nvptx.occupancy import largest_group
from sycl2ptx.nvptx.toolkit import ToolkitError

PROPERTIES = """
    void k(queue q, int *out) {
      syclex::properties properties{syclex::use_root_sync, syclex::cuda::cluster_size<2>({1, 2}),
                                    syclex::work_group_scratch_size(SCRATCH)};
      syclex::nd_launch(q, syclex::launch_config(nd_range<2>({2, 64}, {1, 32}), properties),
                        [=](nd_item<2>) { *out = 1; });
    }"""


def test_the_resolved_launch_is_in_sycl_order():
    launch = check_launch(counter(3), (4, 30, 512), (2, 3, 32), cluster=(1, 2, 4))
    assert launch == ((4, 30, 512), (2, 3, 32), (2, 10, 16), (1, 2, 4), False, 0)


@pytest.mark.parametrize("size", [64, (64,), [64], np.int32(64), np.array([64])])
def test_spellings_of_a_size(size):
    assert check_launch(counter(), size, size).global_size == (64,)


@pytest.mark.parametrize(
    ("kind", "sizes", "keywords", "reason"),
    [
        ("nd_range", (), {}, "need a global size"),
        ("nd_range", (64,), {}, "need a local size"),
        ("nd_range", ((8, 8), (8, 8)), {}, "1 dimension, but the global size is (8, 8)"),
        ("nd_range", (64, ()), {}, "the local size is ()"),
        ("nd_range", (64.0, 64), {}, "not 64.0"),
        ("nd_range", ("64", 64), {}, "not '64'"),
        ("nd_range", (64, True), {}, "not True"),
        ("nd_range", (-64, 64), {}, "not -64"),
        ("nd_range", (64, 0), {}, "at least 1"),
        ("nd_range", (2**31, 1), {}, "2147483647"),
        ("nd_range", (64, 32), {"cluster": 0}, "is empty"),
        ("nd_range", (32, 1), {"cluster": 32}, "limit is 16"),
        ("nd_range", (64, 32), {"cluster": (1, 2)}, "the cluster size is (1, 2)"),
        ("nd_range", (64, 32), {"work_group_size": 32}, "for range kernels"),
        ("nd_range", (64, 32), {"scratch_bytes": -1}, "scratch_bytes"),
        ("range", (64, 32), {}, "work_group_size="),
        ("range", (2**64,), {}, "2^63"),
        ("range", (64,), {"cluster": 2}, "use an nd_range"),
        ("range", (64,), {"work_group_size": 0}, "1 to 1024"),
        ("range", (64,), {"work_group_size": (64, 64)}, "1 to 1024"),
    ],
)
def test_malformed_launches(kind, sizes, keywords, reason):
    message = refusal(check_launch, counter(kind=kind), *sizes, **keywords)
    assert_says(message, "cannot launch 'count'", reason)


def test_a_single_task_takes_no_sizes():
    kernel = task("int *out", "*out = 1;")
    assert check_launch(kernel).group_count == (1,)
    assert "no sizes" in refusal(check_launch, kernel, 1)


def test_only_kernels_launch(queue):
    assert "program.kernels" in refusal(queue.launch, "saxpy", 64)


def test_an_empty_range_does_nothing_but_check_its_arguments(queue):
    out = np.zeros(4, np.int32)
    run(queue, counter(2), (0, 7), (3, 3), out=out)
    run(queue, counter(2, kind="range"), (4, 0), out=out)
    assert not out.any()
    assert "int32" in refusal(run, queue, counter(2), (0, 7), (3, 3), out=np.zeros(4))


def test_a_required_size_may_be_left_out():
    kernel = counter(2, "[[sycl::reqd_work_group_size(4, 32)]]")
    assert check_launch(kernel, (8, 64)).local_size == (4, 32)


def test_the_cluster_bound():
    kernel = counter(2, "[[intel::max_work_groups_per_mp(4)]]")
    assert check_launch(kernel, (4, 4), (1, 1), cluster=(2, 2)).cluster == (2, 2)
    assert "max_work_groups_per_mp is 4" in refusal(check_launch, kernel, (4, 4), (1, 1), (2, 4))
    assert "the cluster (1, 4) would pass" in refusal(check_launch, kernel, (1, 4), (1, 1), (4, 1))


def test_no_hint_where_reversal_does_not_help():
    assert "CUDA order" not in refusal(check_launch, counter(2), (100, 100), (8, 16))


def test_the_sources_properties_are_the_defaults():
    kernel = kernel_of(PROPERTIES.replace("SCRATCH", "256"))
    assert check_launch(kernel, (2, 64), (1, 32))[3:] == ((1, 2), True, 256)
    given = check_launch(kernel, (2, 64), (1, 32), (2, 1), False, scratch_bytes=8)
    assert given[3:] == ((2, 1), False, 8)


def test_scratch_memory_of_unknown_size_must_be_given():
    kernel = kernel_of("size_t bytes();" + PROPERTIES.replace("SCRATCH", "bytes()"))
    assert "scratch_bytes=" in refusal(check_launch, kernel, (2, 64), (1, 32))


def test_a_root_barrier_needs_a_cooperative_launch(queue):
    kernel = kernel_of("""
        void k(queue q, nd_range<1> r, int *a, int *b) {
          q.parallel_for(r, [=](nd_item<1> it) {
            int i = it.get_global_id(0);
            a[i] = i;
            group_barrier(it.ext_oneapi_get_root_group());
            b[i] = a[255 - i];
          });
        }""")
    for local_size, cooperative in ((64, True), (256, False)):
        a, b = np.zeros((2, 256), np.int32)
        queue.launch(kernel, 256, local_size, args=[a, b], cooperative=cooperative)
        queue.wait()
        assert list(b) == list(range(256))[::-1]
    assert "cooperative=True" in refusal(run, queue, kernel, 256, 64, a=a, b=b)


def test_a_described_device():
    small = {"compute_capability_major": 8, "compute_capability_minor": 9, "name": "Small"}
    small["multiprocessor_count"] = 2
    message = refusal(check_launch, counter(), 13 * 256, 256, cooperative=True, device=small)
    assert "Small holds 12" in message
    unable = {**small, "cooperative_launch": 0}
    assert "does not support" in refusal(check_launch, counter(), 1, 1, None, True, unable)
    assert "sm_75 allows 65536" in refusal(
        check_launch, counter(arch="sm_75"), 1, 1, scratch_bytes=65537
    )
    for device in ({}, "cuda:0", 90):
        with pytest.raises(sycl2ptx.OptionError):
            check_launch(counter(), 1, 1, device=device)


def test_without_ptxas_registers_go_unchecked(monkeypatch):
    def missing():
        raise ToolkitError("ptxas was not found")

    monkeypatch.setattr("sycl2ptx.launching.resources.ptxas_path", missing)
    assert check_launch(hungry(), 1024, 1024).local_size == (1024,)


@pytest.mark.parametrize(
    ("extent", "attributes", "wish", "expected"),
    [
        ((100003, 2), "", None, (128, 2)),
        ((100003, 3), "", None, (64, 3)),
        ((2, 100003), "", None, (1, 256)),
        ((40,), "", None, (64,)),
        ((10**6,), "", 100, (96,)),
        ((10**6,), "", (2, 8, 32), (512,)),
        ((999, 999), "", (2, 8, 32), (16, 32)),
        ((999, 999), "", (64,), (1, 64)),
        ((10**6,), "[[intel::max_work_group_size(1, 1, 100)]]", None, (96,)),
        ((10**6,), "[[intel::max_work_group_size(1, 1, 20)]]", None, (20,)),
        ((4096, 4096), "[[intel::max_work_group_size(1, 8, 8)]]", None, (8, 8)),
        ((10**6,), "[[sycl::reqd_work_group_size(48)]]", 256, (48,)),
        ((10**6,), "[[sycl::work_group_size_hint(128)]]", None, (128,)),
    ],
)
def test_chosen_groups(extent, attributes, wish, expected):
    kernel = counter(len(extent), attributes, "range")
    assert check_launch(kernel, extent, work_group_size=wish).local_size == expected


def test_the_queues_default_gives_way_but_a_launchs_shape_does_not(driver):
    queue = sycl2ptx.Queue("cuda", work_group_size=(4, 32))
    bounded = counter(1, "[[intel::max_work_group_size(1, 1, 64)]]", "range")
    out = np.zeros(4096, np.int32)
    run(queue, counter(kind="range"), 4096, out=out)
    run(queue, bounded, 4096, out=out)
    assert [each.block.x for each in driver.launches] == [128, 64]
    assert "allows 64" in refusal(queue.prepare, bounded, 4096, work_group_size=(4, 32))


@settings(deadline=None)
@given(
    st.lists(st.integers(1, 70) | st.integers(1, 10**10), min_size=1, max_size=3),
    st.integers(32, 1024),
    st.integers(1, 255),
)
def test_any_range_gets_a_group_that_fits(extent, wish, registers):
    kernel = counter(len(extent), kind="range")
    launch = check_launch(kernel, extent, registers=registers, work_group_size=wish)
    work_items = prod(launch.local_size)
    assert work_items % 32 == 0 and work_items <= min(wish, largest_group(registers))
    if max(extent) >= 10**4:
        padded = (-(-n // side) * side for n, side in zip(extent, launch.local_size, strict=True))
        assert prod(padded) < 2.5 * prod(extent)


def test_private_memory_has_a_limit(queue):
    def with_array(length):
        body = f"int a[{length}]; for (int k = 0; k < *x; ++k) a[k] = x[k]; *x = a[x[1]];"
        return targets.kernel("int *x", body)

    sycl2ptx.check_launch(with_array(131072), 1, 1)
    assert "524304 bytes of private memory" in refusal(queue.prepare, with_array(131076), 1, 1)


@pytest.mark.parametrize("accessor", ["0", "shared[*x]"])
@pytest.mark.parametrize("types", ["char[1]", "char[3] double[9] short[1]", "double[1] char[131]"])
def test_static_local_memory_is_counted_as_by_ptxas(types, accessor):
    body = "".join(
        f"{{ auto &a = *ext::oneapi::group_local_memory_for_overwrite<{each}>(it.get_group());"
        "a[l] = 1; it.barrier(); *x += a[*x]; }"
        for each in types.split()
    )
    accessors = "local_accessor<int> shared(4, h);"
    kernel = targets.kernel("int *x", f"{body} *x += {accessor};", accessors=accessors)
    static = kernel.assembly("sm_90").entries["K"].static_shared
    room = 227 * 1024 - static - 16 * (accessor != "0")
    sycl2ptx.check_launch(kernel, 1, 1, scratch_bytes=room)
    message = refusal(sycl2ptx.check_launch, kernel, 1, 1, scratch_bytes=room + 1)
    assert f"({static} static" in message
