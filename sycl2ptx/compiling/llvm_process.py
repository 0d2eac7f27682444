"""Runs LLVM: in this process, or for the command in a second one that starts ahead of the need.

Loading LLVM takes a sixth of a short run, and another core can do it while the front end works.
On a machine's first run, that core also derives the grammar's tables.
"""

from __future__ import annotations

import marshal
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader, BufferedWriter
from typing import Any, NoReturn

from ..core.derived_cache import cached

_SIGKILL = 9
_FAILED = 1

_is_wanted = False
_ahead: _Process | None = None


class _Process:
    """Compiles one module."""

    def __init__(self) -> None:
        question, answer = os.pipe(), os.pipe()
        self._id = os.fork()
        if not self._id:
            os.close(question[1])
            os.close(answer[0])
            _serve(question[0], answer[1])
        os.close(question[0])
        os.close(answer[1])
        self._question: BufferedWriter = open(question[1], "wb")  # noqa: SIM115
        self._answer: BufferedReader = open(answer[0], "rb")  # noqa: SIM115

    def compile(self, arguments: tuple[Any, ...]) -> str | None:
        """None if it is for this process to try, and to see the exception."""
        if self._question.closed:
            return None
        with suppress(BrokenPipeError), self._question:
            self._question.write(marshal.dumps(arguments))
        with suppress(EOFError):
            return str(marshal.loads(self._answer.read()))
        if (status := self._wait()) < 0:
            raise RuntimeError(f"LLVM was ended by signal {-status}")
        return None

    def end(self) -> None:
        if self._id:
            with suppress(ProcessLookupError):
                os.kill(self._id, _SIGKILL)
            self._wait()
        self._question.close()
        self._answer.close()

    def _wait(self) -> int:
        process, self._id = self._id, 0
        try:
            return os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])
        except ChildProcessError:  # whoever started us ignores SIGCHLD
            return _FAILED


@contextmanager
def wanted(is_wanted: bool) -> Iterator[None]:
    """For a program with one thread that will compile one module to PTX."""
    global _is_wanted, _ahead
    _is_wanted = is_wanted
    try:
        yield
    finally:
        if _ahead:
            _ahead.end()
        _is_wanted, _ahead = False, None


def start_if_wanted() -> None:
    global _ahead
    if _is_wanted and not _ahead and "llvmlite" not in sys.modules and _has_idle_core():
        with suppress(OSError):
            _ahead = _Process()


def compile_to_ptx(*arguments: Any) -> str:
    """Takes what `nvptx.compiler.compile_to_ptx` takes, as plain data."""
    return (_ahead and _ahead.compile(arguments)) or _compile_here(*arguments)


def _has_idle_core() -> bool:
    """Without one, a second process only adds work. Linux alone tells."""
    try:
        with open("/proc/loadavg", "rb") as load:
            running = int(load.read().split()[3].partition(b"/")[0])
        return len(os.sched_getaffinity(0)) > 1 and running < (os.cpu_count() or 1)
    except (OSError, IndexError, ValueError):
        return False


def _compile_here(*arguments: Any) -> str:
    from ..nvptx import compiler

    return compiler.compile_to_ptx(*arguments, store=cached)  # type: ignore[misc]


def _serve(question: int, answer: int) -> NoReturn:
    try:
        from ..frontend.syntax import tables

        tables.load()
        _compile_here("define ptx_kernel void @warm_up() {\n  ret void\n}\n", "sm_90")
        with open(question, "rb") as asked, open(answer, "wb") as told:
            told.write(marshal.dumps(_compile_here(*marshal.loads(asked.read()))))
    finally:
        os._exit(_FAILED)  # which is looked at only if there was no answer
