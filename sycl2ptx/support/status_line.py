"""Shows on a terminal what a long compile is doing.

A timer's signal draws the line. A thread, as progress bars use, would forbid forking workers.
"""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..core import progress

QUIET_SECONDS = 2.0
_REDRAW_SECONDS = 0.25
_ERASE = "\r\x1b[K"


@contextmanager
def showing_progress(command: str) -> Iterator[None]:
    """For the main thread. Nothing else may write to the terminal meanwhile."""
    if not os.isatty(2) or os.environ.get("TERM") == "dumb" or sys.platform == "win32":
        yield
        return
    import signal

    start, is_shown = time.monotonic(), False

    def draw(*_: object) -> None:
        nonlocal is_shown
        is_shown = True
        _write(f"{_ERASE}{command}: {progress.described()} ({time.monotonic() - start:.0f} s)")

    usual = signal.signal(signal.SIGALRM, draw)
    signal.setitimer(signal.ITIMER_REAL, QUIET_SECONDS, _REDRAW_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)
        if is_shown:
            _write(_ERASE)


def _write(text: str) -> None:
    with suppress(OSError):  # the terminal has gone
        os.write(2, text.encode())
