"""The CUDA queue's calls, streams, lifetimes and failures, on the fake driver."""

import gc
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest
from support import targets
from support.launch_kernels import (
    assert_says,
    counter,
    counter_source,
    fresh_kernel,
    local_reverser,
    refusal,
    run,
    task,
)

import sycl2ptx
from sycl2ptx import Local, Queue

fake_driver = pytest.importorskip("support.fake_driver")
CudaInterfaceArray, DlpackArray = fake_driver.CudaInterfaceArray, fake_driver.DlpackArray


def zeros(driver, count=4, ordinal=0):
    return driver.on_device(np.zeros(count, np.int32), ordinal)


def test_the_default_queue_is_the_first_gpu(driver):
    assert (Queue().device, Queue("cpu").device, Queue(check=True).device) == (
        "cuda:0",
        "cpu",
        "cpu",
    )
    assert "the driver sees 1" in refusal(Queue, "cuda:1")


@pytest.mark.parametrize("lack", ["bindings", "driver", "device", "recent device"])
def test_without_a_usable_gpu(driver, monkeypatch, lack):
    def no_library(flags):
        raise RuntimeError("libcuda.so.1 was not found\nin any of these places")

    if lack == "bindings":
        monkeypatch.setitem(sys.modules, "cuda.bindings.driver", None)
    elif lack == "driver":
        driver.cuInit = no_library
    elif lack == "device":
        driver.gpus = []
    else:
        driver.gpus[0]["compute_capability_major"] = 7
    reasons = {"bindings": "cuda-bindings", "driver": "no NVIDIA driver", "device": "NO_DEVICE"}
    message = refusal(Queue, "cuda")
    assert reasons.get(lack, "starts at sm_75") in message and "\n" not in message
    assert Queue().device == "cpu"


@pytest.mark.parametrize(
    ("device", "keywords"),
    [
        ("gpu", {}),
        ("cuda:-1", {}),
        ("cuda", {"check": True}),
        ("cpu", {"stream": 1}),
        ("cuda", {"stream": "default"}),
        ("cuda", {"stream": 2}),
        ("cuda", {"stream": SimpleNamespace(__cuda_stream__=lambda: (1, 0))}),
    ],
)
def test_queues_that_make_no_sense(device, keywords):
    with pytest.raises(sycl2ptx.OptionError):
        Queue(device, **keywords)


def test_a_kernel_is_loaded_once_on_each_device_for_its_architecture(driver):
    newer = {"compute_capability_major": 13, "compute_capability_minor": 0}
    driver.gpus.append({**driver.gpus[0], **newer})
    for device in ("cuda:0", "cuda:1", "cuda:0", "cuda:1"):
        run(Queue(device), counter(arch="sm_75"), 4, 4, out=np.zeros(4, np.int32))
    first, second = driver.modules.values()
    assert ".target sm_90" in first.ptx and ".target sm_121" in second.ptx
    assert driver.calls.count("cuDevicePrimaryCtxRetain") == 2


def test_an_architectures_suffix_and_options_for_ptxas_are_kept(driver):
    Queue().prepare(counter(arch="sm_90a", ptxas_options=("--maxrregcount=24",)), 4, 4)
    (module,) = driver.modules.values()
    assert ".target sm_90a" in module.ptx and module.image.startswith(b"\x7fELF")


def test_another_librarys_current_device_is_left_alone(driver):
    driver.gpus *= 2
    driver.context_stack.append(1)
    out = np.zeros(4, np.int32)
    run(Queue("cuda:0"), counter(), 4, 4, out=out)
    assert out.all() and driver.context_stack.pop() == 1


def test_only_what_may_be_written_is_copied_back(driver):
    kernel = task("const int *in, int *out", "*out = *in;")
    run(Queue(), kernel, **{"in": np.ones(1, np.int32), "out": np.zeros(1, np.int32)})
    assert [name for name in driver.calls if "Memcpy" in name] == [
        *["cuMemcpyHtoDAsync"] * 2,
        "cuMemcpyDtoHAsync",
    ]
    assert not driver.allocations


