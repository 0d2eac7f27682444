"""Spreads LLVM's work over the cores. It takes processes, since llvmlite lets one thread in.

The standard library's pools would hang when LLVM ends a worker, or outlive a build that is killed.
Here, whatever a worker fails to deliver is simply done again, so errors are raised as usual.
"""

from __future__ import annotations

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import BinaryIO, TypeVar

from ..cache.results import written_together
from ..core import progress
from ..support.cores import job_slots, most_processes

Result = TypeVar("Result")

_MOST_PROCESSES = 16
_TICKETS = 256  # each is a byte, and stands for every 256th task
_ACTIVITY = "generating code"


@written_together()
def results_of(tasks: Sequence[Callable[[], Result]], least_each: int = 1) -> list[Result]:
    """`least_each` is how many tasks are worth a process."""
    results: dict[int, Result] = {}
    # Until LLVM is loaded, everything has come from the cache. Workers then inherit it.
    while len(results) < len(tasks) and "llvmlite.binding" not in sys.modules:
        results[len(results)] = tasks[len(results)]()
    rest = range(len(results), len(tasks))
    processes = min(most_processes(), len(rest) // least_each, _MOST_PROCESSES)
    if processes > 1:
        results |= _shared(tasks, rest, processes)
    for number in progress.through([n for n in rest if n not in results], _ACTIVITY):
        results[number] = tasks[number]()
    return [results[number] for number in range(len(tasks))]


def _shared(
    tasks: Sequence[Callable[[], Result]], numbers: range, processes: int
) -> dict[int, Result]:
    with job_slots() as take_slot, ExitStack() as cleanup:
        tickets, dispenser = os.pipe()
        cleanup.callback(os.close, tickets)
        os.write(dispenser, bytes(range(count := min(_TICKETS, len(numbers)))))
        os.close(dispenser)
        owner = os.getpid()
        replies: list[BinaryIO] = []

        def share() -> Iterator[tuple[int, Result]]:
            while owner in (os.getpid(), os.getppid()) and (ticket := os.read(tickets, 1)):
                if owner == os.getpid():
                    progress.note(_ACTIVITY, ticket[0], count)
                    add_workers()
                yield from ((n, tasks[n]()) for n in numbers[ticket[0] :: _TICKETS])

        def add_workers() -> None:
            """Again and again, since make has more slots as its other jobs end."""
            with suppress(OSError):  # fewer will do
                while len(replies) < processes - 1 and take_slot():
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
