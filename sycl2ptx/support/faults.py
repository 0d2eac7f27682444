"""Turns an exception that nobody expected into an `InternalError`.

A stage says what it was working on with `error.add_note("in the kernel 'name'")`.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from ..core.diagnostics import Diagnostic
from ..errors import Error, InternalError
from .version import __version__

_MOST_NAMES = 5
_REQUEST_TO_REPORT = "please report it, with the source and the traceback of: "


@contextmanager
def as_internal_errors(recipe: Callable[[], str], kernels: Iterable[str] = ()) -> Iterator[None]:
    """Reports any unexpected exception of the block as a fault of the compiler.

    `recipe` says what to run to see it again; `kernels` are those that are being compiled.
    """
    try:
        yield
    except (Error, MemoryError, BrokenPipeError):
        raise
    except KeyboardInterrupt as interrupt:
        from .half_imported import forget

        forget(interrupt)
        raise
    except Exception as error:
        if os.environ.get("SYCL2PTX_TRACEBACK"):
            raise
        raise InternalError(_describe(error, recipe(), list(kernels))) from error


def command_recipe() -> str:
    import shlex

    name = "sycl2ptx-cxx" if sys.argv[0].endswith("sycl2ptx-cxx") else "sycl2ptx"
    return shlex.join(["SYCL2PTX_TRACEBACK=1", name, *sys.argv[1:]])


def as_diagnostics(error: Error, file: str) -> list[Diagnostic]:
    """The error as the command prints it, with a command as its recipe and not a Python call."""
    text, request, _ = str(error).partition(_REQUEST_TO_REPORT)
    first, *rest = (text + (request and request + command_recipe())).splitlines()
    return [Diagnostic("error", first, file), *(Diagnostic("note", line, file) for line in rest)]


def _describe(error: Exception, recipe: str, kernels: list[str]) -> str:
    """The first line says what happened, and the last how to see it again."""
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    notes = getattr(error, "__notes__", None) or _naming(kernels)
    python = sys.version.partition(" ")[0]
    return (
        f"{' '.join(['internal compiler error', *notes[:1]])}"
        f" at {os.path.basename(frame.filename)}:{frame.lineno}: {error!r:.300}\n"
        f"this is a fault of sycl2ptx {__version__} (on Python {python}), not of your code\n"
        f"{_REQUEST_TO_REPORT}{recipe}"
    )


def _naming(kernels: list[str]) -> list[str]:
    names = ", ".join(f"'{name}'" for name in kernels[:_MOST_NAMES])
    if len(kernels) > 1:
        return [f"in one of the kernels {names}{', ...' * (len(kernels) > _MOST_NAMES)}"]
    return [f"in the kernel {names}"] if kernels else []
