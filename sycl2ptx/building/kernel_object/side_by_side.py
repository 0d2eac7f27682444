"""Spreads LLVM's work over the cores. It takes processes, since llvmlite lets one thread in.

The standard library's pools would hang when LLVM ends a worker, or outlive a build that is killed.
Here, whatever a worker fails to deliver is simply done again, so errors are raised as usual.
"""

from __future__ import annotations

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import BinaryIO, TypeVar

from ...cache.results import written_together
from ...support.cores import core_count

Result = TypeVar("Result")

_LEAST_TASKS_EACH = 3
_MOST_PROCESSES = 16
_TICKETS = 256  # each is a byte, and stands for every 256th task


@written_together()
def results_of(tasks: Sequence[Callable[[], Result]]) -> list[Result]:
    results: dict[int, Result] = {}
    # Until LLVM is loaded, everything has come from the cache. Workers then inherit it.
    while len(results) < len(tasks) and "llvmlite.binding" not in sys.modules:
        results[len(results)] = tasks[len(results)]()
    rest = range(len(results), len(tasks))
    processes = min(core_count(), len(rest) // _LEAST_TASKS_EACH, _MOST_PROCESSES)
    if processes > 1 and threading.active_count() == 1:
        results |= _shared(tasks, rest, processes)
    return [results[n] if n in results else task() for n, task in enumerate(tasks)]


def _shared(
    tasks: Sequence[Callable[[], Result]], numbers: range, processes: int
) -> dict[int, Result]:
    with ExitStack() as cleanup:
        tickets, dispenser = os.pipe()
        cleanup.callback(os.close, tickets)
        os.write(dispenser, bytes(range(_TICKETS)))
        os.close(dispenser)
        owner = os.getpid()

        def share() -> Iterator[tuple[int, Result]]:
            while owner in (os.getpid(), os.getppid()) and (ticket := os.read(tickets, 1)):
                yield from ((n, tasks[n]()) for n in numbers[ticket[0] :: _TICKETS])

        replies: list[BinaryIO] = []
        with suppress(OSError):  # fewer workers will do
            while len(replies) < processes - 1:
                replies.append(_start_worker(lambda: dict(share()), cleanup))
        results = dict(share())
        for reply in replies:
            with suppress(EOFError, pickle.UnpicklingError):
                results |= pickle.load(reply)
        return results


def _start_worker(work: Callable[[], object], cleanup: ExitStack) -> BinaryIO:
    """Returns the pipe that its result comes through."""
    reading_end, writing_end = os.pipe()
    reply = cleanup.enter_context(os.fdopen(reading_end, "rb"))
    with os.fdopen(writing_end, "wb") as writer:
        if not (worker := os.fork()):
            try:
                reply.close()
                with written_together():  # before the reply, after which it is ended
                    result = work()
                pickle.dump(result, writer)
                writer.flush()
            finally:
                os._exit(0)
    cleanup.callback(_end, worker)
    return reply


def _end(worker: int) -> None:
    with suppress(ProcessLookupError, ChildProcessError):  # whoever started us ignores SIGCHLD
        os.kill(worker, signal.SIGKILL)
        os.waitpid(worker, 0)
