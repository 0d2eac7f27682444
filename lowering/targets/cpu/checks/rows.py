"""Proves that a whole row of work-items stays inside its arrays, before any of them runs.

A row is the work-items of a group that differ only in x. Where an offset is `a + b * x`, it is
enough to look at the first, the second and the last of them; the second rules out a step so large
that it wraps around. A row that passes runs without comparisons, and any other as usual.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from .printed import REGISTER, PrintedFunction
from .provenance import ARGUMENTS

IS_PROVED = "%row_is_proved"  # a parameter of `cpu.invoke`

_MOST_LINES = 600  # the kernel is compiled twice, which pays only where it can be vectorised
_POSITIONS = ("0", "1", "%last")
_X = "call i32 @sycl.local_id.x("
# These give the same for the same operands, and cannot fail.
_PURE = re.compile(
    r"(?:add|sub|mul|shl|lshr|ashr|and|or|xor|icmp|select|trunc|zext|sext|ptrtoint|getelementptr) "
    r"|call \w+ @(?:cpu\.(?:limit|local_address|scratch_bytes)|llvm\.[su](?:min|max)\.\w+"
    r"|sycl\.(?:(?:local|group)_(?:id|size|count)\.\w|known_offset|local_memory|static_local\.\d+))\("
)
_ARGUMENT_PLACE = re.compile(r"getelementptr i8, ptr (\S+), i64 \d+")
_WIDENING = re.compile(r"[sz]ext i32 \S+ to i64")


class Comparison(NamedTuple):
    offset: str
    limit: str


def proof(entry: PrintedFunction, comparisons: Sequence[Comparison | None]) -> str | None:
    """The function `cpu.row_is_inside`, if it can stand for all of the entry's comparisons."""
    if not comparisons or len(entry.lines) > _MOST_LINES:
        return None
    row = _Row(entry)
    for comparison in comparisons:
        if comparison is None or not row.can_compute(*comparison):
            return None
        if comparison.limit in row.varying:
            return None
        for offset in dict.fromkeys(row.values(comparison.offset)):
            row.require(f"icmp ult i64 {offset}, {comparison.limit}")
    parameters = f"ptr {entry.item}, ptr {ARGUMENTS}, i64 %width"
    return "\n".join(
        [
            f"define internal i1 @cpu.row_is_inside({parameters}) alwaysinline {{",
            "%steps = sub i64 %width, 1",
            "%last = trunc i64 %steps to i32",
            *row.lines,
            f"ret i1 {row.holds}",
            "}",
        ]
    )


class _Row:
    """Copies the instructions that lead to an offset, once for each position where they vary."""

    def __init__(self, entry: PrintedFunction) -> None:
        self._entry = entry
        self._copied = {entry.item, ARGUMENTS}
        self.varying: dict[str, list[str]] = {}
        self.lines: list[str] = []
        self.holds = "true"

    def values(self, value: str) -> list[str]:
        return self.varying.get(value, [value] * len(_POSITIONS))

    def require(self, condition: str) -> None:
        result = self._entry.define(self.lines, condition)
        self.holds = self._entry.define(self.lines, f"and i1 {self.holds}, {result}")

    def can_compute(self, *values: str) -> bool:
        waiting = [value for value in values if value.startswith("%")]
        while waiting:
            register = waiting[-1]
            instruction = self._entry.definitions.get(register, "")
            if register in self._copied:
                waiting.pop()
            elif not (_PURE.match(instruction) or self._is_argument(instruction)):
                return False
            elif missing := [n for n in REGISTER.findall(instruction) if n not in self._copied]:
                waiting += missing
            elif not self._copy(register, instruction):
                return False
        return True

    def _is_argument(self, instruction: str) -> bool:
        if not instruction.startswith("load "):
            return False
        pointer = instruction.partition(", ptr ")[2].partition(",")[0]
        while place := _ARGUMENT_PLACE.fullmatch(self._entry.definitions.get(pointer, "")):
            pointer = place[1]
        return pointer == ARGUMENTS

    def _copy(self, register: str, instruction: str) -> bool:
        self._copied.add(register)
        operands = [each for each in REGISTER.findall(instruction) if each in self.varying]
        if instruction.startswith(_X):
            self.varying[register] = list(_POSITIONS)
        elif not operands:
            self.lines.append(f"{register} = {instruction}")
        elif _stays_linear(instruction, operands):
            copies = [self._at(position, instruction) for position in range(len(_POSITIONS))]
            self.varying[register] = copies
            if _WIDENING.fullmatch(instruction):
                self._require_no_wrap(*copies)
        else:
            return False
        return True

    def _at(self, position: int, instruction: str) -> str:
        there = REGISTER.sub(lambda operand: self.values(operand[0])[position], instruction)
        return self._entry.define(self.lines, there)

    def _require_no_wrap(self, first: str, second: str, last: str) -> None:
        define, lines = self._entry.define, self.lines
        distance = define(lines, f"mul i64 {define(lines, f'sub i64 {second}, {first}')}, %steps")
        self.require(f"icmp eq i64 {define(lines, f'add i64 {first}, {distance}')}, {last}")


def _stays_linear(instruction: str, varying: list[str]) -> bool:
    match instruction.split()[0]:
        case "add" | "sub" | "trunc":
            return True
        case "mul":
            return len(varying) == 1
        case "shl":
            return not instruction.endswith(tuple(varying))
        case "select":
            return instruction.split()[2].rstrip(",") not in varying
    return bool(_WIDENING.fullmatch(instruction))
