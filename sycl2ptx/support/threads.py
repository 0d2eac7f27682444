"""Starts threads with a stack of a chosen size, which Python can set only for the whole process."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable

_lock = threading.Lock()
if sys.platform != "win32":
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def start_thread(run: Callable[[], None], stack_bytes: int) -> threading.Thread:
    """A daemon, so that work which never ends does not keep the process from ending."""
    thread = threading.Thread(target=run, name="sycl2ptx", daemon=True)
    with _lock:
        usual = threading.stack_size(stack_bytes)
        try:
            thread.start()
        finally:
            threading.stack_size(usual)
    return thread
