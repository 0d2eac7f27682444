"""Gives deep recursion the stack that it needs: a sum of 5,000 terms is a tree 5,000 deep.

Python's recursion limit belongs to the whole process. So it is raised only once work has hit it,
and only while that work is repeated on a thread whose stack is large enough for the new limit.
"""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from typing import ParamSpec, TypeVar

from ..core.diagnostics import Diagnostic
from ..errors import CompileError
from ..frontend import limits
from ..frontend.errors import TOO_DEEP
from .threads import start_thread

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_STACK_BYTES = 1 << 28  # reserved, not touched; Python 3.11 needs up to 1 KB for a frame
_SAFE_ON_MAIN_THREAD = 5000

# While the limit is raised, no other work of ours may trust it.
_turn = threading.Lock()


def _forget_other_threads() -> None:
    global _turn
    _turn = threading.Lock()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_other_threads)


def recursing_deeply(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """The function may run twice for one call."""

    @wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        try:
            return _run(partial(function, *arguments, **keywords))
        except RecursionError:
            file = getattr(arguments[0], "name", "sycl2ptx")
            raise CompileError([Diagnostic("error", TOO_DEEP, file)]) from None

    return call


def _run(work: Callable[[], Result]) -> Result:
    with _turn:
        usual = sys.getrecursionlimit()
        is_main = threading.current_thread() is threading.main_thread()
        if usual <= limits.STACK_FRAMES:
            with suppress(RecursionError):
                return work() if is_main and usual <= _SAFE_ON_MAIN_THREAD else _on_thread(work)
        sys.setrecursionlimit(limits.STACK_FRAMES)
        try:
            return _on_thread(work)
        finally:
            sys.setrecursionlimit(usual)


def _on_thread(work: Callable[[], Result]) -> Result:
    results: list[Result] = []
    errors: list[BaseException] = []
    is_done = threading.Event()

    def run() -> None:
        try:
            results.append(work())
        except RecursionError:
            errors.append(RecursionError())  # so that its frames are freed on this stack
        except BaseException as error:
            errors.append(error)
        finally:
            is_done.set()

    thread = start_thread(run, _STACK_BYTES)
    try:
        is_done.wait()
    except BaseException:  # Ctrl-C
        _interrupt(thread)
        is_done.wait(1)
        raise
    if errors:
        raise errors.pop()
    return results[0]


def _interrupt(thread: threading.Thread) -> None:
    import ctypes

    identity, error = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(KeyboardInterrupt)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(identity, error)
