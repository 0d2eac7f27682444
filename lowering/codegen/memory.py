"""Loads, stores and copies."""

from __future__ import annotations

from collections.abc import Callable

from ...frontend.model import types
from ...frontend.model.entities import Field
from ...frontend.model.types import Array, Class, Type
from ...frontend.records import record
from ...frontend.source import Token
from .builder import Builder, Operand
from .ir_types import is_signed, register_bits, register_type, vector_type


@record
class Slot:
    """A place in memory."""

    pointer: str
    type: Type
    alignment: int
    at: Token | None = None  # set if it was reached through a pointer, so that it could be invalid
    bits: tuple[int, int] | None = None  # a bit-field's first bit and width

    def seen_as(self, type_: Type) -> Slot:
        if type_ is self.type:
            return self
        return Slot(self.pointer, type_, self.alignment, self.at, self.bits)

    @property
    def volatile(self) -> str:
        return " volatile" if self.type.qualifiers & types.VOLATILE else ""

    @property
    def operand(self) -> str:
        return f"ptr {self.pointer}, align {self.alignment}"


def alignment_at(offset: int, of_whole: int) -> int:
    return min(of_whole, offset & -offset or of_whole)


def part(code: Builder, whole: Slot, offset: int, type_: Type) -> Slot:
    alignment = alignment_at(offset, whole.alignment)
    return Slot(code.offset(whole.pointer, offset), type_, alignment, whole.at)


def member(code: Builder, whole: Slot, field: Field, type_: Type) -> Slot:
    slot = part(code, whole, field.offset, type_)
    if field.bit_width is not None:
        slot.bits = field.bit_offset, field.bit_width
    return slot


def for_each_element(
    code: Builder, array: Slot, action: Callable[[Slot], None], backwards: bool = False
) -> None:
    assert isinstance(array.type, Array)
    element, length = array.type.element, array.type.length

    def visit(index: str) -> None:
        if backwards:
            index = code.compute(f"sub i64 {length - 1}, {index}")
        pointer = code.element(array.pointer, element.size, index)
        action(Slot(pointer, element, min(array.alignment, element.alignment)))

    code.count("0", str(length), "1", visit)


def resize(code: Builder, value: str, source: int, target: int, signed: bool) -> str:
    if source == target:
        return value
    extension = "sext" if signed else "zext"
    opcode = "trunc" if target < source else extension
    return code.compute(f"{opcode} i{source} {value} to i{target}")


def _load_as(code: Builder, slot: Slot, type_: str) -> str:
    return code.compute(f"load{slot.volatile} {type_}, {slot.operand}", slot.at)


def _store_as(code: Builder, slot: Slot, type_: str, value: str) -> None:
    code.emit(f"store{slot.volatile} {type_} {value}, {slot.operand}", slot.at)


def load(code: Builder, slot: Slot) -> str:
    if slot.bits:
        return _load_bits(code, slot, *slot.bits)
    if (register := register_type(slot.type)) == "i1":
        return code.compute(f"icmp ne i8 {_load_as(code, slot, 'i8')}, 0")
    return _load_as(code, slot, register)


def store(code: Builder, slot: Slot, value: str) -> None:
    if slot.bits:
        _store_bits(code, slot, *slot.bits, value)
        return
    if (register := register_type(slot.type)) == "i1":
        register, value = "i8", resize(code, value, 1, 8, signed=False)
    _store_as(code, slot, register, value)


def _whole_bytes(bits: int) -> int:
    return (bits + 7) // 8 * 8


def _load_bits(code: Builder, slot: Slot, first: int, width: int) -> str:
    span, signed = _whole_bytes(first + width), is_signed(slot.type)
    stored = _load_as(code, slot, f"i{span}")
    raised = code.compute(f"shl i{span} {stored}, {span - first - width}")
    value = code.compute(f"{'ashr' if signed else 'lshr'} i{span} {raised}, {span - width}")
    return resize(code, value, span, register_bits(slot.type), signed)


def _store_bits(code: Builder, slot: Slot, first: int, width: int, value: str) -> None:
    span = _whole_bytes(first + width)
    mask = ((1 << width) - 1) << first
    other_bits = (1 << span) - 1 - mask
    value = resize(code, value, register_bits(slot.type), span, signed=False)
    moved = code.compute(f"shl i{span} {value}, {first}")
    new = code.compute(f"and i{span} {moved}, u0x{mask:X}")
    stored = _load_as(code, slot, f"i{span}")
    kept = code.compute(f"and i{span} {stored}, u0x{other_bits:X}")
    _store_as(code, slot, f"i{span}", code.compute(f"or i{span} {kept}, {new}"))


def _data_size(type_: Type) -> int:
    """A derived class may keep its own fields in the padding at the end of a base."""
    return type_.record.data_size if isinstance(type_, Class) else type_.size


def copy(code: Builder, target: Slot, source: Slot, size: int | None = None) -> None:
    if size is None and (vector := vector_type(target.type)):
        _store_as(code, target, vector, _load_as(code, source, vector))
        return
    if size is None:
        size = _data_size(target.type)
    if size:
        is_volatile = "true" if target.volatile or source.volatile else "false"
        operands = [_aligned(target), _aligned(source), ("i64", str(size)), ("i1", is_volatile)]
        code.intrinsic("llvm.memcpy.p0.p0.i64", "void", operands, target.at or source.at)


def clear(code: Builder, target: Slot) -> None:
    if size := _data_size(target.type):
        operands = [_aligned(target), ("i8", "0"), ("i64", str(size)), ("i1", "false")]
        code.intrinsic("llvm.memset.p0.i64", "void", operands, target.at)
    _set_null_members(code, target)


def _set_null_members(code: Builder, target: Slot) -> None:
    """A null pointer to a field is the one zero whose bytes are not 0."""
    type_ = target.type
    if not _holds_field_pointer(type_):
        return
    if isinstance(type_, Array):
        for_each_element(code, target, lambda each: _set_null_members(code, each))
    elif isinstance(type_, Class):
        for each in type_.record.subobjects[: 1 if type_.record.is_union else None]:
            _set_null_members(code, member(code, target, each, each.type or types.INT))
    else:
        store(code, target, "-1")


def _holds_field_pointer(type_: Type) -> bool:
    held = types.innermost_element(type_)
    if isinstance(held, Class):
        return any(each.type and _holds_field_pointer(each.type) for each in held.record.subobjects)
    return isinstance(held, types.MemberPointer) and held.null != 0


def _aligned(slot: Slot) -> Operand:
    return f"ptr align {slot.alignment}", slot.pointer
