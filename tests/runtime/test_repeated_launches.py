"""A launch that is repeated takes shortcuts, and must do and refuse just what the first would."""

import gc
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import fake_libraries
from support.launch_kernels import (
    counter,
    counter_source,
    fresh_kernel,
    kernel_of,
    local_reverser,
    refusal,
    task,
)

from sycl2ptx import LaunchError, Local, Queue


@pytest.fixture(params=["cupy", "torch"])
def library(request, driver, monkeypatch):
    module = getattr(fake_libraries, request.param)()
    monkeypatch.setitem(sys.modules, request.param, module)
    driver.context_stack.append(0)
    yield module
    driver.context_stack.pop()


def zeros(library, shape=4, dtype=np.int32):
    return library.array(np.zeros(shape, dtype))


@pytest.mark.parametrize("container", [tuple, list, lambda values: {"out": values[0]}])
def test_only_the_first_array_is_exported(driver, library, container):
    queue, outs = Queue(), [zeros(library) for _ in range(3)]
    for out in outs * 2:
        queue.launch(counter(), [4], 4, args=container([out]))
    driver.calls.clear()
    for out in outs * 3:
        queue.launch(counter(), [4], 4, args=container([out]))
    assert driver.calls == ["cuCtxGetCurrent", "cuLaunchKernelEx"] * 9
    queue.wait()
    assert [out.exports for out in outs] == [1, 0, 0]
    assert all((out.array == 5).all() for out in outs)


def test_arrays_unlike_the_first_are_checked(driver, library):
    launch, memory = Queue().prepare(counter(), 4, 4), np.zeros(8, np.int32)
    for array, reason in [
        (zeros(library, dtype=np.float32), "not of float32"),
        (library.array(memory[::2]), "not contiguous"),
        (library.array(memory[:4], ordinal=1), "on cuda:1"),
        (library.array(np.frombuffer(memory, np.int32, 4, offset=2)), "aligned to 4"),
        (5, "not int"),
    ]:
        launch([zeros(library)])
        assert reason in refusal(launch, [array])
    launch({"out": zeros(library)})
    assert "no parameter 'in'" in refusal(launch, {"in": zeros(library)})
    assert "no parameter 'in'" in refusal(launch, {"out": zeros(library), "in": 1})
    assert len(driver.launches) == 6
    launch([memory])
    assert memory[0] == 1


@pytest.mark.parametrize("library", ["torch"], indirect=True)
def test_a_tensor_may_change_in_place(library):
    queue, tensor = Queue(), zeros(library)
    launch, first = queue.prepare(counter(), 4, 4), tensor.array
    launch([tensor]), launch([tensor])
    tensor.array = np.zeros(4, np.int32)
    launch([tensor])
    tensor.requires_grad, tensor.is_leaf = True, False
    assert "gradient" in refusal(launch, [tensor])
    queue.wait()
    assert (first[0], tensor.array[0], tensor._version) == (2, 1, 3)


def test_an_accessor_follows_a_reshaped_array(library):
    kernel = kernel_of("""
        void k(handler &h, buffer<int, 2> &b) {
          accessor out(b, h);
          h.single_task([=] { out[0][0] = 10 * out[0][0] + out.get_range()[1]; });
        }""")
    queue, out = Queue(), zeros(library, (2, 3))
    for shape in [(2, 3), (2, 3), (3, 2), (3, 2), (2, 3)]:
        out.array = out.array.reshape(shape)
        queue.launch(kernel, args=[out])
    queue.wait()
    assert out.array[0, 0] == 33223


SIGNALLING = np.array(0x7F800001, np.uint32).view(np.float32)[()]
VALUES = [0, -1, 255, 256, 2**31, 2**64, 10**400, True, 1.5, 1e6, 1e300, float("nan"), "1", None]
VALUES += [
    np.int64(-1),
    np.int64(2**40),
    np.uint8(7),
    np.float32(0.1),
    SIGNALLING,
    np.float64(1e99),
]


@pytest.mark.parametrize("library", ["cupy"], indirect=True)
@pytest.mark.parametrize("type", ["bool", "unsigned char", "int", "size_t", "half", "float"])
def test_scalars_convert_as_they_do_the_first_time(driver, library, type):
    kernel = task(f"char tag, {type} value, double *out", "out[tag] = value;")
    queue, out = Queue(), zeros(library, dtype=np.float64)

    def outcome(launch, value):
        try:
            launch({"tag": 1, "value": value, "out": out})
        except LaunchError as error:
            return str(error)
        return driver.launches[-1].arguments

    repeated = queue.prepare(kernel)
    for value in VALUES:
        if isinstance(value, int | float | np.number):
            outcome(repeated, value.__class__(1))
        assert outcome(repeated, value) == outcome(queue.prepare(kernel), value)
    driver.pending.clear()


