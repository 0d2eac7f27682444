"""A kernel's PTX, in a module of its own so that the driver compiles only what is launched."""

from __future__ import annotations

from dataclasses import replace
from math import prod

from ...compiling import pipeline
from ...core.description import Bounds
from ...core.program_kernels import Variant
from ...core.tuples import NamedTuple
from ...lowering.annotations import tightest_maximum
from ...options import Options

_MOST_LINES_WITH_DIRECT_ENTRY = 1500  # a longer kernel gains too little to be compiled twice
_MOST_HINTED_WORK_ITEMS = 256  # a larger group might fit one entry's registers and not the other's


class GpuCode(NamedTuple):
    ptx: str
    direct_ptx: str | None  # with a `range` kernel's direct entry in place of the general one


def code_for_gpu(variant: Variant, options: Options, may_raise_maximum: bool) -> GpuCode:
    """`may_raise_maximum` says that the program might, before it loads the PTX."""
    ptx, description = _ptx_of(variant, options, may_raise_maximum), variant.description
    if (
        description.kind != "range"
        or not options.optimization
        or ptx.count("\n") > _MOST_LINES_WITH_DIRECT_ENTRY
        or prod(description.bounds.work_group_size_hint or ()) > _MOST_HINTED_WORK_ITEMS
    ):
        return GpuCode(ptx, None)
    from ...lowering.direct_entry import with_direct_entry

    direct = variant._replace(lowered=with_direct_entry(variant.lowered, description.parameters))
    return GpuCode(ptx, _ptx_of(direct, options, may_raise_maximum))


def _ptx_of(variant: Variant, options: Options, may_raise_maximum: bool) -> str:
    def compiled(bounds: Bounds) -> str:
        return pipeline.to_ptx([(variant.lowered, bounds)], variant.arch, options)

    bounds = variant.description.bounds
    maximum = tightest_maximum(bounds)
    if not may_raise_maximum or not maximum or bounds.reqd_work_group_size:
        return compiled(bounds)
    # LLVM folds the comparisons of ids that a maximum decides, so it must not see this one.
    ptx = compiled(replace(bounds, max_work_group_size=None, max_linear_work_group_size=None))
    directives = f"\n.maxntid {', '.join(map(str, reversed(maximum)))}"
    if bounds.min_work_groups_per_cu:
        directives += f"\n.minnctapersm {bounds.min_work_groups_per_cu}"
    place = ptx.index(")", ptx.index(f".entry {variant.lowered.symbol}(")) + 1
    return ptx[:place] + directives + ptx[place:]
