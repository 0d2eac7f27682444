"""Arithmetic that C++ leaves undefined gives what it gives on the GPU, or is a fault."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count

_DIVISION = re.compile(r"(\S+ = ([su])(?:div|rem)(?: exact)? (i\d+) (.+), )(\S+)")
_SHIFT = re.compile(r"(\S+) = (shl|lshr|ashr) i(\d+) (.+), (\S+)")
_TO_INTEGER = re.compile(r"(\S+) = fpto([su])i (\w+) (.+) to i(\d+)")
_SUFFIXES = {"half": "f16", "float": "f32", "double": "f64"}

_DIVISOR = """
define internal {type} @{name}(ptr %item, i32 %site, {type} %a, {type} %b) alwaysinline {{
  %is_zero = icmp eq {type} %b, 0
  br i1 %is_zero, label %fail, label %fine
fail:
  call void @cpu.fault(ptr %item, i32 %site, i32 $DIVISION_BY_ZERO, i64 0, i64 0, i64 0)
  unreachable
fine:
  %is_least = icmp eq {type} %a, {least}
  %negates = icmp eq {type} %b, -1
  %may_overflow = and i1 %is_least, %negates
  %overflows = and i1 %may_overflow, {is_signed}
  %divisor = select i1 %overflows, {type} 1, {type} %b
  ret {type} %divisor
}}"""


class Arithmetic:
    def __init__(self) -> None:
        self.helpers: dict[str, str] = {}  # the functions that the new instructions call
        self._names = (f"%.cpu{number}" for number in count())

    def defined(self, line: str, context: str) -> Iterator[str]:
        if division := _DIVISION.fullmatch(line):
            return self._division(division, context)
        if shift := _SHIFT.fullmatch(line):
            return self._shift(shift)
        if conversion := _TO_INTEGER.fullmatch(line):
            return self._to_integer(*conversion.groups())
        return iter([line])

    def _division(self, division: re.Match[str], context: str) -> Iterator[str]:
        """x86 would end the process over a division by zero, or one that overflows."""
        start, signedness, type, dividend, divisor = division.groups()
        if not divisor.isdigit() or divisor == "0":
            name, guarded = f"cpu.divisor.{signedness}.{type}", next(self._names)
            least, is_signed = -(2 ** (int(type[1:]) - 1)), str(signedness == "s").lower()
            self.helpers[name] = _DIVISOR.format(
                name=name, type=type, least=least, is_signed=is_signed
            )
            operands = f"{context}, {type} {dividend}, {type} {divisor}"
            yield f"{guarded} = call {type} @{name}({operands})"
            divisor = guarded
        yield start + divisor

    def _shift(self, shift: re.Match[str]) -> Iterator[str]:
        """One by the width or more shifts every bit out."""
        result, opcode, bits, value, amount = shift.groups()
        if amount.isdigit() and int(amount) < int(bits):
            yield shift[0]
            return
        type, fits, other = f"i{bits}", next(self._names), next(self._names)
        yield f"{fits} = icmp ult {type} {amount}, {bits}"
        if opcode == "ashr":
            yield f"{other} = select i1 {fits}, {type} {amount}, {type} {int(bits) - 1}"
            yield f"{result} = ashr {type} {value}, {other}"
        else:
            yield f"{other} = {opcode} {type} {value}, {amount}"
            yield f"{result} = select i1 {fits}, {type} {other}, {type} 0"

    def _to_integer(
        self, result: str, signedness: str, source: str, value: str, bits: str
    ) -> Iterator[str]:
        """It saturates. A NaN gives 0, or only the highest bit where either type has 64."""
        type, converted = f"i{bits}", next(self._names)
        if int(bits) > 64:  # the GPU has no such instruction
            yield f"{converted} = fpto{signedness}i {source} {value} to {type}"
            yield f"{result} = freeze {type} {converted}"
            return
        saturating = f"@llvm.fpto{signedness}i.sat.{type}.{_SUFFIXES[source]}({source} {value})"
        if source != "double" and bits != "64":
            yield f"{result} = call {type} {saturating}"
            return
        is_nan = next(self._names)
        yield f"{converted} = call {type} {saturating}"
        yield f"{is_nan} = fcmp uno {source} {value}, {value}"
        yield f"{result} = select i1 {is_nan}, {type} {-(2 ** (int(bits) - 1))}, {type} {converted}"
