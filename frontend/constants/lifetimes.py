"""The objects that wait for their destructors during constant evaluation."""

from __future__ import annotations

from collections.abc import Callable

from ..check.objects import special_members
from ..model import types
from ..model.entities import Function
from ..model.types import Array, Class, Type
from ..names import layout
from ..source import Token
from .storage import Address

Mortal = tuple[Address, Type, Token]


class Lifetimes:
    def __init__(self, call: Callable[[Function, Address, Token], None]) -> None:
        self.objects: list[Mortal] = []  # until their blocks end
        self.temporaries: list[Mortal] = []  # until their full expressions end
        self._call = call

    def add(self, address: Address, type_: Type, use: Token, lasts_for_block: bool) -> None:
        if types.is_aggregate(type_) and _has_destructor(layout.complete(type_, use)):
            (self.objects if lasts_for_block else self.temporaries).append((address, type_, use))

    def end(self, waiting: list[Mortal], kept: int) -> None:
        while len(waiting) > kept:
            self._destroy(*waiting.pop())

    def _destroy(self, address: Address, type_: Type, use: Token) -> None:
        if isinstance(type_, Class) and (
            function := special_members.destructor_of(type_.record, use)
        ):
            self._call(function, address, use)
        elif isinstance(type_, Array) and _has_destructor(type_):
            self._destroy_each(address, [type_.element] * type_.length, use)

    def destroy_parts(self, address: Address, type_: Class, use: Token) -> None:
        """After the body of a destructor."""
        if not type_.record.is_union:
            self._destroy_each(address, [p.type or types.INT for p in type_.record.subobjects], use)

    def _destroy_each(self, whole: Address, parts: list[Type], use: Token) -> None:
        cells = whole.cells[whole.position]
        assert isinstance(cells, list)
        for index in reversed(range(len(parts))):
            self._destroy(Address(cells, index), parts[index], use)


def _has_destructor(type_: Type) -> bool:
    return not special_members.is_trivial(type_, special_members.DESTROY)
