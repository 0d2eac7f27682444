"""Compiles each kernel to PTX as a module of its own.

So a kernel's code never depends on its neighbours, kernels can share the cores, and one whose code
another has too is compiled once. LLVM also slows down as a module grows.
"""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial

from ..core.lowered import BoundedCode, nameless_code
from ..options import Options
from . import llvm_process, pipeline


def ptx_of_each(kernels: list[BoundedCode], arch: str, options: Options) -> list[str]:
    if len(kernels) == 1:
        return _compiled(kernels, arch, options)
    from ..nvptx.joining import renamed

    by_code: dict[Hashable, BoundedCode] = {}
    originals = [by_code.setdefault(nameless_code(*each), each)[0].symbol for each in kernels]
    distinct = list(by_code.values())
    made = dict(zip(dict.fromkeys(originals), _compiled(distinct, arch, options), strict=True))
    return [
        renamed(made[original], original, kernel[0].symbol) or _compiled([kernel], arch, options)[0]
        for original, kernel in zip(originals, kernels, strict=True)
    ]


def _compiled(kernels: list[BoundedCode], arch: str, options: Options) -> list[str]:
    if made := llvm_process.ptx_of_each(kernels, arch, options):
        return made
    if len(kernels) == 1:
        return [pipeline.to_ptx(kernels, arch, options)]
    from .side_by_side import results_of

    return results_of([partial(pipeline.to_ptx, [each], arch, options) for each in kernels])
