"""Gives a `range` kernel explicit work-groups.

In each dimension a work-item starts at its global id and strides by the size of the grid. So
surplus work-items do nothing, and a range past the grid's limits is covered: any grid is right.
"""

from __future__ import annotations

from collections.abc import Callable

from .codegen.builder import Builder
from .codegen.intrinsics import query


def for_each_index(code: Builder, sizes: list[str], body: Callable[[list[str]], None]) -> None:
    """`sizes`, and the indices that `body` gets, are in SYCL order."""

    def loop(outer: list[str]) -> None:
        dimension = len(outer)
        if dimension == len(sizes):
            body(outer)
            return
        local_id, local_size, group_id, group_count = (
            code.compute(f"zext i32 {query(code, name, dimension, len(sizes))} to i64")
            for name in ("local_id", "local_size", "group_id", "group_count")
        )
        first = code.compute(
            f"add nuw i64 {code.compute(f'mul nuw i64 {group_id}, {local_size}')}, {local_id}"
        )
        stride = code.compute(f"mul nuw i64 {group_count}, {local_size}")
        # The loop nearly always runs once, so unrolling it would only cost registers.
        code.count(first, sizes[dimension], stride, lambda index: loop([*outer, index]), unroll=1)

    loop([])