@pytest.mark.parametrize("optimization", [0, 3])
@pytest.mark.parametrize(
    "store",
    [
        "cells->hits = 7;",
        "const_cast<int &>(cells->value) = 7;",
        "*(int *)((size_t)cells + 4 * flags[0]) = 7;",
        "(flags[0] ? cells : (const Cell *)flags)->hits = 7;",
        "const Cell *both[] = {nullptr, cells}; both[flags[0]]->hits = 7;",
        "hit(cells);",
        "atomic_ref<int, memory_order::relaxed, memory_scope::device>(cells->hits) += 7;",
        "pair.cells[flags[0]]->hits = 7;",
        "pair.cells[1]->hits = 7 + pair.cells[0]->value;",
    ],
)
def test_a_store_past_const_is_kept(queue, store, optimization):
    prelude = """struct Cell { int value; mutable int hits; };
        struct Pair { const Cell *cells[2]; };
        [[gnu::noinline]] void hit(const Cell *cell) { cell->hits = 7; }"""
    parameters = "const Cell *cells, Pair pair, const int *flags"
    kernel = targets.kernel(parameters, store, prelude=prelude, optimization=optimization)
    cells, flags = np.zeros((1, 2), np.int32), np.ones(2, np.int32)
    given = {"cells": cells, "pair": {"cells": [cells.copy(), cells]}, "flags": flags}
    targets.run(queue, kernel, 1, 1, **{each.name: given[each.name] for each in kernel.parameters})
    assert cells.sum() == 7


def test_a_read_only_accessor_is_not_copied_back(driver):
    parameters = "accessor<int, 2, access_mode::read> from, accessor<int, 2> to"
    kernel = targets.kernel(parameters, "to[i][l] = from[l][i];")
    arrays = {name: np.ones((1, 1), np.int32) for name in ("from", "to")}
    targets.run(Queue(), kernel, 1, 1, **arrays)
    assert driver.calls.count("cuMemcpyDtoHAsync") == 1


def test_a_bound_launch_has_a_dlpack_producer_order_its_work_each_time(driver):
    out = DlpackArray(zeros(driver))
    start = Queue().prepare(counter(), 4, 4).bind([out])
    start()
    start()
    assert out.streams == [1, 1, 1]


def test_a_dlpack_producer_that_names_its_stream_waits_for_the_kernel(driver):
    queue, out, theirs = Queue(), DlpackArray(zeros(driver)), driver.new_stream()
    out.__cuda_array_interface__ = {"stream": theirs}
    queue.launch(counter(), 4, 4, args=[out])
    driver.drain(theirs)
    assert out.array.all()


def streaming(size):
    return targets.kernel("int unused", "out << endl;", accessors=f"stream out({size}, 80, h);")


def test_the_drivers_buffer_grows_to_hold_what_a_kernel_prints(driver):
    queue = Queue()
    queue.prepare(counter(), 4, 4)
    assert driver.printf_bytes == 1 << 20
    queue.prepare(streaming(1024), 1, 1)
    assert driver.printf_bytes == 64 << 20
    targets.run(queue, streaming(100 << 20), 1, 1)
    assert driver.printf_bytes == 100 << 20
    assert "before any kernel that prints" in refusal(queue.prepare, streaming(200 << 20), 1, 1)


@pytest.mark.parametrize("wrap", [CudaInterfaceArray, DlpackArray])
def test_gpu_arrays_are_not_copied_and_not_waited_for(driver, wrap):
    queue, out = Queue(), zeros(driver, 6)
    queue.launch(counter(), 4, 4, args=[wrap(out[2:])])
    assert not out.any() and "cuMemAlloc" not in driver.calls
    queue.wait()
    assert list(out) == [0, 0, 1, 1, 1, 1]
    assert "on a GPU" in refusal(run, Queue("cpu"), counter(), 4, 4, out=wrap(out))
    assert "not contiguous" in refusal(run, queue, counter(), 3, 3, out=wrap(out[::2]))
    assert "not of float32" in refusal(run, queue, counter(), 4, 4, out=wrap(out.view("f4")))
    out.flags.writeable = False
    assert "argument 'out'" in refusal(run, queue, counter(), 4, 4, out=wrap(out))


def test_a_bound_launch_costs_two_driver_calls(driver):
    queue, out = Queue(), zeros(driver)
    step = queue.prepare(counter(), 4, 4).bind([CudaInterfaceArray(out)])
    driver.context_stack.append(0)
    driver.calls.clear()
    for _ in range(100):
        step()
    assert driver.calls == ["cuCtxGetCurrent", "cuLaunchKernelEx"] * 100
    driver.context_stack.pop()
    queue.wait()
    assert (out == 100).all()


