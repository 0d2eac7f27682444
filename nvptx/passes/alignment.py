"""Gives accesses the alignment that their addresses are sure to have.

LLVM does that only in its pipeline for whole modules. Code generation joins neighbours that are
aligned enough, and takes an access apart into bytes if it seems not to be aligned at all.
"""

from __future__ import annotations

from collections.abc import Mapping
from math import gcd

from ...core import ir

_UNALIGNED = (", align 1\n", ", align 1,")


def of_variables(module: ir.Module) -> bool:
    """LLVM may give a store the alignment 1 as it moves it out of a loop. False if none has it."""
    functions = [each for each in module.definitions if any(map(each.may_mention, _UNALIGNED))]
    for function in functions:
        _raise(function, {})
    return bool(functions)


def of_tables(function: ir.Function, tables: Mapping[str, int]) -> None:
    """`tables` has the alignment of each, by its name with the `@`."""
    if any(map(function.may_mention, tables)):
        _raise(function, tables)


def _raise(function: ir.Function, tables: Mapping[str, int]) -> None:
    definitions = function.definitions()

    def factor(value: str) -> int:
        """A number that divides this integer or address, whatever it is at run time."""
        if value.isdigit():
            return int(value)
        if not (source := definitions.get(value)):
            return tables.get(value, 1)
        match source.opcode, [each.value for each in source.operands]:
            case "alloca", _:
                return source.alignment or 1
            case "mul", [left, right]:
                return factor(left) * factor(right)
            case "sext" | "zext", [narrow]:
                return factor(narrow)
            case "getelementptr", [base, index] if size := ir.size_of(source.type):
                return gcd(factor(base), factor(index) * size)
        return 1

    def aligned(each: ir.Instruction) -> list[ir.Instruction]:
        known = factor(each.operands[-1].value) if each.opcode in ("load", "store") else 1
        return [each.changed(alignment=known) if known > (each.alignment or known) else each]

    function.rewrite(aligned)
