"""Runs LLVM safely inside this process. All that relies on llvmlite's internals stands here."""

from __future__ import annotations

from _thread import RLock
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache

import llvmlite.binding as llvm

from . import interrupts


@cache
def configure() -> None:
    """LLVM has these only for the whole process. They change no result."""
    # For i128, LLVM would call helpers that neither a GPU nor the Python process has.
    llvm.set_option("sycl2ptx", "-expand-fp-convert-bits=64")
    llvm.set_option("sycl2ptx", "-expand-div-rem-bits=64")


def lock() -> RLock:
    """The one that every call into LLVM holds, whoever makes it."""
    held_by_calls: RLock = llvm.ffi.lib._lock._lock
    return held_by_calls


def switched(option: str, to: bool) -> AbstractContextManager[None]:
    return set_for_now(option, to, usually=not to)


@contextmanager
def set_for_now(option: str, to: int, usually: int) -> Iterator[None]:
    """Changes one of LLVM's options, and holds the lock so that no other caller sees it."""
    with lock():
        llvm.set_option("sycl2ptx", f"{option}={to:d}")
        try:
            yield
        finally:
            llvm.set_option("sycl2ptx", f"{option}={usually:d}")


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


class PassBuilders:
    """Gives the builder for each run of passes.

    llvmlite leaks 1.5 KB with each builder, so one is best kept. But one that has run before must
    not meet an `optnone` function or LLVM's pass timers: it would call back into that finished run.
    """

    def __init__(
        self, machine: llvm.TargetMachine, tuning: llvm.PipelineTuningOptions, keeps_one: bool
    ) -> None:
        self._machine, self._tuning = machine, tuning
        self._kept = llvm.create_pass_builder(machine, tuning) if keeps_one else None

    def next(self) -> llvm.PassBuilder:
        if self._kept is not None:
            return self._kept
        return llvm.create_pass_builder(self._machine, self._tuning)
