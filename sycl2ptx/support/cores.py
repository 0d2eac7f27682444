"""Says how many processes may work at once: one for each core, and under `make -j` as it allows."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from ..nvptx.processes import may_fork


def core_count() -> int:
    """As `os.process_cpu_count` from Python 3.13."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def most_processes() -> int:
    return core_count() if may_fork() else 1


def has_idle_core() -> bool:
    """For a moment's work, which is not worth a job of make's."""
    return core_count() > 1 and _job_server() is None


@contextmanager
def job_slots() -> Iterator[Callable[[], bool]]:
    """Gives a function that asks for one more process. make gets its slots back at the end."""
    if (server := _job_server()) is None:
        yield lambda: True
        return
    with ExitStack() as cleanup:
        pipe = _opened(server)
        if pipe is not None:
            cleanup.callback(os.close, pipe)

        def take() -> bool:
            with suppress(BlockingIOError):
                if pipe is not None and (token := os.read(pipe, 1)):
                    cleanup.callback(os.write, pipe, token)
                    return True
            return False

        yield take


def _job_server() -> str | None:
    named = re.findall(r"--jobserver-(?:auth|fds)=(\S+)", os.environ.get("MAKEFLAGS", ""))
    return named[-1] if named else None


def _opened(server: str) -> int | None:
    """Anew, so that we alone do not block on it. None if make has not passed it on to us."""
    with suppress(OSError, ValueError):
        path = server.removeprefix("fifo:")
        if path == server:
            descriptor = int(server.partition(",")[0])
            if not os.get_inheritable(descriptor):  # the number is now that of a file of our own
                return None
            path = f"/proc/self/fd/{descriptor}"
        if stat.S_ISFIFO(os.stat(path).st_mode):
            return os.open(path, os.O_RDWR | os.O_NONBLOCK)
    return None
