"""Tells the GPU's code what is sure of a kernel's grid and work-groups.

Linear ids and sub-group sizes are worked out from all three axes, and most kernels use one.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from ....core.description import Bounds
from ....core.lowered import LoweredKernel
from ...dimensions import AXES, CudaOrder, flip

_QUERY = re.compile(r"call i32 (@llvm\.nvvm\.read\.ptx\.sreg\.(n?)(tid|ctaid)\.([xyz])\(\))")


class Shape(NamedTuple):
    dimensions: int
    block: CudaOrder | None

    def size_along(self, axis: int, of_block: bool) -> int | None:
        if of_block and self.block:
            return self.block[axis]
        return 1 if axis >= self.dimensions else None


def shape_of(kernel: LoweredKernel, bounds: Bounds) -> Shape:
    """Not a maximum: the bounds pass may yet loosen that, in the IR that we print."""
    size = bounds.reqd_work_group_size or kernel.local_size
    return Shape(kernel.dimensions, flip(size) if size else None)


def with_shape(code: str, shape: Shape) -> str:
    def answer(query: re.Match[str]) -> str:
        call, asks_for_size, register, axis = query.groups()
        size = shape.size_along(AXES.index(axis), register == "tid")
        if size is None:
            return query[0]
        if asks_for_size or size == 1:
            return f"add i32 0, {size if asks_for_size else 0}"
        return f"call range(i32 0, {size}) i32 {call}"

    return _QUERY.sub(answer, code)