def test_structs_and_constants_are_written_anew(library):
    prelude = "struct Step { short by; union { int wide; char narrow; }; };"
    kernel = task("Step s, int n, int *out", "*out += s.by * s.wide + n;", prelude)
    queue, out = Queue(), zeros(library)
    launch = queue.prepare(kernel.specialize(constants={"n": 1}))
    for step in ({"by": 1, "wide": 5}, {"by": 2, "wide": 1000}, {"by": 3, "narrow": 10}):
        launch({"s": step, "n": 1, "out": out})
    assert out.exports == 1
    assert "specialized for 1" in refusal(launch, {"s": step, "n": 2, "out": out})
    assert "'by'" in refusal(launch, {"s": {"wide": 1}, "n": 1, "out": out})
    queue.wait()
    assert out.array[0] == 2038


def test_pointers_in_a_struct_and_null_pointers(library):
    kernel = task(
        "Pair p, int *c", "++*p.a; if (p.b) ++*p.b; if (c) ++*c;", "struct Pair { int *a, *b; };"
    )
    queue, (a, b, c) = Queue(), [zeros(library) for _ in range(3)]
    for p, third in [((a, None), None), ((a, None), c), ((c, b), c), ((a, b), None)]:
        queue.launch(kernel, args={"p": p, "c": third})
    queue.wait()
    assert [each.array[0] for each in (a, b, c)] == [3, 2, 3]


def test_each_size_of_local_memory(driver, library):
    launch, data = Queue().prepare(local_reverser(), 2, 2), zeros(library, dtype=np.float32)
    for size in (4, 4, 8, 8, 4):
        launch({"data": data, "n": 4, "tile": Local(size)})
    assert [each.dynamic_local_bytes for each in driver.launches] == [16, 16, 32, 32, 16]
    assert data.exports == 2


def test_a_reduction_starts_from_its_identity(driver, library):
    kernel = kernel_of("""
        void k(queue q, range<1> r, int *sum) {
          auto fresh = property::reduction::initialize_to_identity();
          q.parallel_for(r, reduction(sum, plus<>(), fresh), [=](id<1>, auto &s) { s += 1; });
        }""")
    queue, sums = Queue(), [library.array(driver.on_device(np.int32([7]))) for _ in range(2)]
    for total in sums * 2:
        queue.launch(kernel, 5, args=[total])
    queue.wait()
    assert [(each.array[0], each.exports) for each in sums] == [(5, 1), (5, 0)]


def test_the_librarys_current_stream_is_waited_for(driver, library):
    queue, out = Queue(stream=driver.new_stream()), zeros(library)
    launch = queue.prepare(counter(), 4, 4)
    launch([out])
    for library.stream in (driver.new_stream(), 0):
        queue.wait()
        driver.pending[library.stream or 1].append(lambda: out.array.fill(10))
        launch([out])
        queue.wait()
        assert (out.array == 11).all()
    assert out.exports == 1


@pytest.mark.parametrize("way", ["first", "repeated", "bound", "subclass"])
def test_the_librarys_current_stream_waits_for_the_kernel(driver, library, way):
    queue, out = Queue(), zeros(library)
    if way == "subclass":
        out.__class__ = type("Parameter", (type(out),), {})
    launch = queue.prepare(counter(), 4, 4)
    start = launch.bind([out]) if way == "bound" else lambda: launch([out])
    if way != "first":
        start()
        queue.wait()
    library.stream = driver.new_stream()
    driver.pending[library.stream].append(lambda: out.array.fill(10))
    start()
    driver.pending[library.stream].append(lambda: np.multiply(out.array, 2, out=out.array))
    driver.drain(library.stream)
    assert (out.array == 22).all()


@pytest.mark.parametrize("way", ["launch", "prepared", "bound"])
def test_pytorchs_compiler_is_kept_out_of_a_launch(driver, monkeypatch, way):
    monkeypatch.setitem(sys.modules, "torch", torch := fake_libraries.torch())
    queue, out = Queue(), zeros(torch)
    prepared = queue.prepare(counter(), 4, 4)
    prepared([out])
    launches = {
        "launch": lambda: queue.launch(counter(), 4, 4, args=[out]),
        "prepared": lambda: prepared([out]),
        "bound": prepared.bind([out]),
    }
    monkeypatch.setitem(sys.modules, "torch._dynamo", torch)
    fake_libraries.is_tracing = True
    try:
        launches[way]()
    finally:
        fake_libraries.is_tracing = False
    queue.wait()
    assert (out.array == 2).all()


