"""What an instruction does with memory. One that we do not know is an error."""

from __future__ import annotations

from collections.abc import Mapping

from .....core import ir
from .....core.tuples import NamedTuple
from .printed import UncheckableError

BLOCK_OPERATIONS = ("llvm.memcpy.", "llvm.memmove.", "llvm.memset.")

# These touch no memory, and a pointer that they use goes nowhere that we cannot follow.
_HARMLESS = frozenset(
    """add sub mul sdiv udiv srem urem shl lshr ashr and or xor fneg fadd fsub fmul fdiv frem
    trunc zext sext fptrunc fpext fptosi fptoui sitofp uitofp bitcast inttoptr icmp fcmp
    extractelement shufflevector extractvalue alloca getelementptr phi select br switch
    unreachable""".split()  # noqa: SIM905
)
_HANDING_ON = frozenset(("ret", "ptrtoint", "insertelement", "insertvalue", "freeze"))
# They check their own pointers when they run.
_SEARCHING = ("sycl.printf", "sycl.cluster_map")
_NOT_DEREFERENCING = ("user.", "sycl.gpu_only.", "sycl.matrix.", "sycl.assert_fail", *_SEARCHING)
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


def effects_of(instruction: ir.Instruction) -> Effects:
    opcode = instruction.opcode
    if opcode in _HARMLESS:
        return Effects()
    if opcode in _HANDING_ON:
        return Effects(handed_on=_pointers(instruction.operands))
    if opcode in ("load", "store"):
        return _of_load_or_store(instruction)
    if opcode == "call" and instruction.callee_name:
        return _of_call(instruction)
    raise UncheckableError(instruction)


def _pointers(operands: tuple[ir.Operand, ...]) -> tuple[str, ...]:
    return tuple(each.value for each in operands if each.is_pointer)


def _of_load_or_store(instruction: ir.Instruction) -> Effects:
    pointer, stored = instruction.operands[-1], instruction.operands[:-1]
    if "atomic" in instruction.flags or pointer.type != "ptr" or not instruction.alignment:
        raise UncheckableError(instruction)
    size = _size_of(stored[0].type if stored else instruction.type, instruction)
    access = Access(pointer.value, str(size), str(instruction.alignment), bool(stored))
    return Effects((access,), _pointers(stored))


def _of_call(call: ir.Instruction) -> Effects:
    name = call.callee_name
    if name.startswith("cpu.") or not (pointers := _pointers(call.operands)):
        return Effects()
    if name.startswith(BLOCK_OPERATIONS):
        target, source, size, _ = call.operands
        accesses = (
            Access(each.value, size.value, str(each.alignment or 1), writes)
            for each, writes in ((source, False), (target, True))
            if each.is_pointer
        )
        return Effects(tuple(accesses))
    if name.startswith(("sycl.", "user.")):
        site, pointers = call.operands[1].value, pointers[1:]
        if not pointers or name.startswith(_NOT_DEREFERENCING):
            return Effects(handed_on=pointers, searches=name in _SEARCHING)
        return _of_intrinsic(call, pointers)._replace(site=site)
    raise UncheckableError(call)


def _of_intrinsic(call: ir.Instruction, pointers: tuple[str, ...]) -> Effects:
    def each(size: int, writes: bool) -> tuple[Access, ...]:
        return tuple(Access(pointer, str(size), str(size), writes) for pointer in pointers)

    match call.callee_name.split(".")[1:]:
        case ["atomic", "load" | "cas" as operation, "i16", _]:
            values = [operand.value for operand in call.operands if operand.type == "i16"]
            pair = values[0], values[operation == "cas"]
            return Effects(each(2, operation == "cas"), swapped_pair=pair)
        case ["atomic", operation, suffix, _]:
            return Effects(each(int(suffix[1:]) // 8, operation != "load"))
        case ["load_read_only", _]:
            return Effects(each(_size_of(call.type, call), False))
        case ["math", "sincos", suffix]:
            return Effects(each(int(suffix[1:]) // 8, True))
        case ["math", function, _] if function in _WRITING_AN_INT:
            return Effects(each(4, True))
    raise UncheckableError(call)


def _size_of(type: str, instruction: ir.Instruction) -> int:
    if (size := ir.size_of(type)) is None:
        raise UncheckableError(instruction)
    return size


def element_size(address: ir.Instruction) -> int:
    """Of a `getelementptr`. Lowering and LLVM's first passes write only those that count bytes."""
    counts_bytes = address.type == "i8" or address.type.endswith(" x i8]")
    if not counts_bytes or [each.type for each in address.operands] != ["ptr", "i64"]:
        raise UncheckableError(address)
    return _size_of(address.type, address)


def variable_sizes(function: ir.Function) -> dict[str, int]:
    return {x.result or "": size_and_alignment(x)[0] for x in function.find("alloca")}


def is_inside_variable(instruction: ir.Instruction, sizes: Mapping[str, int]) -> bool:
    """Whether it loads or stores at the start of one of these variables, and fits into it."""
    if instruction.opcode not in ("load", "store"):
        return False
    first, pointer = instruction.operands[0], instruction.operands[-1]
    type = instruction.type or first.type
    return pointer.value in sizes and _size_of(type, instruction) <= sizes[pointer.value]


def size_and_alignment(variable: ir.Instruction) -> tuple[int, int]:
    """Of an `alloca`."""
    if variable.operands or not variable.alignment:
        raise UncheckableError(variable)
    return _size_of(variable.type, variable), variable.alignment
