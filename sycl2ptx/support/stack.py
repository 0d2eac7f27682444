"""Runs the front end on a thread with a large stack: a sum of 5,000 terms is a tree 5,000 deep.

So how deep code may nest depends neither on the caller's stack nor on its recursion limit. That
limit belongs to the whole process, so it is raised only while the thread runs.
"""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable
from functools import partial, wraps
from typing import ParamSpec, TypeVar

from ..core.diagnostics import Diagnostic
from ..errors import CompileError
from ..frontend import limits
from ..frontend.errors import TOO_DEEP
from ..nvptx import interrupts
from .frames import with_room_for_frames
from .threads import start_thread

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_STACK_BYTES = 1 << 28  # reserved, not touched; Python 3.11 needs up to 1 KB for a frame
_POLL_SECONDS = 0.1  # a wait misses a Ctrl-C that comes just before it

# Calls take turns: they share the recursion limit, and the front end's checked library.
_turn = threading.Lock()
_usual_limit = sys.getrecursionlimit()


def _forget_other_threads() -> None:
    global _turn
    if sys.getrecursionlimit() == limits.STACK_FRAMES:
        sys.setrecursionlimit(_usual_limit)
    _turn = threading.Lock()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_other_threads)


def recursing_deeply(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Gives the function `limits.STACK_FRAMES` frames. Its first argument is the source."""

    @wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        try:
            with _turn:
                return _on_large_stack(partial(function, *arguments, **keywords))
        except RecursionError:
            file = getattr(arguments[0], "name", "sycl2ptx")
            raise CompileError([Diagnostic("error", TOO_DEEP, file)]) from None

    return call


def _on_large_stack(work: Callable[[], Result]) -> Result:
    global _usual_limit
    results: list[Result] = []
    errors: list[BaseException] = []
    (running := threading.Lock()).acquire()

    def run() -> None:
        try:
            results.append(with_room_for_frames(work))
        except RecursionError:
            errors.append(RecursionError())  # so that its frames are freed on this stack
        except BaseException as error:
            errors.append(error)
        finally:
            running.release()

    thread, _usual_limit = None, sys.getrecursionlimit()
    try:
        with interrupts.held_back():
            sys.setrecursionlimit(limits.STACK_FRAMES)
            thread = start_thread(run, _STACK_BYTES)
        while not running.acquire(timeout=_POLL_SECONDS):
            pass
    except BaseException as interrupt:  # Ctrl-C
        if thread and not results and not errors:
            _stop(thread)
        if errors:  # it shows which imports were cut short
            interrupt.__traceback__ = errors.pop().__traceback__
        raise
    finally:
        sys.setrecursionlimit(_usual_limit)
    thread.join()  # or it might still be there to forbid a fork
    if errors:
        raise errors.pop()
    return results[0]


def _stop(thread: threading.Thread) -> None:
    """Raises `KeyboardInterrupt` in the thread, and waits until it has unwound."""
    import ctypes

    identity, error = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(KeyboardInterrupt)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(identity, error)
    thread.join()