def test_a_captured_launch_asks_for_no_order_with_a_stream_outside_the_graph(driver, library):
    queue = Queue(stream=(ours := driver.new_stream()))
    start = queue.prepare(counter(), 4, 4).bind([zeros(library)])
    driver.capturing.add(ours)
    start()
    driver.capturing.clear()
    assert driver.launches and "cuStreamWaitEvent" not in driver.calls


def test_a_tensor_that_has_moved_or_is_negated_is_refused(driver, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", torch := fake_libraries.torch())
    launch, out = Queue().prepare(counter(), 4, 4), zeros(torch)
    launch([out])
    bound = launch.bind([out])
    kept, out.array = out.array, out.array.copy()
    assert "moved or resized since `bind`" in refusal(bound)
    out.array, out.is_negated = kept, True
    assert "resolve_neg()" in refusal(launch, [out])


def test_arrays_and_kernels_live_until_the_wait_and_no_longer(driver, library):
    queue, kernel, alive = Queue(), fresh_kernel(counter_source()), weakref.WeakSet()
    queue.launch(kernel, 4, 4, args=[zeros(library)])
    queue.wait()
    for _ in range(100):
        alive.add(out := zeros(library))
        queue.launch(kernel, 4, 4, args=[out])
    del out, kernel
    queue.prepare(counter(2), (1, 1), (1, 1))
    assert (len(alive), len(driver.modules)) == (100, 2)
    queue.wait()
    gc.collect()
    queue.prepare(counter(3), (1, 1, 1), (1, 1, 1))
    assert (len(alive), len(driver.modules)) == (0, 2)


def test_a_wait_in_another_thread_frees_no_array_of_this_launch(driver, library):
    queue, out = Queue(), zeros(library)
    launch, is_alive = queue.prepare(counter(), 4, 4), weakref.ref(out)
    launch([out]), launch([out])
    enqueue = driver._cuLaunchKernelEx
    driver._cuLaunchKernelEx = lambda *arguments: queue.wait() or enqueue(*arguments)
    launch([out])
    del out
    assert is_alive() and driver.pending[1]


def test_threads_with_and_without_the_context_share_a_launch(driver, library):
    queue, outs = Queue(), [zeros(library) for _ in range(4)]
    launch = queue.prepare(counter(), 4, 4)

    def work(index):
        driver.context_stack.extend([0] * (index % 2))
        for _ in range(25):
            launch([outs[index]])
        assert driver.context_stack == [0] * (index % 2)
        driver.context_stack.clear()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    queue.wait()
    assert all((out.array == 25).all() for out in outs)


def test_a_failure_is_reported(driver, library):
    queue, out = Queue(), zeros(library)
    launch = queue.prepare(counter(), 4, 4)
    launch([out]), queue.wait(), launch([out])
    driver.failures = {"cuLaunchKernelEx": "LAUNCH_FAILED", "cuStreamSynchronize": "LAUNCH_FAILED"}
    assert "'count': cuLaunchKernelEx failed with CUDA_ERROR_LAUNCH_FAILED" in refusal(
        launch, [out]
    )
    assert "after launching 'count'" in refusal(queue.wait)


def test_sizes_that_only_compare_equal_are_not_taken_for_remembered_ones():
    queue, out, size = Queue("cpu"), np.zeros(8, np.int32), [1]
    queue.launch(counter(), size, 1, args=[out])
    for wrong in ([1.0], [True], [lambda: 1]):
        assert "whole numbers" in refusal(queue.launch, counter(), wrong, 1, args=[out])
    size[0] = 8
    queue.launch(counter(), size, 1, args=[out])
    assert out.tolist() == [2] + [1] * 7


@pytest.mark.parametrize("library", ["cupy"], indirect=True)
def test_records_which_dlpack_cannot_describe(driver, library):
    kernel = task("Cell *c", "c[1].mass += c[0].tag;", "struct Cell { char tag; float mass; };")
    cells = driver.on_device(np.ones(2, np.dtype([("tag", "i1"), ("mass", "f4")], align=True)))
    queue = Queue()
    for _ in range(2):
        queue.launch(kernel, args=[library.array(cells)])
    queue.wait()
    assert cells["mass"].tolist() == [1, 3]


@pytest.mark.parametrize("name", ["cupy", "torch"])
def test_the_real_libraries_on_cuda(name):
    real = pytest.importorskip(name)
    try:
        queue = Queue("cuda")
    except LaunchError as error:
        pytest.skip(str(error))
    where = {"device": "cuda"} if name == "torch" else {}
    outs = [real.zeros(64, dtype=real.int32, **where) for _ in range(2)]
    for out in outs * 50:
        out += 1
        queue.launch(counter(), 64, 32, args=[out])
    queue.wait()
    assert [out.tolist() for out in outs] == [[100] * 64] * 2
