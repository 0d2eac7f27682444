"""How objects are held during constant evaluation, and how they become bytes."""

from __future__ import annotations

import struct
from itertools import groupby
from typing import TypeAlias

from ...core.tuples import NamedTuple
from .. import limits
from ..errors import LimitError, SourceError, unsupported
from ..model import types
from ..model.entities import Field, Function
from ..model.tree import Expression
from ..model.types import Array, Class, Floating, Type
from ..source import Token


class NotConstantError(SourceError):
    pass


class Address(NamedTuple):
    cells: list[Stored]
    position: int
    within: Expression | None = None  # the global, string or lasting temporary that it points into
    offset: int = 0  # in bytes, from the start of that

    def moved(self, cells: list[Stored], position: int, distance: int) -> Address:
        return Address(cells, position, self.within, self.offset + distance)


# None is uninitialised. A class is a list of its bases and fields; a null pointer is 0.
# A function stands for a pointer to it.
Stored: TypeAlias = "int | float | Address | Function | list[Stored] | None"
_FLOAT_FORMATS = {2: "<e", 4: "<f", 8: "<d"}


def refuse_large(type_: Type, token: Token) -> None:
    if type_.size > limits.CONSTANT_BYTES:
        raise LimitError(token, f"a constant is larger than {limits.CONSTANT_BYTES:,} bytes")


def steps_to_fill(type_: Type) -> int:
    """What making or copying an object counts for. An array of numbers is filled at one go."""
    if isinstance(type_, Array):
        each = steps_to_fill(type_.element)
        return 1 + (type_.length * each or type_.length // 8)
    parts = type_.record.subobjects if isinstance(type_, Class) else None
    return 0 if parts is None else 1 + sum([steps_to_fill(p.type or types.INT) or 1 for p in parts])


def blank(type_: Type, token: Token, zero: bool) -> Stored:
    if isinstance(type_, Array):
        if not types.is_aggregate(type_.element):
            return [blank(type_.element, token, zero)] * type_.length
        return [blank(type_.element, token, zero) for _ in range(type_.length)]
    if isinstance(type_, Class):
        record = type_.record
        return [
            blank(part.type or types.INT, token, zero and not (record.is_union and part.index))
            for part in record.subobjects
        ]
    if not zero:
        return None
    return types.zero_of(type_)


def has_value(value: Stored) -> bool:
    return any(map(has_value, value)) if isinstance(value, list) else value is not None


def copied(value: Stored) -> Stored:
    if not isinstance(value, list):
        return value
    return [copied(each) for each in value] if list in map(type, value) else value.copy()


def overwrite(address: Address, value: Stored) -> None:
    """In place, so that pointers into the object stay valid."""
    old = address.cells[address.position]
    if isinstance(old, list) and isinstance(value, list) and list not in map(type, old):
        old[:] = value
    elif isinstance(old, list) and isinstance(value, list):
        for position, each in enumerate(value):
            overwrite(Address(old, position), each)
    else:
        address.cells[address.position] = value


def to_bytes(value: Stored, type_: Type, token: Token) -> bytes:
    if isinstance(value, (Address, Function)):
        raise unsupported(token, "a pointer in such a constant is")
    if isinstance(value, list) and isinstance(type_, Array):
        if types.is_aggregate(type_.element):
            return b"".join([to_bytes(each, type_.element, token) for each in value])
        runs = (list(run) for _, run in groupby(value, id))  # a long table is mostly its filler
        return b"".join([to_bytes(run[0], type_.element, token) * len(run) for run in runs])
    if isinstance(value, list):
        assert isinstance(type_, Class)
        bits = 0
        for part, each in zip(type_.record.subobjects, value, strict=True):
            assert part.type is not None
            number = int.from_bytes(to_bytes(each, part.type, token), "little")
            if part.bit_width is not None:
                number &= (1 << part.bit_width) - 1
            bits |= number << (8 * part.offset + part.bit_offset)
        return bits.to_bytes(type_.size, "little")
    if isinstance(type_, Floating):
        if type_.size not in _FLOAT_FORMATS:
            raise unsupported(token, "'long double' is")
        return struct.pack(_FLOAT_FORMATS[type_.size], 0.0 if value is None else value)
    return (int(value or 0) % (1 << 8 * type_.size)).to_bytes(type_.size, "little")


def from_bytes(data: bytes, type_: Type) -> int | float:
    type_ = types.representation(type_)
    if isinstance(type_, types.Integer):
        return type_.wrap(int.from_bytes(data, "little"))
    number: float = struct.unpack(_FLOAT_FORMATS[type_.size], data)[0]
    return number


def _is_mutable(part: Field) -> bool:
    return part.declaration is not None and "mutable" in part.declaration.specifiers


def has_mutable_part(type_: Type) -> bool:
    type_ = types.innermost_element(type_)
    return isinstance(type_, Class) and any(
        _is_mutable(part) or has_mutable_part(part.type or types.INT)
        for part in type_.record.subobjects
    )


def without_mutable_parts(value: Stored, type_: Type) -> Stored:
    """They may have changed since the constant was made."""
    if not isinstance(value, list) or not has_mutable_part(type_):
        return value
    if isinstance(type_, Array):
        return [without_mutable_parts(each, type_.element) for each in value]
    assert isinstance(type_, Class)
    return [
        None if _is_mutable(part) else without_mutable_parts(each, part.type or types.INT)
        for part, each in zip(type_.record.subobjects, value, strict=True)
    ]
