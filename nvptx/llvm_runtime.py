"""What any use of LLVM in this process has to know of llvmlite."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import llvmlite.binding as llvm

from . import interrupts

_UNROLL_HINT = re.compile(r"llvm\.loop\.unroll\.(?=full|enable|count)")


@cache
def configure() -> None:
    """LLVM has these only for the whole process. They change no result."""
    # For i128, LLVM would call helpers that neither a GPU nor the Python process has.
    llvm.set_option("sycl2ptx", "-expand-fp-convert-bits=64")
    llvm.set_option("sycl2ptx", "-expand-div-rem-bits=64")


@contextmanager
def switched_on(option: str) -> Iterator[None]:
    """Holds the lock that all of llvmlite's callers take, so that no other sees the switch."""
    with llvm.ffi.lib._lock:
        llvm.set_option("sycl2ptx", f"{option}=true")
        try:
            yield
        finally:
            llvm.set_option("sycl2ptx", f"{option}=false")


def run(
    passes: llvm.NewPassManager, code: llvm.ModuleRef | llvm.ValueRef, builder: llvm.PassBuilder
) -> None:
    """Runs them once, and frees them."""
    try:
        passes.run(code, builder)
    finally:
        # llvmlite's own `close` finds the wrong base's `_dispose`, and frees nothing.
        llvm.newpassmanagers.NewPassManager._dispose(passes)
        passes.detach()
    interrupts.let_through()


def without_unroll_hints(ir: str) -> str:
    """The default pipeline prints to stderr of each hint that it could not follow."""
    return _UNROLL_HINT.sub("ignored.unroll.", ir)
