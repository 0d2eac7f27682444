"""Many launches, many kernels, many threads and other processes."""

import gc
import multiprocessing
import pickle
import signal
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from types import SimpleNamespace

import llvmlite.binding
import numpy as np
import pytest
from support.launch_kernels import counter, counter_source, fresh_kernel, local_reverser, run, task
from support.memory import growth

import sycl2ptx
from sycl2ptx import Local, Queue


def test_launches_on_the_cpu_leave_nothing_behind():
    queue, data = Queue("cpu"), np.zeros(4, np.float32)

    def work():
        for _ in range(150):
            run(queue, counter(), 64, 4, out=np.zeros(64, np.int32))
            run(queue, local_reverser(), 2, 2, data=data, n=4, tile=Local(4))

    objects, size = growth(work)
    assert objects < 100 and size < 10_000


def test_ever_new_sizes_are_not_all_remembered():
    queue, out, sizes = Queue("cpu"), np.zeros(2048, np.int32), iter(range(1, 2048))
    objects, _ = growth(
        lambda: [run(queue, counter(), next(sizes), 1, out=out) for _ in range(128)]
    )
    assert objects < 200


def test_a_dropped_kernel_frees_its_code():
    queue, out = Queue("cpu"), np.zeros(4, np.int32)

    def work():
        for _ in range(4):
            run(queue, counter().with_bounds(counter().bounds), 4, 4, out=out)

    # LLVM's pass builder itself loses up to 55 KB in each run.
    assert growth(work)[1] < 4 * 60_000


@pytest.mark.parametrize("specialize", [False, True, ["n"]])
def test_a_queue_does_not_keep_what_it_has_launched(specialize):
    queue, out = Queue("cpu"), np.zeros(1, np.int32)
    kernel = fresh_kernel("void k(queue q, int n, int *out) { q.single_task([=] { *out = n; }); }")
    queue.launch(kernel, args={"n": 1, "out": out}, specialize=specialize)
    prepared = queue.prepare(kernel, specialize=specialize)
    references = weakref.ref(kernel), weakref.ref(out)
    del kernel
    gc.collect()
    prepared({"n": 2, "out": out})
    assert out[0] == 2
    del prepared, out
    assert [each() for each in references] == [None, None]


def test_threads_launch_specialize_and_tune_one_kernel(queue):
    kernel, start = fresh_kernel(counter_source()), threading.Barrier(4)

    def work(index):
        out, size = np.zeros(64, np.int32), 16 << index % 2
        start.wait()
        for _ in range(10):
            queue.launch(kernel, 64, size, args=[out], specialize=index > 1)
        sycl2ptx.tune(kernel, 64, args=[out], local_sizes=[size], minimums=[None], queue=queue)
        queue.prepare(kernel.specialize(size), 64)([out])
        queue.wait()
        return out

    with ThreadPoolExecutor(4) as pool:
        assert (np.array(list(pool.map(work, range(4)))) == 11).all()


def counted(queue, kernel):
    out = np.zeros(64, np.int32)
    run(queue, kernel, 64, 4, out=out)
    return int(out.sum())


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_fork_while_another_thread_is_in_llvm():
    queue, is_inside = Queue("cpu"), threading.Event()
    assert counted(queue, counter()) == 64  # which leaves an idle thread

    def compile_slowly():
        with llvmlite.binding.ffi.lib._lock:
            is_inside.set()
            time.sleep(0.1)

    threading.Thread(target=compile_slowly).start()
    is_inside.wait()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(counted, (queue, counter())).get(60) == 64


def test_a_queue_is_pickled_as_its_settings(driver):
    copy = pickle.loads(pickle.dumps(Queue("cpu", check=True)))
    with pytest.raises(sycl2ptx.LaunchError, match="of 'out'"):
        run(copy, counter(), 4, 4, out=np.zeros(3, np.int32))
    with pytest.raises(TypeError, match="stream"):
        pickle.dumps(Queue(stream=driver.new_stream()))


def test_a_second_ctrl_c_leaves_a_kernel_that_never_ends_its_arrays():
    kernel = task("int *out", 'ext::oneapi::experimental::printf("stuck"); *out = 1;')
    is_stuck, may_go_on, interrupts = threading.Event(), threading.Event(), []
    args = {"out": np.zeros(1, np.int32)}
    out = weakref.ref(args["out"])
    stuck = SimpleNamespace(write=lambda _: (is_stuck.set(), may_go_on.wait()))

    def interrupt_twice(*_):
        if is_stuck.is_set() and len(interrupts) < 2:
            interrupts.append(None)
            raise KeyboardInterrupt

    usual = signal.signal(signal.SIGALRM, interrupt_twice)
    signal.setitimer(signal.ITIMER_REAL, 0.1, 0.1)
    try:
        with redirect_stdout(stuck):
            Queue("cpu").launch(kernel, args=args)
    except KeyboardInterrupt:
        args.clear()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)
    gc.collect()
    survivor = out()
    may_go_on.set()
    assert len(interrupts) == 2 and survivor is not None
    while not survivor[0]:
        time.sleep(0.01)
