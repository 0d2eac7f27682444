"""The `sycl2ptx` command.

`habits` respells other compilers' flags, `arguments` and `bound_flags` read ours, `products`
compiles one module, `documents` describes several, `outputs` writes the results, and `command`
joins them. This file deals with the process.
"""

from __future__ import annotations

import gc
import os
import sys

_CLOSED_PIPE = 141  # what a shell reports for a program that SIGPIPE ended
_ALLOCATIONS_BETWEEN_COLLECTIONS = 1_000_000


def main() -> int:
    # A compile makes many objects and little garbage: looking for cycles only takes time.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        from .command import run

        return run(sys.argv[1:])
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
