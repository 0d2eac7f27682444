"""Who runs when on the CPU queue: launches, spinning work-items, and shuffled orders."""

import gc
import multiprocessing
import pickle
import threading
import time

import numpy as np
import pytest
from support.targets import at, failure, interrupt_once_written, kernel, run

from sycl2ptx import OptionError, Queue
from sycl2ptx.runtime.cpu import executor, workers

FLAG = "using Flag = atomic_ref<int, memory_order::relaxed, memory_scope::device>;"
BARRIER = "group_barrier(it.get_group());"


def integers(count):
    return np.zeros(count, np.int32)


def test_launches_from_several_threads_take_turns():
    body = "int seen = *x; float s = 0; for (int j = 0; j < 50000; j++) s = sin(s + seen);"
    slow, x, queue = kernel("int *x", f"{body} x[1] = s; *x = seen + 1;"), integers(2), Queue("cpu")
    prepared = queue.prepare(slow, 1, 1)
    ways = [lambda: queue.launch(slow, 1, 1, args=[x]), lambda: prepared([x]), prepared.bind([x])]
    threads = [threading.Thread(target=lambda go=go: [go() for _ in range(15)]) for go in ways]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert x[0] == 45


def test_code_outlives_the_cache_that_another_thread_filled(monkeypatch):
    """Threads that launch first at the same time each compile the scheduler, and one is kept."""
    looking_up, x = kernel("int *x", "*(int *)((long)x + 4) = 3;"), integers(2)
    workers.scheduler.cache_clear()
    launch = Queue("cpu").prepare(looking_up, 1, 1)
    monkeypatch.setattr(workers, "scheduler", workers.scheduler.__wrapped__)
    executor.scheduler.cache_clear()
    gc.collect()
    launch([x])
    assert x[1] == 3


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_child_does_not_wait_for_a_launch_of_its_parents():
    waiting, queue = kernel("volatile int *x", "x[1] = 1; while (!*x) {}"), Queue("cpu")
    x = integers(2)
    thread = threading.Thread(target=lambda: run(queue, waiting, 1, 1, x=x))
    thread.start()
    while not x[1]:
        time.sleep(0.01)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: run(queue, waiting, 1, 1, x=np.int32([1, 0])), daemon=True
    )
    child.start()
    child.join(60)
    x[0] = 1
    thread.join()
    assert child.exitcode == 0


@pytest.mark.parametrize("options", [{}, {"check": False}, {"seed": 1}])
@pytest.mark.parametrize(
    "waiting",
    [
        "while (!Flag(x[i + 1]).load()) {}",
        "while (!((volatile int *)x)[i + 1]) {}",
        "again: if (!is_set(x + i + 1)) goto again;",
        "for (int one = 0; one != 1;) { one = 2; Flag(x[i + 1]).compare_exchange_weak(one, 2); }",
    ],
)
def test_each_work_item_may_wait_for_the_next(waiting, options):
    prelude = FLAG + "[[gnu::noinline]] bool is_set(int *p) { return Flag(*p).fetch_add(0); }"
    chain, x = kernel("int *x", f"{waiting} Flag(x[i]).store(1);", prelude=prelude), integers(321)
    x[-1] = 1
    run(Queue("cpu", **options), chain, 320, 40, x=x)
    assert x.all()


def test_work_groups_may_build_a_barrier_of_their_own():
    body = f"""for (int round = 1; round < 4; round++) {{
          out[i] += 1; {BARRIER}
          if (l == 0) {{ Flag(*arrived)++; while (Flag(*arrived).load() < 50 * round) {{}} }}
          {BARRIER}
          assert(out[(i + 64) % 3200] >= round);
        }}"""
    out, meeting = integers(3200), kernel("int *out, int *arrived", body, prelude=FLAG)
    run(Queue("cpu"), meeting, 3200, 64, out=out, arrived=integers(1))
    assert (out == 3).all()


def test_a_fault_ends_those_who_wait_for_its_work_item():
    body = "if (i == 99) x[1] = 1;\nelse while (!Flag(*x).load()) {}"
    message = failure(kernel("int *x", body, prelude=FLAG), 100, 10, x=integers(1))
    assert message.startswith(f"{at()}: work-item 99 writes")


@pytest.mark.parametrize(
    ("loop", "check"),
    [("while (x[1] == 0) {}", False), ("for (unsigned n = 9; n >= 0; n--) {}", True)],
)
def test_one_ctrl_c_ends_a_loop_that_never_would(loop, check):
    endless, x = kernel("volatile int *x", f"*x = 1; {loop}"), integers(2)
    queue = Queue("cpu", check=check)
    interrupt_once_written(x)
    with pytest.raises(KeyboardInterrupt):
        run(queue, endless, 64, 2, x=x)
    run(queue, kernel("int *x", "*x = 5;"), 1, 1, x=x)
    assert x[0] == 5


def turns(queue):
    """The work-items in the order that they ran, before a barrier and after it."""
    body = f"out[Flag(n[0])++] = i; {BARRIER} out[350 + Flag(n[1])++] = i;"
    out = integers(700)
    run(queue, kernel("int *out, int *n", body, prelude=FLAG), 350, 70, out=out, n=integers(2))
    return out.reshape(2, 350).tolist()


def test_a_seed_shuffles_repeatably_and_afresh_after_a_barrier():
    queue = Queue(seed=7)
    before, after = turns(queue)
    assert sorted(before) == sorted(after) == list(range(350)) and before != after
    groups = [each // 70 for each in before[::70]]
    assert groups != sorted(groups)
    assert turns(queue) == turns(pickle.loads(pickle.dumps(queue))) == [before, after]
    assert turns(Queue(seed=0))[0] not in (before, sorted(before))


def test_a_seed_shows_a_missing_barrier():
    tile = "local_accessor<int, 1> tile(64, h);"
    racy = kernel(
        "int *out", f"tile[l] = 0; {BARRIER} tile[l] = 1; out[i] = tile[0];", accessors=tile
    )
    plain, shuffled = integers(256), integers(256)
    run(Queue("cpu"), racy, 256, 64, out=plain)
    run(Queue("cpu", seed=1), racy, 256, 64, out=shuffled)
    assert plain.all() and not shuffled.all()


@pytest.mark.parametrize("options", [{"seed": 1.5}, {"seed": True}, {"check": "no"}])
def test_a_wrong_option(options):
    with pytest.raises(OptionError, match=next(iter(options))):
        Queue("cpu", **options)
