"""Compiles a file of many kernels to PTX in parts, which can share the cores.

Even on one core that is faster and takes less memory, since LLVM slows down as a module grows. The
parts depend on the kernels alone, so every machine makes the same PTX.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ..core.description import Bounds
from ..core.lowered import LoweredKernel
from ..options import Options
from ..support.cores import most_processes
from . import llvm_process, pipeline

Kernels = Sequence[tuple[LoweredKernel, Bounds]]

CHARACTERS_OF_A_PART = 60_000  # of IR, which take LLVM about twenty times its cost for a module
_FEWEST_PARTS = 3


def ptx_of(kernels: Kernels, arch: str, options: Options) -> str:
    def compiled(some: Kernels) -> str:
        return pipeline.to_ptx(pipeline.to_llvm_ir(some, arch), arch, options)

    parts = _divided(kernels)
    if len(parts) < _FEWEST_PARTS or options.line_info:  # each would number its files anew
        return compiled(kernels)
    from ..nvptx.joining import joined
    from .side_by_side import results_of

    llvm_process.dismiss()
    if most_processes() > 1:
        from ..nvptx import compiler  # noqa: F401 - so that workers start with the first part
    return joined(results_of([partial(compiled, each) for each in parts])) or compiled(kernels)


def _divided(kernels: Kernels) -> list[Kernels]:
    parts: list[Kernels] = []
    start = size = 0
    for end, (kernel, _) in enumerate(kernels, 1):
        size += sum(len(each.text) for each in (kernel.entry, *kernel.functions.values()))
        if size >= CHARACTERS_OF_A_PART or end == len(kernels):
            parts.append(kernels[start:end])
            start, size = end, 0
    return parts
