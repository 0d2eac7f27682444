"""Loads, stores and copies."""

from __future__ import annotations

from typing import NamedTuple

from ...frontend.model import types
from ...frontend.model.entities import Field
from ...frontend.model.types import Class, Type
from ...frontend.source import Token
from .builder import Builder
from .ir_types import is_signed, memory_type, register_type, vector_type


class Slot(NamedTuple):
    """A place in memory."""

    pointer: str
    type: Type
    alignment: int
    at: Token | None = None  # set if it was reached through a pointer, so that it could be invalid
    bits: tuple[int, int] | None = None  # a bit-field's first bit and width

    @property
    def volatile(self) -> str:
        return " volatile" if self.type.qualifiers & types.VOLATILE else ""


def part(code: Builder, whole: Slot, offset: int, type_: Type) -> Slot:
    alignment = min(whole.alignment, offset & -offset or whole.alignment)
    return Slot(code.offset(whole.pointer, offset), type_, alignment, whole.at)


def member(code: Builder, whole: Slot, field: Field, type_: Type) -> Slot:
    slot = part(code, whole, field.offset, type_)
    return (
        slot if field.bit_width is None else slot._replace(bits=(field.bit_offset, field.bit_width))
    )


def resize(code: Builder, value: str, source: int, target: int, signed: bool) -> str:
    if source == target:
        return value
    opcode = "trunc" if target < source else "sext" if signed else "zext"
    return code.compute(f"{opcode} i{source} {value} to i{target}")


def _load_as(code: Builder, slot: Slot, type_: str) -> str:
    return code.compute(
        f"load{slot.volatile} {type_}, ptr {slot.pointer}, align {slot.alignment}", slot.at
    )


def _store_as(code: Builder, slot: Slot, type_: str, value: str) -> None:
    code.emit(
        f"store{slot.volatile} {type_} {value}, ptr {slot.pointer}, align {slot.alignment}", slot.at
    )


def load(code: Builder, slot: Slot) -> str:
    register = register_type(slot.type)
    if slot.bits is None:
        value = _load_as(code, slot, memory_type(slot.type))
        return code.compute(f"icmp ne i8 {value}, 0") if register == "i1" else value
    (first, width), signed = slot.bits, is_signed(slot.type)
    span = -(-(first + width) // 8) * 8
    raised = code.compute(f"shl i{span} {_load_as(code, slot, f'i{span}')}, {span - first - width}")
    value = code.compute(f"{'ashr' if signed else 'lshr'} i{span} {raised}, {span - width}")
    return resize(code, value, span, int(register[1:]), signed)


def store(code: Builder, slot: Slot, value: str) -> None:
    register = register_type(slot.type)
    if slot.bits is None:
        value = resize(code, value, 1, 8, False) if register == "i1" else value
        _store_as(code, slot, memory_type(slot.type), value)
        return
    first, width = slot.bits
    span = -(-(first + width) // 8) * 8
    mask = (1 << width) - 1 << first
    moved = code.compute(
        f"shl i{span} {resize(code, value, int(register[1:]), span, False)}, {first}"
    )
    new = code.compute(f"and i{span} {moved}, u0x{mask:X}")
    kept = code.compute(
        f"and i{span} {_load_as(code, slot, f'i{span}')}, u0x{(1 << span) - 1 - mask:X}"
    )
    _store_as(code, slot, f"i{span}", code.compute(f"or i{span} {kept}, {new}"))


def _data_size(type_: Type) -> int:
    """A derived class may keep its own fields in the padding at the end of a base."""
    return type_.record.data_size if isinstance(type_, Class) else type_.size


def copy(code: Builder, target: Slot, source: Slot, size: int | None = None) -> None:
    if size is None and (vector := vector_type(target.type)):
        _store_as(code, target, vector, _load_as(code, source, vector))
    elif size := _data_size(target.type) if size is None else size:
        operands = [(f"ptr align {each.alignment}", each.pointer) for each in (target, source)]
        operands += [
            ("i64", str(size)),
            ("i1", "true" if target.volatile or source.volatile else "false"),
        ]
        code.intrinsic("llvm.memcpy.p0.p0.i64", "void", operands, target.at or source.at)


def clear(code: Builder, target: Slot) -> None:
    if size := _data_size(target.type):
        operands = [
            (f"ptr align {target.alignment}", target.pointer),
            ("i8", "0"),
            ("i64", str(size)),
            ("i1", "false"),
        ]
        code.intrinsic("llvm.memset.p0.i64", "void", operands, target.at)
