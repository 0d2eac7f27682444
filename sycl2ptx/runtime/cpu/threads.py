"""Runs the scheduler on threads whose stacks hold what a kernel keeps there."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue

from ...errors import LaunchError
from ...support.threads import start_thread

_MIB = 2**20
_SPARE_STACK = 8 * _MIB  # for spills, libm and printf's way through Python
_HEAD_START_SECONDS = 0.0002
_IDLE_SECONDS = 0.5
_SLICE_SECONDS = 0.1

_Task = tuple[Future[None], Callable[[], None]]

# The inboxes of threads that wait for work, by stack size and by the cores that they inherited.
_idle: dict[tuple[int, frozenset[int]], list[SimpleQueue[_Task]]] = {}
os.register_at_fork(after_in_child=_idle.clear)


def cores() -> frozenset[int]:
    if hasattr(os, "sched_getaffinity"):
        return frozenset(os.sched_getaffinity(0))
    return frozenset(range(os.cpu_count() or 1))


def run_all(jobs: Sequence[Callable[[], None]], stack_bytes: int, stop: Callable[[], None]) -> None:
    """The jobs share one pile of work, so a small pile needs only the first.

    The caller's own thread just waits, which keeps Ctrl-C working. `stop` empties the pile.
    """
    size = (stack_bytes // _MIB + 1) * _MIB + _SPARE_STACK
    futures: list[Future[None]] = []
    try:
        for job in jobs:
            future: Future[None] = Future()
            futures.append(future)
            _submit((future, job), size)
            if job is jobs[0] and len(jobs) > 1:
                with suppress(TimeoutError):
                    return future.result(_HEAD_START_SECONDS)
        for future in futures:
            _wait_for(future)
            future.result()
    except BaseException:
        stop()
        for future in futures:
            if not future.cancel():
                _wait_for(future)  # since it still writes to the caller's arrays
        raise


def _wait_for(future: Future[None]) -> None:
    """In slices: Python sleeps through a Ctrl-C that comes just as it begins to wait."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(_SLICE_SECONDS)


def _submit(task: _Task, size: int) -> None:
    idle = _idle.setdefault((size, cores()), [])
    with suppress(IndexError):
        return idle.pop().put(task)
    inbox: SimpleQueue[_Task] = SimpleQueue()
    inbox.put(task)
    try:
        start_thread(partial(_serve, inbox, idle), size)
    except RuntimeError:
        raise LaunchError(
            f"cannot start a thread with the {size // _MIB:,} MiB of stack that this kernel's "
            "private variables need"
        ) from None


def _serve(inbox: SimpleQueue[_Task], idle: list[SimpleQueue[_Task]]) -> None:
    while True:
        try:
            future, job = inbox.get(timeout=_IDLE_SECONDS)
        except Empty:
            with suppress(ValueError):  # a launch has just taken this thread
                return idle.remove(inbox)
            continue
        error = None
        if is_wanted := future.set_running_or_notify_cancel():
            try:
                job()
            except BaseException as raised:
                error = raised
        del job  # it holds the kernel and its arrays
        idle.append(inbox)
        if error:
            future.set_exception(error)
        elif is_wanted:
            future.set_result(None)
