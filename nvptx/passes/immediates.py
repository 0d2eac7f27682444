"""Checks that inlining and unrolling have made each `n` operand of inline PTX a constant.

LLVM's code generator would end the process at one that is not.
"""

from __future__ import annotations

from collections.abc import Iterator

from ...core import ir
from ..toolkit import ToolkitError


def are_pending(module: ir.Module) -> bool:
    return any(_pending(module))


def require_constants(module: ir.Module) -> bool:
    """Changes nothing."""
    for call, number in _pending(module):
        raise ToolkitError(
            f'operand {number} of the inline PTX "{call.template}" must be a constant, and is '
            'not one after inlining; make it a template argument, or pass it in a register with "r"'
        )
    return False


def _pending(module: ir.Module) -> Iterator[tuple[ir.Instruction, int]]:
    for function in module.definitions:
        for call in (each for each in function.peek("call", " asm ") if each.is_asm):
            constraints = call.callee.split('"')[3].split(",")
            outputs = sum(each.startswith("=") and "*" not in each for each in constraints)
            for number, operand in enumerate(call.operands, outputs):
                if constraints[number] == "n" and not _is_integer(operand.value):
                    yield call, number


def _is_integer(value: str) -> bool:
    return value.removeprefix("-").isdigit() or value in ("true", "false")
