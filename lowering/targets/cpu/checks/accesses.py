"""What an instruction does with memory. One that we do not know is an error."""

from __future__ import annotations

import re
from typing import NamedTuple

from .printed import VALUE, UncheckableError, pointer_operands

_TYPE = r"[<\[]\d+ x \w+[>\]]|\w+"
_LOAD_OR_STORE = re.compile(
    rf"(load|store) (?:volatile )?({_TYPE})(.*), ptr ({VALUE}), align (\d+)(?:, !.*)?"
)
_CALL = re.compile(r"(?:tail )?call (?:[a-z]+ )*?(\w+|\{.*?\}|<.*?>) @([-\w.$]+)\((.*)\)[^()]*")
_ALIGNED_POINTER = rf"ptr (?:align (\d+) )?({VALUE})"
_COPY = re.compile(rf"{_ALIGNED_POINTER}, {_ALIGNED_POINTER}, i64 ({VALUE}), i1 \w+")
_FILL = re.compile(rf"{_ALIGNED_POINTER}, i8 {VALUE}, i64 ({VALUE}), i1 \w+")
_FLOAT_BITS = {"half": 16, "float": 32, "double": 64, "ptr": 64}

# These touch no memory, and a pointer that they use goes nowhere that we cannot follow.
_HARMLESS = frozenset(
    """add sub mul sdiv udiv srem urem shl lshr ashr and or xor fneg fadd fsub fmul fdiv frem
    trunc zext sext fptrunc fpext fptosi fptoui sitofp uitofp bitcast inttoptr icmp fcmp
    extractelement shufflevector extractvalue alloca getelementptr phi select br switch
    unreachable ]""".split()  # noqa: SIM905
)
_HANDING_ON = frozenset(("ret", "ptrtoint", "insertelement", "insertvalue", "freeze"))
_SWITCH_CASE = re.compile(r"i\d+ \S+, label \S+")
# They check their own pointers when they run.
_SEARCHING = ("sycl.printf", "sycl.cluster_map")
_NOT_DEREFERENCING = ("user.", "sycl.gpu_only.", "sycl.assert_fail", *_SEARCHING)
_WRITING_AN_INT = ("frexp", "remquo")


class Access(NamedTuple):
    pointer: str
    size: str
    alignment: str
    writes: bool


class Effects(NamedTuple):
    accesses: tuple[Access, ...] = ()
    handed_on: tuple[str, ...] = ()  # pointers that may turn up anywhere later
    site: str | None = None  # a call's own
    searches: bool = False  # it looks a pointer up by its address
    # A reduction of one byte swaps two, and writes the other back as it was.
    swapped_pair: tuple[str, str] | None = None


def effects_of(instruction: str) -> Effects:
    """`instruction` is without its result."""
    opcode = instruction.partition(" ")[0].rstrip(",")
    if opcode in _HARMLESS or _SWITCH_CASE.fullmatch(instruction):
        return Effects()
    if opcode in _HANDING_ON:
        return Effects(handed_on=tuple(pointer_operands(instruction)))
    if plain := _LOAD_OR_STORE.fullmatch(instruction):
        _, type, value, pointer, alignment = plain.groups()
        access = Access(pointer, str(_size_of(type)), alignment, opcode == "store")
        return Effects((access,), (value.strip(),) if value and type == "ptr" else ())
    if call := _CALL.fullmatch(instruction):
        return _of_call(*call.groups())
    raise UncheckableError(instruction)


def _of_call(result: str, name: str, operands: str) -> Effects:
    if name.startswith(("llvm.memcpy.", "llvm.memmove.")) and (copy := _COPY.fullmatch(operands)):
        target_alignment, target, source_alignment, source, size = copy.groups()
        read = Access(source, size, source_alignment or "1", False)
        return Effects((read, Access(target, size, target_alignment or "1", True)))
    if name.startswith("llvm.memset.") and (fill := _FILL.fullmatch(operands)):
        return Effects((Access(fill[2], fill[3], fill[1] or "1", True),))
    pointers = tuple(pointer_operands(operands))
    if name.startswith("cpu.") or not pointers:
        return Effects()
    if name.startswith(("sycl.", "user.")):
        site, pointers = operands.split(", ")[1].removeprefix("i32 "), pointers[1:]
        if not pointers or name.startswith(_NOT_DEREFERENCING):
            return Effects(handed_on=pointers, searches=name in _SEARCHING)
        if effects := _of_intrinsic(result, name, operands, pointers):
            return effects._replace(site=site)
    raise UncheckableError(f"call {result} @{name}({operands})")


def _of_intrinsic(
    result: str, name: str, operands: str, pointers: tuple[str, ...]
) -> Effects | None:
    def each(size: int, writes: bool) -> tuple[Access, ...]:
        return tuple(Access(pointer, str(size), str(size), writes) for pointer in pointers)

    match name.split(".")[1:]:
        case ["atomic", "load" | "cas" as operation, "i16", _]:
            values = re.findall(rf", i16 ({VALUE})", operands)
            pair = values[0], values[operation == "cas"]
            return Effects(each(2, operation == "cas"), swapped_pair=pair)
        case ["atomic", operation, suffix, _]:
            return Effects(each(int(suffix[1:]) // 8, operation != "load"))
        case ["load_read_only", _]:
            return Effects(each(_size_of(result), False))
        case ["math", "sincos", suffix]:
            return Effects(each(int(suffix[1:]) // 8, True))
        case ["math", function, _] if function in _WRITING_AN_INT:
            return Effects(each(4, True))
    return None


def _size_of(type: str) -> int:
    if several := re.fullmatch(r"[<\[](\d+) x (\w+)[>\]]", type):
        return int(several[1]) * _size_of(several[2])
    if type in _FLOAT_BITS:
        return _FLOAT_BITS[type] // 8
    if re.fullmatch(r"i\d+", type):
        return (int(type[1:]) + 7) // 8
    raise UncheckableError(type)


def variable_of(instruction: str) -> tuple[int, int] | None:
    """The size and the alignment of an `alloca`."""
    if not instruction.startswith("alloca "):
        return None
    if not (variable := re.fullmatch(rf"alloca ({_TYPE}), align (\d+)", instruction)):
        raise UncheckableError(instruction)
    return _size_of(variable[1]), int(variable[2])
