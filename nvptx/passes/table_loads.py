"""Gives libdevice's loads from its tables their true alignment, so that neighbours become one."""

from __future__ import annotations

from math import gcd

from ...core import ir


def align(function: ir.Function, tables: dict[str, int]) -> None:
    """`tables` has the alignment of each, by its name with the `@`."""
    if not any(map(function.may_mention, tables)):
        return
    definitions = function.definitions()

    def factor(value: str) -> int:
        """A number that divides this integer or address, whatever it is at run time."""
        if value.isdigit():
            return int(value)
        if not (source := definitions.get(value)):
            return tables.get(value, 1)
        match source.opcode, [each.value for each in source.operands]:
            case "mul", [left, right]:
                return factor(left) * factor(right)
            case "sext" | "zext", [narrow]:
                return factor(narrow)
            case "getelementptr", [base, index] if size := ir.size_of(source.type):
                return gcd(factor(base), factor(index) * size)
        return 1

    def aligned(each: ir.Instruction) -> list[ir.Instruction]:
        if each.opcode == "load" and (known := factor(each.operands[0].value)) > (
            each.alignment or 1
        ):
            return [each.changed(alignment=known)]
        return [each]

    function.rewrite(aligned)
