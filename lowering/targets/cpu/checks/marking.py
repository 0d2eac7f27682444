"""Keeps what the checks need to know from being lost when LLVM inlines a kernel.

Each mark is a call of a function that is only declared, and that `guards` takes out again.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from .....core import ir
from ..back_edges import callees_first, is_users
from .accesses import BLOCK_OPERATIONS, element_size, is_inside_variable, variable_sizes

DECLARATIONS = """
declare void @cpu.site(ptr, i32)
declare ptr @cpu.constant(i64)
declare ptr @cpu.element(ptr, i64, i64)
declare ptr @cpu.local_accessor(i64)
declare i64 @cpu.length(i64)
declare void @cpu.spin(ptr, i32, i64)
"""

_MOST_COPIED_LINES = 5000
# The library's other arrays, such as an `id`'s, are best in registers at once. See `margins`.
_SUBSCRIPTS = tuple(
    f"f_{owner}_operator." for owner in ("array", "array_reducer", "span", "marray", "vec")
)


class Marker:
    """For one function, an instruction at a time."""

    def __init__(self, function: ir.Function, constants: Mapping[str, int]) -> None:
        self._keeps_arrays = is_users(function) or function.name.startswith(_SUBSCRIPTS)
        self._sizes = variable_sizes(function)
        self._local_memory = {each.result for each in function.calls_of("sycl.local_memory")}
        self._constants = {
            name: f"%.{name[1:]}"
            for each in function.instructions()
            if constants and each.may_mention("@")
            for name in each.uses()
            if name[0] == "@" and name[1:] in constants
        }
        self.prologue = [
            ir.call(register, "ptr", "cpu.constant", ir.Operand("i64", str(constants[name[1:]])))
            for name, register in self._constants.items()
        ]
        self._lengths = (f"%.length{number}" for number in count(1))

    def marked(
        self, instruction: ir.Instruction, context: Sequence[ir.Operand]
    ) -> Iterator[ir.Instruction]:
        if self._constants:
            instruction = instruction.with_uses_replaced(self._constants)
        opcode, callee = instruction.opcode, instruction.callee_name
        if opcode == "getelementptr":
            instruction = self._element(instruction)
        elif opcode == "unreachable" or callee == "llvm.trap":
            yield ir.call(None, "void", "cpu.trap", *context)
        elif callee.startswith(BLOCK_OPERATIONS):
            target, source, length, is_volatile = instruction.operands
            if length.is_name:
                kept = ir.Operand("i64", next(self._lengths))
                yield ir.call(kept.value, "i64", "cpu.length", length)
                instruction = instruction.changed(operands=(target, source, kept, is_volatile))
            yield ir.call(None, "void", "cpu.site", *context)
        elif opcode in ("load", "store") and not is_inside_variable(instruction, self._sizes):
            yield ir.call(None, "void", "cpu.site", *context)
        yield instruction

    def _element(self, address: ir.Instruction) -> ir.Instruction:
        """An array that stays whole can be named in a fault, whatever the index."""
        if address.type == "i8":  # a member
            return address
        array, index = address.operands
        if array.value in self._local_memory:  # only a local accessor adds to that intrinsic itself
            return ir.call(address.result, "ptr", "cpu.local_accessor", index)
        if self._keeps_arrays:
            size = ir.Operand("i64", str(element_size(address)))
            return ir.call(address.result, "ptr", "cpu.element", array, size, index)
        return address


def unmarked(instruction: ir.Instruction, item: ir.Operand) -> ir.Instruction:
    """What stands in a mark's place once the guards are made."""
    result = instruction.result
    match instruction.callee_name:
        case "cpu.element":
            array, size, index = (each.value for each in instruction.operands)
            return ir.element_pointer(result, f"[{size} x i8]", ir.Operand("ptr", array), index)
        case "cpu.local_accessor":
            return ir.call(result, "ptr", "cpu.local_address", item, *instruction.operands)
        case "cpu.constant":
            constant = ir.Operand("ptr", f"@cpu.constant.{instruction.operands[0].value}")
            return ir.element_pointer(result, "i8", constant, "0")
        case "cpu.length":
            return ir.binary(result, "add", "i64", instruction.operands[0].value, "0")
    return instruction


def worth_inlining(functions: Mapping[str, ir.Function]) -> set[str]:
    """Those that pass pointers, whose origin is then plain to see, unless that costs much code."""
    callees_of = dict(callees_first(functions))
    calls = Counter(callee for callees in callees_of.values() for callee in callees)
    chosen: set[str] = set()
    sizes: dict[str, int] = {}  # of those that will be inlined
    for name, callees in callees_of.items():
        heading = functions[name].heading
        size = functions[name].line_count + sum(sizes.get(each, 0) for each in callees)
        is_cheap = size * (calls[name] - 1) <= _MOST_COPIED_LINES
        has_pointers = heading.type == "ptr" or any(each.is_pointer for each in heading.parameters)
        if has_pointers and "inlinehint" in heading.attributes and is_cheap:
            chosen.add(name)
        if name in chosen or "alwaysinline" in heading.attributes:
            sizes[name] = size
    return chosen