@pytest.mark.parametrize(
    "spell",
    [
        int,
        fake_driver.real.CUstream,
        lambda handle: SimpleNamespace(cuda_stream=handle),
        lambda handle: SimpleNamespace(ptr=handle),
        lambda handle: SimpleNamespace(__cuda_stream__=lambda: (0, handle)),
    ],
    ids=["handle", "CUstream", "pytorch", "cupy", "protocol"],
)
def test_dlpack_is_told_our_stream_and_never_0(driver, spell):
    own = driver.new_stream()
    for handle, expected in ((own, own), (0, 1)):
        array = DlpackArray(zeros(driver))
        run(Queue(stream=spell(handle)), counter(), 4, 4, out=array)
        assert (array.streams, driver.launches[-1].stream) == ([expected], expected)


@pytest.mark.parametrize("is_old", [False, True])
def test_dlpack_on_the_host(queue, is_old):
    array = DlpackArray(np.zeros(4, np.int32), device=(1, 0), is_old=is_old)
    references = sys.getrefcount(array.array)
    run(queue, counter(), 4, 4, out=array)
    assert array.array.all() and array.streams == [None]
    after = sys.getrefcount(array.array)
    assert after == references, "the deleter runs once"


def test_the_cuda_interfaces_stream_is_waited_for_and_held_back(driver):
    queue, theirs, out = Queue(), driver.new_stream(), zeros(driver)
    driver.pending[theirs].append(lambda: out.fill(10))
    queue.launch(counter(), 4, 4, args=[CudaInterfaceArray(out, stream=theirs)])
    driver.pending[theirs].append(lambda: np.multiply(out, 2, out=out))
    driver.drain(theirs)
    assert (out == 22).all()


def test_our_own_stream_needs_no_event(driver):
    run(Queue(), counter(), 4, 4, out=CudaInterfaceArray(zeros(driver), stream=1))
    assert "cuEventRecord" not in driver.calls


def test_foreign_arrays_and_streams_are_refused(driver):
    driver.gpus *= 2
    for array, reason in [
        (CudaInterfaceArray(zeros(driver, ordinal=1)), "on cuda:1, not on cuda:0"),
        (DlpackArray(zeros(driver, ordinal=1), device=(2, 1)), "on cuda:1, not on cuda:0"),
        (DlpackArray(zeros(driver), device=(10, 0)), "another kind of device"),
        (CudaInterfaceArray(np.zeros(4, np.int32)), "does not know"),
        (CudaInterfaceArray(zeros(driver), stream=0), "stream 0"),
        (CudaInterfaceArray(zeros(driver), mask=object()), "masked"),
        (CudaInterfaceArray(zeros(driver), data=None), "malformed"),
    ]:
        assert reason in refusal(run, Queue(), counter(), 4, 4, out=array)
    assert not driver.launches
    assert "primary context of cuda:0" in refusal(Queue, stream=driver.new_stream(ordinal=1))


def test_arrays_and_kernels_outlive_the_work(driver):
    queue, out = Queue(), zeros(driver)
    array = CudaInterfaceArray(out)
    is_alive = weakref.ref(array)
    queue.launch(fresh_kernel(counter_source()), 4, 4, args=[array])
    del array
    gc.collect()
    queue.prepare(counter(2), (1, 1), (1, 1))
    assert is_alive() and len(driver.modules) == 2
    queue.wait()
    gc.collect()
    queue.prepare(counter(3), (1, 1, 1), (1, 1, 1))
    assert out.all() and not is_alive() and len(driver.modules) == 2


def test_a_loop_that_never_waits_lets_go_of_finished_work(driver):
    launch, out, alive = Queue().prepare(counter(), 4, 4), zeros(driver), weakref.WeakSet()
    for index in range(400):
        alive.add(array := CudaInterfaceArray(out))
        launch([array])
        if index == 199:
            assert len(alive) == 200
        if index >= 199:
            driver.drain(1)
    assert len(alive) <= 128 and len(driver.events) <= 5


def test_a_dropped_queue_finishes_its_work(driver):
    out = zeros(driver)
    Queue().launch(counter(), 4, 4, args=[CudaInterfaceArray(out, stream=driver.new_stream())])
    gc.collect()
    assert out.all() and not driver.events


def test_threads_share_a_prepared_launch(driver):
    queue, outs = Queue(), [zeros(driver) for _ in range(4)]
    launch = queue.prepare(counter(), 4, 4)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda out: launch([CudaInterfaceArray(out)]), outs * 25))
    queue.wait()
    assert (np.array(outs) == 25).all()


