"""A kernel's PTX, in a module of its own so that the driver compiles only what is launched."""

from __future__ import annotations

from dataclasses import replace

from ...compiling import pipeline
from ...core.description import Bounds
from ...core.program_kernels import Variant
from ...lowering.annotations import tightest_maximum
from ...options import Options


def ptx_of(variant: Variant, options: Options, may_raise_maximum: bool) -> str:
    """`may_raise_maximum` says that the program might, before it loads the PTX."""

    def compiled(bounds: Bounds) -> str:
        ir = pipeline.to_llvm_ir([(variant.lowered, bounds)], variant.arch)
        return pipeline.to_ptx(ir, variant.arch, options)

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
