"""Lets the loops of `loops.ll` run over a `range` kernel's range themselves.

Its entry strides over the grid, and such a loop inside ours keeps LLVM from vectorising. Where the
grid covers the range, ours stop at the range's end instead, and the entry's loops run once.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import count

from ...dimensions import AXES, axis_of

# The head of a loop of `range_mapping`.
_HEAD = re.compile(
    r"(?P<label>\S+):\n(?P<load>  (?P<index>\S+) = load .*)\n"
    r"  \S+ = icmp ult i64 (?P=index), %range\.\d\n"
    r"  br i1 \S+, label (?P<body>\S+), label %(?P<end>\S+)\n"
)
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


def without_strides(entry: str, dimensions: int) -> str | None:
    """None if surplus work-items have something to do after the loops, as in a reduction."""
    heads = list(_HEAD.finditer(entry))
    if len(heads) != dimensions or not entry.endswith(f"\n{heads[0]['end']}:\n  ret void\n}}"):
        return None
    for head in heads:
        before, after = entry.split(head[0])
        after = re.sub(
            rf"br label %{re.escape(head['label'])}\b.*", f"br label %{head['end']}", after
        )
        entry = f"{before}{head['label']}:\n{head['load']}\n  br label {head['body']}\n{after}"
    return entry


def noting_indices(entry: str) -> str:
    """For an entry that keeps its strides, so that a fault can name the index."""
    dimensions = count()

    def note(head: re.Match[str]) -> str:
        operands = f"ptr %.item, i32 {next(dimensions)}, i64 {head['index']}"
        start, load, rest = head[0].partition(head["load"])
        return f"{start}{load}\n  call void @cpu.note_index({operands}){rest}"

    return _HEAD.sub(note, entry)


def side_functions(range_offsets: Sequence[int]) -> str:
    """How far the loops run in a work-group. The offsets are those of the range's sizes, if any."""
    endings = dict.fromkeys(AXES, "ret i64 %side")
    for dimension, offset in enumerate(range_offsets):
        axis = axis_of(dimension, len(range_offsets))
        endings[axis] = _CLIPPED.format(axis=axis, offset=offset)
    return "\n".join(_SIDE.format(axis=axis, ending=ending) for axis, ending in endings.items())
