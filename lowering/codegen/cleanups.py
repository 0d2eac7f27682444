"""The objects that wait for their destructors."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ...frontend.model import types
from ...frontend.model.types import Array, Class, Type
from ...frontend.source import Token
from . import memory
from .builder import Builder
from .memory import Slot


class _Temporary(NamedTuple):
    slot: Slot
    flag: str  # says whether it was ever built: it may stand in one arm of `?:`


def needs_destructor(type_: Type) -> bool:
    type_ = types.innermost_element(type_)
    return isinstance(type_, Class) and type_.record.destructor is not None


class Cleanups:
    def __init__(self, code: Builder) -> None:
        self._code = code
        self._objects: list[Slot] = []  # of the enclosing blocks
        self._temporaries: list[_Temporary] = []  # of the current full expression

    @property
    def depth(self) -> int:
        return len(self._objects)

    def add_to_block(self, slot: Slot) -> None:
        if needs_destructor(slot.type):
            self._objects.append(slot)

    def add_to_full_expression(self, slot: Slot) -> None:
        if needs_destructor(slot.type):
            flag = self._code.allocate("is_built", "i1", 1, "false")
            self._code.emit(f"store i1 true, ptr {flag}, align 1")
            self._temporaries.append(_Temporary(slot, flag))

    def unwind(self, depth: int, at: Token | None = None) -> None:
        """For a jump out of blocks. Their objects stay listed, for the other ways out."""
        for slot in reversed(self._objects[depth:]):
            self._destroy(slot, at)

    @contextmanager
    def block(self, at: Token) -> Iterator[None]:
        depth = self.depth
        yield
        self.unwind(depth, at)
        del self._objects[depth:]

    @contextmanager
    def inner_full_expression(self) -> Iterator[None]:
        outer, self._temporaries = self._temporaries, []
        yield
        self.end_full_expression()
        self._temporaries = outer

    def end_full_expression(self) -> None:
        code = self._code
        while self._temporaries:
            slot, flag = self._temporaries.pop()
            built, done = code.name("destroy"), code.name("destroyed")
            code.branch(code.compute(f"load i1, ptr {flag}, align 1"), built, done)
            code.start(built)
            code.emit(f"store i1 false, ptr {flag}, align 1")
            self._destroy(slot, None)
            code.start(done)

    def _destroy(self, slot: Slot, at: Token | None) -> None:
        code = self._code
        if isinstance(slot.type, Array):
            memory.for_each_element(
                code, slot, lambda each: self._destroy(each, at), backwards=True
            )
        elif isinstance(slot.type, Class) and slot.type.record.destructor:
            destructor = code.module.name_of(slot.type.record.destructor)
            code.call(destructor, "void", [("ptr", slot.pointer)], at)
