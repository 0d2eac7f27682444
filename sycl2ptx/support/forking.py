"""Makes it safe to `fork` while another thread compiles, by waiting for a safe moment.

The child has only the forking thread. It would wait forever for a module that another thread was
importing, or for LLVM if another was inside it.
"""

from __future__ import annotations

import _imp
import os
import sys
import time
from _thread import RLock, get_ident

_held: dict[int, list[RLock]] = {}  # by the thread that is forking


def install() -> None:
    if sys.platform != "win32":
        os.register_at_fork(before=_take_locks, after_in_parent=_let_go, after_in_child=_let_go)


def _take_locks() -> None:
    while True:
        locks = _llvm_locks()
        for lock in locks:
            lock.acquire()
        _imp.acquire_lock()  # no import starts while we have this
        _held[get_ident()] = locks
        if not _is_another_thread_importing():
            return
        _let_go()
        time.sleep(0.005)


def _llvm_locks() -> list[RLock]:
    if "llvmlite.binding" not in sys.modules:  # and a fork is no reason to load it
        return []
    from ..nvptx import llvm_runtime

    return [llvm_runtime.lock()]


def _let_go() -> None:
    _imp.release_lock()
    for lock in _held.pop(get_ident()):
        lock.release()


def _is_another_thread_importing() -> bool:
    """Only an import that our own code began counts, since those soon end."""
    for thread, innermost in sys._current_frames().items():
        frame, is_importing = None if thread == get_ident() else innermost, False
        while frame:
            is_importing = is_importing or frame.f_code.co_filename.startswith("<frozen importlib")
            if is_importing and frame.f_globals.get("__name__", "").partition(".")[0] == "sycl2ptx":
                return True
            frame = frame.f_back
    return False
