"""Chooses which product of `a * b + c * d` is fused, in a loop.

Code generation fuses the first, and computes the second into a register. ptxas does that early,
and for many turns of an unrolled loop at once. That is free where both factors end there, but a
factor from outside the loop lives on. So the product that has one comes first.
"""

from __future__ import annotations

from ...core import ir
from .invariants import Loop


def fuse_lasting_factors(function: ir.Function, loops: list[Loop]) -> bool:
    """Returns whether it has changed anything."""
    seen: set[ir.Instruction] = set()
    swapped: set[ir.Instruction] = set()
    for loop in sorted(loops, key=len):  # a sum belongs to its innermost loop
        if sums := [each for each in loop if each.opcode == "fadd" and each not in seen]:
            seen.update(sums)
            inside = {each.result: each for each in loop}
            swapped.update(each for each in sums if _has_wrong_order(each, inside))
    if swapped:
        function.rewrite(lambda x: [x.changed(operands=x.operands[::-1]) if x in swapped else x])
    return bool(swapped)


def _has_wrong_order(addition: ir.Instruction, inside: dict[str | None, ir.Instruction]) -> bool:
    def lasts(product: ir.Instruction) -> bool:
        return any(name not in inside for name in product.uses())

    first, second = (inside.get(each.value) for each in addition.operands)
    if not (first and second and first.opcode == second.opcode == "fmul"):
        return False
    return lasts(second) and not lasts(first)
