"""Tells the GPU's code what is sure of a kernel's grid and work-groups.

Linear ids and sub-group sizes are worked out from all three axes, and most kernels use one.
"""

from __future__ import annotations

from ....core import ir
from ....core.description import Bounds
from ....core.lowered import LoweredKernel
from ....core.tuples import NamedTuple
from ...dimensions import AXES, CudaOrder, flip

_READ_REGISTER = "llvm.nvvm.read.ptx.sreg."
# For each register that a shape may tell: whether it holds a size, and whether of a block.
_REGISTERS = {
    "tid": (False, True),
    "ntid": (True, True),
    "ctaid": (False, False),
    "nctaid": (True, False),
}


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


def apply_shape(binding: ir.Function, shape: Shape) -> None:
    """Answers the reads of registers whose values are sure, and gives the others their ranges."""

    def answer(instruction: ir.Instruction) -> ir.Instruction:
        register, _, axis = instruction.callee_name.removeprefix(_READ_REGISTER).partition(".")
        if register not in _REGISTERS:
            return instruction
        is_size, of_block = _REGISTERS[register]
        if (size := shape.size_along(AXES.index(axis), of_block)) is None:
            return instruction
        if is_size or size == 1:
            assert instruction.result
            return ir.binary(instruction.result, "add", "i32", "0", str(size if is_size else 0))
        return instruction.changed(flags=(f"range(i32 0, {size})",))

    if binding.may_mention(_READ_REGISTER):
        binding.rewrite(lambda each: [answer(each)])
