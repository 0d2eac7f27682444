"""Lets the loops of `loops.ll` run over a `range` kernel's range themselves.

Its entry strides over the grid, and such a loop inside ours keeps LLVM from vectorising. Where the
grid covers the range, ours stop at the range's end instead, and the entry's loops run once.
"""

from __future__ import annotations

from collections.abc import Sequence

from ....core import ir
from ...dimensions import AXES, axis_of
from ...range_loops import loop_heads, run_once
from .rewriting import ITEM

_SIDE = """
define internal i64 @cpu.side.{axis}(ptr %item, ptr %arguments) alwaysinline {{
  %launch = load ptr, ptr %item->launch
  %narrow_side = load i32, ptr %launch->local_size.{axis}
  %side = zext i32 %narrow_side to i64
  {ending}
}}"""
_CLIPPED = """%place = getelementptr i8, ptr %arguments, i64 {offset}
  %size = load i64, ptr %place
  %narrow_group = load i32, ptr %item->group_id.{axis}
  %group = zext i32 %narrow_group to i64
  %start = mul nuw i64 %group, %side
  %left = sub nuw i64 %size, %start
  %clipped = call i64 @llvm.umin.i64(i64 %side, i64 %left)
  ret i64 %clipped"""


def remove_strides(entry: ir.Function, dimensions: int) -> bool:
    """False if surplus work-items have something to do after the loops, as in a reduction."""
    heads, last = loop_heads(entry), entry.blocks[-1]
    only_returns = [each.opcode for each in last.instructions] == ["ret"]
    if len(heads) != dimensions or not only_returns:
        return False
    if heads[0].instructions[-1].labels[1] != last.label:
        return False
    for head in heads:
        run_once(entry, head)
        load, _, branch = head.instructions
        head.instructions = [load, ir.jump(branch.labels[0])]
    return True


def note_indices(entry: ir.Function) -> bool:
    """Lets a fault name the index in an entry that keeps its strides. False if it has none."""
    heads = loop_heads(entry)
    for dimension, head in enumerate(heads):
        index = head.instructions[1].operands[0]
        note = ir.call(
            None, "void", "cpu.note_index", ITEM, ir.Operand("i32", str(dimension)), index
        )
        head.instructions.insert(1, note)
    return bool(heads)


def side_functions(range_offsets: Sequence[int], axes: int) -> str:
    """How far the loops run in a work-group. The offsets are those of the range's sizes, if any."""
    endings = dict.fromkeys(AXES, "ret i64 1") | dict.fromkeys(AXES[:axes], "ret i64 %side")
    for dimension, offset in enumerate(range_offsets):
        axis = axis_of(dimension, len(range_offsets))
        endings[axis] = _CLIPPED.format(axis=axis, offset=offset)
    return "\n".join(_SIDE.format(axis=axis, ending=ending) for axis, ending in endings.items())