def test_cluster_and_cooperative_go_in_one_call(driver):
    out = np.zeros((4, 96), np.int32)
    Queue().launch(counter(2), out.shape, (1, 32), args=[out], cluster=(4, 3), cooperative=True)
    (launch,) = driver.launches
    assert (launch.cluster, launch.cooperative) == ((3, 4, 1), True) and out.all()


def test_a_cluster_that_this_chip_cannot_hold(driver):
    driver.clusters_that_fit = 0
    assert "cannot hold one cluster (16)" in refusal(Queue().prepare, counter(), 16, 1, cluster=16)


def test_opting_in_happens_when_needed_and_is_never_undone(driver):
    launch, data = Queue().prepare(local_reverser(), 1, 1), np.zeros(1, np.float32)
    for floats, opt_ins in ((12288, 0), (30000, 1), (20000, 1), (30000, 1)):
        launch({"data": data, "n": 1, "tile": Local(floats)})
        assert driver.calls.count("cuFuncSetAttribute") == opt_ins


@pytest.mark.parametrize(
    ("function", "code"),
    [
        ("cuModuleLoadDataEx", "INVALID_PTX"),
        ("cuMemAlloc", "OUT_OF_MEMORY"),
        ("cuMemcpyHtoDAsync", "INVALID_VALUE"),
        ("cuLaunchKernelEx", "LAUNCH_OUT_OF_RESOURCES"),
        ("cuMemcpyDtoHAsync", "INVALID_VALUE"),
    ],
)
def test_a_failed_call_is_named_and_leaks_nothing(driver, function, code):
    queue, out = Queue(), np.zeros(4, np.int32)
    driver.failures[function] = code
    message = refusal(run, queue, counter(), 4, 4, out=out)
    assert_says(message, "cannot launch 'count'", function, f"CUDA_ERROR_{code}")
    assert not driver.allocations and not out.any()
    driver.failures.clear()
    run(queue, counter(), 4, 4, out=out)
    assert (out == 1).all()


def test_a_fault_names_the_kernels_since_the_last_wait(driver):
    queue, out = Queue(), CudaInterfaceArray(zeros(driver))
    run(queue, task("int *out", "*out = 1;"), out=out)
    queue.launch(counter(), 4, 4, args=[out])
    driver.failures["cuStreamSynchronize"] = "ILLEGAL_ADDRESS"
    assert_says(refusal(queue.wait), "after launching 'count':", "illegal address", "check=True")


def test_producers_export_with_the_queues_device_current(driver):
    class Array(DlpackArray):
        def __dlpack__(self, **keywords):
            assert driver.context_stack[-1] == 1
            return super().__dlpack__(**keywords)

    driver.gpus *= 2
    queue, out = Queue("cuda:1"), Array(zeros(driver, ordinal=1), device=(2, 1))
    run(queue, counter(), 4, 4, out=out)
    queue.prepare(counter(), 4, 4).bind([out])
    sycl2ptx.tune(counter(), 4, args=[out], local_sizes=[4], minimums=[None], queue=queue)
    assert len(out.streams) == 3


def test_no_event_is_asked_after_while_a_graph_is_captured(driver):
    stream, out = driver.new_stream(), zeros(driver)
    launch = Queue(stream=stream).prepare(counter(), 4, 4)
    driver.capturing.add(stream)
    for _ in range(70):
        launch([CudaInterfaceArray(out)])
    del launch
    gc.collect()
    assert len(driver.launches) == 70 and "cuEventRecord" not in driver.calls


def test_a_loop_that_never_waits_holds_only_so_many_bytes(driver):
    launch, alive = Queue().prepare(counter(), 4, 4), weakref.WeakSet()
    for _ in range(20):
        alive.add(array := CudaInterfaceArray(zeros(driver), shape=(2**27,), strides=None))
        launch([array])
        assert len(alive) <= 4


def test_a_familys_suffix_is_kept_on_its_later_members(driver):
    driver.gpus[0].update(compute_capability_major=10, compute_capability_minor=3)
    Queue().prepare(counter(arch="sm_100f"), 4, 4)
    (module,) = driver.modules.values()
    assert ".target sm_100f" in module.ptx


def test_a_module_without_its_function_is_unloaded(driver):
    driver.failures["cuModuleGetFunction"] = "NOT_FOUND"
    assert "NOT_FOUND" in refusal(Queue().prepare, counter(), 4, 4) and not driver.modules
