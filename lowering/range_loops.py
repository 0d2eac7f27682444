"""Finds and removes the loops that `range_mapping` has put into a kernel's entry."""

from __future__ import annotations

from ..core import ir


def loop_heads(entry: ir.Function) -> list[ir.Block]:
    """The outermost first. Each loads an index, compares it with the range's size, and branches."""
    return [
        block
        for block in entry.blocks
        if [each.opcode for each in block.instructions] == ["load", "icmp", "br"]
        and block.instructions[1].operands[1].value.startswith("%range.")
    ]


def run_once(entry: ir.Function, head: ir.Block) -> None:
    """Has the loop end after its first turn."""
    end = head.instructions[-1].labels[1]
    for block in entry.blocks[entry.blocks.index(head) :]:
        if block.instructions[-1].labels == (head.label,):
            block.instructions[-1] = ir.jump(end)
