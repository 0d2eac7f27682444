"""Finds arrays that overlap although a `__restrict` parameter promises that they do not."""

from __future__ import annotations

from collections.abc import Sequence

from ...core import ir
from ...core.lowered import LoweredKernel
from ...errors import LaunchError
from ...lowering.targets.cpu.checks.origins import Origins
from ..arguments.frame import ArrayUse
from ..arguments.spans import host_spans


def restricted_offsets(kernel: LoweredKernel, offsets: Sequence[int]) -> frozenset[int]:
    """Of the parameters that the code takes to alias nothing else."""
    parameters = ir.read_function(kernel.entry.text).heading.parameters
    pairs = zip(offsets, parameters, strict=True)
    return frozenset(offset for offset, parameter in pairs if "noalias" in parameter.attributes)


def refuse_overlap(uses: Sequence[ArrayUse], restricted: frozenset[int], origins: Origins) -> None:
    """Arrays that are only read may overlap."""

    def is_written(use: ArrayUse) -> bool:
        return origins.writes_argument(use.offset) or (origins.are_searched and use.is_written)

    for span in host_spans(uses):
        for promised in (use for use in span.uses if use.offset in restricted):
            for other in span.uses:
                written = next(filter(is_written, (promised, other)), None)
                if other is not promised and written and _overlap(promised, other):
                    raise LaunchError(
                        f"arguments '{promised.name}' and '{other.name}' overlap and the kernel "
                        f"writes to '{written.name}', but '{promised.name}' is restrict; pass "
                        "separate arrays, or drop `__restrict` and `kernel_args_restrict`"
                    )


def _overlap(one: ArrayUse, other: ArrayUse) -> bool:
    if one.array.has_gaps or other.array.has_gaps:  # they may lie in each other's gaps
        return one.array.address == other.array.address
    first, second = sorted((one.array, other.array), key=lambda array: array.address)
    return second.address < first.address + first.size
