"""Runs LLVM on our own IR: in this process, or for the command in one that is started early.

Loading LLVM takes a sixth of a short run, and another core can do it while the front end works.
On a machine's first run, that core also derives the grammar's tables.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..nvptx.processes import ChildError, Fork

_EMPTY_KERNEL = "define ptx_kernel void @warm_up() {\n  ret void\n}\n"

_loads_early = False
_child: Fork | None = None


@contextmanager
def loading_early() -> Iterator[None]:
    """For a program with one thread that will compile one module to PTX."""
    global _loads_early
    _loads_early = True
    try:
        yield
    finally:
        dismiss()


def dismiss() -> None:
    global _loads_early, _child
    if _child:
        _child.end()
    _loads_early, _child = False, None


def start_early() -> None:
    """Forks the process for LLVM, if that is allowed and LLVM is not loaded yet."""
    global _child
    if _loads_early and not _child and "llvmlite" not in sys.modules:
        with suppress(OSError):
            _child = Fork(_warm_up)


def compile_to_ptx(ir: str, arch: str, level: int, fast_math: bool) -> str:
    if _child and _child.is_waiting:
        try:
            return _child.call(_compile_here, ir, arch, level, fast_math)
        except ChildError as error:
            if error.status < 0:
                raise RuntimeError(f"LLVM was ended by signal {-error.status}") from None
            # The child met an exception, which is raised below with its type and traceback.
    return _compile_here(ir, arch, level, fast_math)


def _compile_here(ir: str, arch: str, level: int, fast_math: bool) -> str:
    from ..nvptx import compiler

    return compiler.compile_to_ptx(ir, arch, level, fast_math)


def _warm_up() -> None:
    from ..frontend.syntax import tables

    tables.load()
    _compile_here(_EMPTY_KERNEL, "sm_90", 3, False)
