"""Holds Ctrl-C back during steps that it must not cut short.

llvmlite's are such steps: it could be left holding a lock, or free a module twice.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` spends 1 ms on making enumerations
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

_waiting: list[Callable[[], object]] = []  # calls of the program's own handler


@contextmanager
def held_back() -> Iterator[None]:
    """Until the end of the block, or until `let_through`."""
    usual = _signal.getsignal(_signal.SIGINT)
    if not callable(usual) or not _gets_signals():
        yield
        return
    try:
        _signal.signal(_signal.SIGINT, lambda *given: _waiting.append(partial(usual, *given)))
        yield
    finally:
        _signal.signal(_signal.SIGINT, usual)
        let_through()


def let_through() -> None:
    """For a place between two long steps, where an exception does no harm."""
    if _waiting and _gets_signals():
        handle = _waiting.pop()
        _waiting.clear()
        handle()


def _gets_signals() -> bool:
    return threading.current_thread() is threading.main_thread()
