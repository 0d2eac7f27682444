"""What hangs or kills a program elsewhere is a LaunchError on the CPU queue."""

import numpy as np
import pytest
from support.targets import FILE, at, failure, interrupt_once_written, kernel, run

import sycl2ptx


def integers(count):
    return np.zeros(count, np.int32)


def test_returning_before_a_barrier():
    body = "if (it.get_local_id(0) >= 50) return;\ngroup_barrier(it.get_group()); out[i] = 1;"
    assert failure(kernel("int *out", body), 6400, 64, out=integers(6400)) == (
        f"{at(1)}: this barrier is skipped by 14 of the 64 work-items in work-group 0: "
        "work-items 50 to 63 returned"
    )


def test_two_barriers_in_two_branches():
    body = """if (it.get_global_id(0) != 3 || it.get_global_id(1) < 12)
          it.barrier();
        else
          group_barrier(it.get_group());
        out[i] = 1;"""
    assert failure(kernel("int *out", body, 2), (4, 16), (2, 8), out=integers(64)) == (
        f"{at(1)}: this barrier is skipped by 4 of the 16 work-items in work-group (1, 1): "
        f"work-items (3, 12) to (3, 15) went to the work-group barrier at {at(3)}"
    )


def test_a_barrier_inside_a_collective_is_blamed_on_the_users_call():
    prelude = "int total(group<1> g, int v) { return reduce_over_group(g, v, plus<>()); }"
    partial = kernel("int *out", "if (l < 32) out[i] = total(it.get_group(), l);", prelude=prelude)
    message = failure(partial, 64, 64, out=integers(64))
    assert message.startswith(f"{FILE}:3: this barrier is skipped by 32 of the 64")


def test_a_shuffle_that_some_lanes_pass_by():
    body = """if (l % 2) out[i] = shift_group_left(it.get_sub_group(), l);
        group_barrier(it.get_group());"""
    assert failure(kernel("int *out", body), 32, 32, out=integers(32)) == (
        f"{at()}: this sub-group operation is skipped by 16 of the 32 work-items in a sub-group of "
        f"work-group 0: work-items 0, 2, 4, 6, ... went to the work-group barrier at {at(1)}"
    )


@pytest.mark.parametrize(
    ("group", "launch", "whole"),
    [
        ("it.ext_oneapi_get_root_group()", {"cooperative": True}, "the root group"),
        (
            "it.ext_codeplay_cuda_get_cluster_group()",
            {"cluster": (4,)},
            "the cluster of work-group 0",
        ),
    ],
)
def test_a_work_group_that_skips_a_wider_barrier(group, launch, whole):
    skipping = kernel("int *out", f"if (it.get_group(0) != 2) group_barrier({group}); out[i] = 1;")
    assert failure(skipping, 32, 8, out=integers(32), **launch) == (
        f"{at()}: this barrier is skipped by 8 of the 32 work-items in {whole}: "
        "work-items 16 to 23 returned"
    )


def test_a_root_barrier_without_a_cooperative_launch():
    waiting = kernel("int *out", "group_barrier(it.ext_oneapi_get_root_group()); out[i] = 1;")
    assert "cooperative=True" in failure(waiting, 64, 32, out=integers(64))


def test_mapping_a_group_outside_the_cluster():
    body = """auto cluster = it.ext_codeplay_cuda_get_cluster_group();
        out[i] = *cluster.map_cluster_local_pointer(&tile[0], 2);"""
    mapping = kernel("int *out", body, accessors="local_accessor<int, 1> tile(range<1>(1), h);")
    assert failure(mapping, 2, 1, cluster=(2,), out=integers(2)) == (
        f"{at(1)}: work-item 0 asked for the local memory of work-group 2 in a cluster of 2"
    )


@pytest.mark.parametrize("before", ["", "group_barrier(it.get_group());"])
@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("assert(i != 70);", "assertion `i != 70` failed in work-item 70"),
        ("out[i] = 5 / (i - 70);", "work-item 70 divided an integer by zero"),
        ("out[i] = 5ul % (i - 70);", "work-item 70 divided an integer by zero"),
        ("if (i >= 70) __builtin_trap();", "work-item 70 ran into a trap"),
    ],
)
def test_a_failing_work_item(before, statement, message):
    failing = kernel("int *out", f"{before} out[i] = 1;\n{statement}")
    assert failure(failing, 128, 32, out=integers(128)).startswith(f"{at(1)}: {message}")


def test_a_kernel_runs_again_after_a_failure():
    dividing = kernel("int *out, int by", "group_barrier(it.get_group()); out[i] /= by;")
    out = np.int32([-(2**31), 7])
    assert "zero" in failure(dividing, 2, 2, out=out, by=0)
    run(sycl2ptx.Queue("cpu"), dividing, 2, 2, out=out, by=-1)  # overflows, which x86 would trap
    assert list(out) == [-(2**31), -7]


@pytest.mark.parametrize("barrier", ["", "group_barrier(it.get_group());"])
def test_a_private_array_nearly_as_large_as_a_gpu_allows(barrier):
    body = f"""volatile int big[120000];
        for (int n = 0; n < 120000; n += 1024) big[n] = n + i;
        {barrier} out[i] = big[out[i]];"""
    out = np.int32([1024, 2048])
    run(sycl2ptx.Queue("cpu"), kernel("int *out", body), 2, 2, out=out)
    assert list(out) == [1024, 2049]


@pytest.mark.parametrize("barrier", ["", "group_barrier(it.get_group());"])
def test_a_private_array_larger_than_any_memory(barrier):
    body = f"volatile char big[1L << 40]; big[i] = 1; {barrier} out[i] = big[out[i]];"
    assert "private variables" in failure(kernel("int *out", body), 1024, 1024, out=integers(1024))


def test_inline_ptx_is_refused_with_its_place():
    body = 'int lane;\nasm("mov.u32 %0, %%laneid;" : "=r"(lane)); out[i] = lane;'
    assert failure(kernel("int *out", body), 1, 1, out=integers(1)).endswith(
        f"{at(1)}: inline PTX (`asm`) cannot run on the CPU queue"
    )


def test_a_kernel_may_share_its_name_with_a_function_of_libm():
    source = """#include <sycl/sycl.hpp>
        namespace kernels { class cbrt; }
        void run(sycl::queue &q, double *x) {
          q.single_task<kernels::cbrt>([=] { *x = sycl::cbrt(*x); });
        }"""
    x, queue = np.array([8.0]), sycl2ptx.Queue("cpu")
    queue.launch(sycl2ptx.compile(source).kernels["cbrt"], args=[x])
    queue.wait()
    assert x[0] == 2


def test_ctrl_c_stops_a_launch_between_work_groups():
    endless = kernel("int *count", "*(volatile int *)count = 1;", 2)
    count = integers(1)
    interrupt_once_written(count)
    with pytest.raises(KeyboardInterrupt):
        run(sycl2ptx.Queue("cpu"), endless, (65535, 2**30), (1, 1), count=count)
