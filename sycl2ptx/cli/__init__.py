"""The `sycl2ptx` command, and in cxx/ `sycl2ptx-cxx`.

This file deals with the process, and `replay` repeats a cached run. For any other, `arguments`
makes a request of the `flags`. `products` compiles one module and `jobs` several; `verdicts` judges
them, and `documents` and `sarif` describe them; `outputs` says where results go and `files` writes
them. `command` joins these.
"""

from __future__ import annotations

import atexit
import gc
import os
import sys
from contextlib import suppress

from ..support.frames import with_room_for_frames
from ..support.garbage import ALLOCATIONS_BETWEEN_COLLECTIONS

TYPE_CHECKING = False  # a cached run would be slowed by the import of `typing`
if TYPE_CHECKING:
    from collections.abc import Callable

_CLOSED_PIPE = 141  # what a shell reports for a program that SIGPIPE ended


def main_and_exit() -> None:
    _exit(main())


def cxx_and_exit() -> None:
    _exit(_guarded(_run_cxx))


def _exit(status: int) -> None:
    """Leaves it to the system to free the compiler, which Python would do object by object."""
    if sys.getprofile() or sys.gettrace():
        sys.exit(status)
    atexit._run_exitfuncs()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):
            stream.flush()
    os._exit(status)


def main() -> int:
    return _guarded(_run)


def _run() -> int:
    from .replay import Run

    if (run := Run(sys.argv[1:])).replay():
        return 0
    _hasten_imports()
    from . import command

    return command.run(sys.argv[1:], run)


def _run_cxx() -> int:
    _hasten_imports()
    from .cxx import command

    return command.run(sys.argv[1:])


def _hasten_imports() -> None:
    """Only a command may do this, since it has the process to itself."""
    from ..support import module_archive, postponed_imports

    module_archive.install()
    postponed_imports.install()


def _guarded(run: Callable[[], int]) -> int:
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        return with_room_for_frames(run)
    except BrokenPipeError:
        # Or Python complains when it flushes at exit.
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, 1)
        os.dup2(nowhere, 2)
        return _CLOSED_PIPE
    except KeyboardInterrupt:
        import signal

        # Dying of the signal tells a calling shell or make to stop too.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
        raise
    finally:
        gc.freeze()  # spares the collections at exit
