"""The objects that wait for their destructors."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ...core.tuples import NamedTuple
from ...frontend.model import types
from ...frontend.model.types import Array, Class, Type
from ...frontend.source import Token
from . import memory
from .builder import Builder
from .memory import Slot


class _Object(NamedTuple):
    slot: Slot
    flag: str | None  # says whether a temporary was ever built: it may stand in one arm of `?:`
    exits: dict[str, str]  # by a jump's target, the block that destroys it on the way there


def needs_destructor(type_: Type) -> bool:
    type_ = types.innermost_element(type_)
    return isinstance(type_, Class) and type_.record.destructor is not None


class Cleanups:
    def __init__(self, code: Builder) -> None:
        self._code = code
        self._objects: list[_Object] = []  # of the enclosing blocks
        self._temporaries: list[_Object] = []  # of the current full expression

    @property
    def depth(self) -> int:
        return len(self._objects)

    def add_to_block(self, slot: Slot) -> None:
        if needs_destructor(slot.type):
            self._objects.append(_Object(slot, None, {}))

    def add_temporary(self, slot: Slot, is_extended: bool) -> None:
        """It lives until the end of the full expression, or if `is_extended`, of the block."""
        if needs_destructor(slot.type):
            flag = self._code.allocate("is_built", "i1", 1, "false")
            self._code.emit(f"store i1 true, ptr {flag}, align 1")
            (self._objects if is_extended else self._temporaries).append(_Object(slot, flag, {}))

    def unwind(self, depth: int, at: Token | None = None) -> None:
        for each in reversed(self._objects[depth:]):
            self._end_life(each, at)

    def jump(self, target: str, depth: int, at: Token) -> None:
        """Out of blocks. Jumps to one target share their destructor calls, to keep code linear."""
        code = self._code
        for index in reversed(range(depth, self.depth)):
            leaving = self._objects[index]
            if target in leaving.exits and code.shares_cleanups:
                code.jump(leaving.exits[target])
                return
            leaving.exits[target] = code.name("leave")
            code.start(leaving.exits[target])
            self._end_life(leaving, at)
        code.jump(target)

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
        while self._temporaries:
            self._end_life(self._temporaries.pop(), None)

    def _end_life(self, ending: _Object, at: Token | None) -> None:
        code = self._code
        if ending.flag is None:
            self._destroy(ending.slot, at)
            return
        built, done = code.name("destroy"), code.name("destroyed")
        code.branch(code.compute(f"load i1, ptr {ending.flag}, align 1"), built, done)
        code.start(built)
        code.emit(f"store i1 false, ptr {ending.flag}, align 1")
        self._destroy(ending.slot, at)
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
