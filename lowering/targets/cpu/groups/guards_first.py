"""Moves a stretch's guards into a loop of their own, since LLVM vectorises none that may fault."""

from __future__ import annotations

from collections.abc import Container, Iterable

from .....core import ir
from .flow import Flow, reached
from .uniformity import ID, is_pure, reads_parameter


def deciding_values(blocks: Iterable[ir.Block], flow: Flow) -> set[str] | None:
    """Those of the blocks' own that their branches and faults need. None if one reads memory."""
    made, needed, dead_ends = {}, [], flow.dead_ends
    for block in blocks:
        for each in block.instructions:
            if block.label in dead_ends or each.opcode == "br":
                needed += each.uses()
            if each.result and block.label not in dead_ends:
                made[each.result] = each
    found = made.keys() & reached(needed, lambda x: made[x].uses() if x in made else ())
    return found if all(_ignores_memory(made[each], flow) for each in found) else None


def _ignores_memory(made: ir.Instruction, flow: Flow) -> bool:
    is_given = made.opcode in ("phi", "alloca") or made.calls(ID)
    return is_given or is_pure(made) or reads_parameter(made, flow.definitions)


def only_guards(block: ir.Block, values: Container[str]) -> ir.Block:
    kept = (each for each in block.instructions[:-1] if each.result in values)
    return ir.Block(block.label, [*kept, block.instructions[-1]])


def without_guard(block: ir.Block, dead_ends: Container[str]) -> ir.Block:
    *body, ending = block.instructions
    targets = [each for each in ending.labels if each not in dead_ends]
    is_guard = len(targets) < len(ending.labels)
    return ir.Block(block.label, [*body, ir.jump(targets[0])]) if is_guard else block
