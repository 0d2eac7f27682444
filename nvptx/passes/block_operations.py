"""Keeps large copies and fills from becoming loops over single bytes.

NVPTX expands a small `memcpy` or `memset` into accesses as wide as its alignment allows, and a
large one into a byte loop. So we cut them up, after the optimiser, which is better off with them
whole.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from ...core import ir

_BYTE_LOOP_FROM = 128
_PIECE = 64  # keeps any alignment that an access can use
_MOST_BYTES = 4096  # beyond this, straight-line code grows too long
_OPERATIONS = ("llvm.memcpy.", "llvm.memset.")


def cut_into_pieces(module: ir.Module) -> bool:
    """Returns whether there was anything to cut."""
    names = (f"%.piece{number}" for number in count())
    functions = [
        each for each in module.functions if any(map(_is_large, each.peek("call", "@llvm.mem")))
    ]
    for function in functions:
        function.rewrite(lambda each: _pieces(each, names) if _is_large(each) else [each])
    return bool(functions)


def _is_large(instruction: ir.Instruction) -> bool:
    if not instruction.callee_name.startswith(_OPERATIONS):
        return False
    target, source, size, is_volatile = instruction.operands
    return (
        all(each.is_name for each in (target, source) if each.is_pointer)
        and is_volatile.value == "false"
        and size.type == "i64"
        and size.value.isdigit()
        and _BYTE_LOOP_FROM <= int(size.value) <= _MOST_BYTES
    )


def _pieces(call: ir.Instruction, names: Iterator[str]) -> Iterator[ir.Instruction]:
    target, source, size, is_volatile = call.operands
    for offset in range(0, int(size.value), _PIECE):
        moved = []
        for operand in target, source:
            if operand.is_pointer:
                name, start = next(names), ir.Operand(operand.type, operand.value)
                yield ir.element_pointer(name, "i8", start, str(offset))
                alignment = min(operand.alignment or 1, _PIECE)
                operand = ir.Operand(operand.type, name, (f"align {alignment}",))
            moved.append(operand)
        length = ir.Operand("i64", str(min(_PIECE, int(size.value) - offset)))
        yield ir.call(None, "void", call.callee_name, *moved, length, is_volatile)
