"""Builds what the source fixes of a kernel's local accessors into its code.

Their ranges then give constant strides, and their offsets give aligned, wide accesses. The
parameters stay, so a launch need not know.
"""

from __future__ import annotations

from ..core.description import Parameter
from ..core.local_memory import fixed_blocks
from ..frontend.kernels.building.kernel import Kernel
from ..frontend.model import types
from .codegen import memory
from .codegen.expressions import Expressions
from .codegen.memory import Slot


def known_offsets(kernel: Kernel) -> dict[str, int]:
    """By parameter; empty unless they lie end to end, and so fit whatever a launch allots."""
    parameters = kernel.description.parameters
    blocks = fixed_blocks(parameters, 0)
    accessors = [each.name for each in parameters if each.layout.kind == "local_accessor"]
    if _uses_scratch(kernel) or accessors != list(blocks):  # some lie inside a struct
        return {}
    if len(accessors) == 1:
        return {accessors[0]: 0}
    offsets, end = {}, 0
    for name, block in blocks.items():
        if block is None or not block.size or block.start != end:
            return {}
        offsets[name], end = block.start, block.end
    return offsets


def _uses_scratch(kernel: Kernel) -> bool:
    return kernel.description.launch_defaults.scratch_bytes != 0 or any(
        each.name == "get_work_group_scratch_memory" for each in kernel.functions
    )


def with_constants(
    entry: Expressions, given: Slot, accessor: Parameter, offset: int | None
) -> Slot:
    """The accessor that the kernel is to use in place of the `given` one."""
    if offset is None and not accessor.fixed_shape:
        return given
    code, result = entry.code, entry.allocate(accessor.name, given.type)
    for index in range(1 + accessor.layout.dimensions):
        source, target = (
            memory.part(code, each, 8 * index, types.SIZE) for each in (given, result)
        )
        if index and accessor.fixed_shape:
            value = str(accessor.fixed_shape[index - 1])
        else:
            value = memory.load(code, source)
        if index == 0 and offset is not None:
            value = code.intrinsic(
                "sycl.known_offset", "i64", [("i64", value), ("i64", str(offset))]
            )
        memory.store(code, target, value)
    return result
