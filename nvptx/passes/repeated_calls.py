"""Finds a math function that is called twice with the same arguments.

Code generation sees the two inlined. It merges their straight parts but not their branches, and so
keeps many intermediate values alive in place of one result. This chooses a pipeline and nothing
else, so a wrong answer costs only time.
"""

from __future__ import annotations

from collections.abc import Hashable

from ...core import ir

_MATH = "__nv_"
_MOST_DEPTH = 4
_ARITHMETIC = frozenset(("fadd", "fsub", "fmul", "fdiv", "fneg", "fpext", "fptrunc", "sitofp"))


def are_in(function: ir.Function) -> bool:
    callees = [each.callee_name for each in function.peek("call", f"@{_MATH}")]
    if len(set(callees)) == len(callees):
        return False
    definitions = function.definitions()

    def formula(value: str, depth: int) -> Hashable:
        source = definitions.get(value)
        if not depth or not source or not (source.opcode in _ARITHMETIC or source.calls(_MATH)):
            return value
        operands = (formula(each.value, depth - 1) for each in source.operands)
        return source.opcode, source.callee, *operands

    calls = [formula(each.result, _MOST_DEPTH) for each in function.calls_of(_MATH) if each.result]
    return len(set(calls)) < len(calls)
