"""`-j`: compiles modules side by side, in the standard library's pool of processes.

That pool would finish its running jobs after Ctrl-C, and outlive a command that is killed. So we
stop the workers ourselves.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from typing import NoReturn

from ..core.diagnostics import Diagnostic
from ..nvptx import interrupts
from .arguments import Request
from .products import Product, produce

_request: Request  # a worker's


class _Stopped(BaseException):
    """Unwinds a worker, which ends its ptxas and removes its temporary files."""


@contextmanager
def products_of(request: Request) -> Iterator[Iterator[Product]]:
    """In the order of the modules, whichever ends first."""
    from ..compiling import front_end  # noqa: F401 - once here, and not in each forked worker

    count = len(request.modules)
    # Only `fork` needs no tracker process, which would complain after Ctrl-C.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    pool = ProcessPoolExecutor(min(request.jobs, count), context, _start, (request,))
    try:
        with interrupts.held_back():  # until the workers ignore them
            results = pool.map(_produce, range(count))
        yield _until_broken(results, request)
    except BaseException:
        for worker in multiprocessing.active_children():
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _until_broken(results: Iterator[Product], request: Request) -> Iterator[Product]:
    message = "a compiling process died; without -j, the file that it died of will show"
    for paths in request.modules:
        lost = Product(None, [Diagnostic("error", message, paths[0])])
        try:
            yield next(results, lost)
        except BrokenProcessPool:
            yield lost


def _start(request: Request) -> None:
    global _request
    _request = request
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command gets it too, and stops us
    threading.Thread(target=_stop_with_the_command, daemon=True).start()


def _stop_with_the_command() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _produce(index: int) -> Product:
    def stop(*_: object) -> NoReturn:
        raise _Stopped

    with suppress(_Stopped):
        signal.signal(signal.SIGTERM, stop)
        try:
            return produce(index, _request)
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os._exit(1)
