"""Arithmetic that C++ leaves undefined gives what it gives on the GPU, or is a fault."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count

from ....core import ir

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

    def defined(
        self, instruction: ir.Instruction, context: Sequence[ir.Operand]
    ) -> Iterator[ir.Instruction]:
        match instruction.opcode:
            case "sdiv" | "udiv" | "srem" | "urem":
                return self._division(instruction, context)
            case "shl" | "lshr" | "ashr":
                return self._shift(instruction)
            case "fptosi" | "fptoui":
                return self._to_integer(instruction)
        return iter([instruction])

    def _division(
        self, division: ir.Instruction, context: Sequence[ir.Operand]
    ) -> Iterator[ir.Instruction]:
        """x86 would end the process over a division by zero, or one that overflows."""
        dividend, divisor = division.operands
        if divisor.value.isdigit() and divisor.value != "0":
            yield division
            return
        type, signedness = divisor.type, division.opcode[0]
        name, guarded = f"cpu.divisor.{signedness}.{type}", ir.Operand(type, next(self._names))
        self.helpers[name] = _DIVISOR.format(
            name=name, type=type, least=_least(type), is_signed=str(signedness == "s").lower()
        )
        yield ir.call(guarded.value, type, name, *context, dividend, divisor)
        yield division.changed(operands=(dividend, guarded))

    def _shift(self, shift: ir.Instruction) -> Iterator[ir.Instruction]:
        """One by the width or more shifts every bit out."""
        (type, value, _), (_, amount, _) = shift.operands
        bits = _bits(type)
        if amount.isdigit() and int(amount) < bits:
            yield shift
            return
        fits, other = next(self._names), next(self._names)
        yield ir.binary(fits, "icmp", type, amount, str(bits), "ult")
        if shift.opcode == "ashr":
            yield ir.select(other, fits, type, amount, str(bits - 1))
            yield ir.binary(shift.result, "ashr", type, value, other)
        else:
            yield ir.binary(other, shift.opcode, type, value, amount)
            yield ir.select(shift.result, fits, type, other, "0")

    def _to_integer(self, conversion: ir.Instruction) -> Iterator[ir.Instruction]:
        """It saturates. A NaN gives 0, or only the highest bit where either type has 64."""
        result, type, (source,) = conversion.result, conversion.type, conversion.operands
        converted = next(self._names)
        if _bits(type) > 64:  # the GPU has no such instruction
            yield conversion.changed(result=converted)
            yield ir.Instruction("freeze", result, operands=(ir.Operand(type, converted),))
            return
        saturating = f"llvm.{conversion.opcode}.sat.{type}.{_SUFFIXES[source.type]}"
        if source.type != "double" and type != "i64":
            yield ir.call(result, type, saturating, source)
            return
        is_nan = next(self._names)
        yield ir.call(converted, type, saturating, source)
        yield ir.binary(is_nan, "fcmp", source.type, source.value, source.value, "uno")
        yield ir.select(result, is_nan, type, str(_least(type)), converted)


def _bits(integer: str) -> int:
    """Lowering computes a vector lane by lane, so any other type is an error."""
    return int(integer.removeprefix("i"))


def _least(integer: str) -> int:
    return -(1 << _bits(integer) - 1)
