"""Proves that a whole row of work-items stays inside its arrays, before any of them runs.

A row is the work-items of a group that differ only in x. Where an offset is `a + b * x`, it is
enough to look at the first, the second and the last of them; the second rules out a step so large
that it wraps around. A row that passes runs without comparisons, and any other as usual.
"""

from __future__ import annotations

from collections.abc import Sequence

from .....core import ir
from .....core.tuples import NamedTuple
from .printed import Lines, PrintedFunction, in_blocks
from .provenance import ARGUMENTS

IS_PROVED = "%row_is_proved"  # a parameter of `cpu.invoke`

_MOST_LINES = 600  # the kernel is compiled twice, which pays only where it can be vectorised
_POSITIONS = ("0", "1", "%last")
# These give the same for the same operands, and cannot fail.
_PURE_OPCODES = frozenset(
    """add sub mul shl lshr ashr and or xor icmp select trunc zext sext ptrtoint
    getelementptr""".split()  # noqa: SIM905
)
_PURE_CALLEES = (
    *("cpu.limit", "cpu.local_address", "cpu.scratch_bytes"),
    *("llvm.smin.", "llvm.smax.", "llvm.umin.", "llvm.umax."),
    *("sycl.local_id.", "sycl.local_size.", "sycl.group_id.", "sycl.group_count."),
    *("sycl.known_offset", "sycl.local_memory", "sycl.static_local."),
)


class Comparison(NamedTuple):
    offset: str
    limit: str


def proof(entry: PrintedFunction, comparisons: Sequence[Comparison | None]) -> str | None:
    """The function `cpu.row_is_inside`, if it can stand for all of the entry's comparisons."""
    if not comparisons or entry.code.line_count > _MOST_LINES:
        return None
    row = _Row(entry)
    for comparison in comparisons:
        if comparison is None or not row.can_compute(*comparison):
            return None
        if comparison.limit in row.varying:
            return None
        for offset in dict.fromkeys(row.values(comparison.offset)):
            row.require("ult", offset, comparison.limit)
    parameters = entry.item, ir.Operand("ptr", ARGUMENTS), ir.Operand("i64", "%width")
    heading = ir.Heading("cpu.row_is_inside", "i1", parameters, ("internal",), ("alwaysinline",))
    body: Lines = [
        ir.Block("", []),
        ir.binary("%steps", "sub", "i64", "%width", "1"),
        ir.cast("%last", "trunc", ir.Operand("i64", "%steps"), "i32"),
        *row.lines,
        ir.Instruction("ret", operands=(ir.Operand("i1", row.holds),)),
    ]
    return ir.print_function(ir.Function(heading, in_blocks(body)))


class _Row:
    """Copies the instructions that lead to an offset, once for each position where they vary."""

    def __init__(self, entry: PrintedFunction) -> None:
        self._entry = entry
        self._copied = {entry.item.value, ARGUMENTS}
        self.varying: dict[str, list[str]] = {}
        self.lines: Lines = []
        self.holds = "true"

    def values(self, value: str) -> list[str]:
        return self.varying.get(value, [value] * len(_POSITIONS))

    def require(self, predicate: str, left: str, right: str) -> None:
        result = self._entry.compare(self.lines, predicate, left, right)
        self.holds = self._entry.binary(self.lines, "and", "i1", self.holds, result)

    def can_compute(self, *values: str) -> bool:
        waiting = [value for value in values if value.startswith("%")]
        while waiting:
            register = waiting[-1]
            instruction = self._entry.definition(register)
            if register in self._copied:
                waiting.pop()
            elif not (_is_pure(instruction) or self._is_argument(instruction)):
                return False
            elif missing := [
                x for x in instruction.uses() if x[0] == "%" and x not in self._copied
            ]:
                waiting += missing
            elif not self._copy(register, instruction):
                return False
        return True

    def _is_argument(self, instruction: ir.Instruction) -> bool:
        if instruction.opcode != "load":
            return False
        pointer = instruction.operands[0].value
        while _is_member(place := self._entry.definition(pointer)):
            pointer = place.operands[0].value
        return pointer == ARGUMENTS

    def _copy(self, register: str, instruction: ir.Instruction) -> bool:
        self._copied.add(register)
        operands = [each for each in instruction.uses() if each in self.varying]
        if instruction.callee_name == "sycl.local_id.x":
            self.varying[register] = list(_POSITIONS)
        elif not operands:
            self.lines.append(instruction)
        elif _stays_linear(instruction, operands):
            copies = [self._at(n, instruction, operands) for n in range(len(_POSITIONS))]
            self.varying[register] = copies
            if _is_widening(instruction):
                self._require_no_wrap(*copies)
        else:
            return False
        return True

    def _at(self, position: int, instruction: ir.Instruction, varying: list[str]) -> str:
        there = instruction.with_uses_replaced({x: self.varying[x][position] for x in varying})
        return self._entry.define(self.lines, there.changed(result=self._entry.new_name()))

    def _require_no_wrap(self, first: str, second: str, last: str) -> None:
        binary, lines = self._entry.binary, self.lines
        distance = binary(lines, "mul", "i64", binary(lines, "sub", "i64", second, first), "%steps")
        self.require("eq", binary(lines, "add", "i64", first, distance), last)


def _is_pure(instruction: ir.Instruction) -> bool:
    return instruction.opcode in _PURE_OPCODES or instruction.callee_name.startswith(_PURE_CALLEES)


def _is_member(address: ir.Instruction) -> bool:
    is_in_bytes = address.opcode == "getelementptr" and address.type == "i8"
    return is_in_bytes and address.operands[1].value.isdigit()


def _is_widening(instruction: ir.Instruction) -> bool:
    is_extension = instruction.opcode in ("sext", "zext")
    return is_extension and (instruction.operands[0].type, instruction.type) == ("i32", "i64")


def _stays_linear(instruction: ir.Instruction, varying: list[str]) -> bool:
    match instruction.opcode:
        case "add" | "sub" | "trunc":
            return True
        case "mul":
            return len(varying) == 1
        case "shl":
            return instruction.operands[1].value not in varying
        case "select":
            return instruction.operands[0].value not in varying
    return _is_widening(instruction)
