"""Finds work that a function does twice, and that code generation would not merge well.

This chooses a pipeline and nothing else, so a wrong answer costs only time.
"""

from __future__ import annotations

from collections.abc import Hashable

from ...core import ir
from ..emission import LONG_FUNCTION_LINES

_MATH = "__nv_"
_MOST_DEPTH = 4
_LEAST_SHARE_OF_REPEATS = 0.2
_ARITHMETIC = frozenset(("fadd", "fsub", "fmul", "fdiv", "fneg", "fpext", "fptrunc", "sitofp"))


def is_in(function: ir.Function) -> bool:
    return _repeats_math(function) or _is_long_from_repeats(function)


def _is_long_from_repeats(function: ir.Function) -> bool:
    """As a stencil is whose macros spell out each index.

    Code generation saves time on a long function, and would keep an address for each neighbour.
    """
    if (function.unread_body.count("\n") or function.line_count) <= LONG_FUNCTION_LINES:
        return False
    lines = ir.print_function(function).split("\n")
    formulas = [formula for line in lines if (formula := line.partition(" = ")[2])]
    return len(set(formulas)) < (1 - _LEAST_SHARE_OF_REPEATS) * len(formulas)


def _repeats_math(function: ir.Function) -> bool:
    """Whether a math function is called twice with the same arguments.

    Code generation sees the two inlined. It merges their straight parts but not their branches,
    and so keeps many intermediate values alive in place of one result.
    """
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
