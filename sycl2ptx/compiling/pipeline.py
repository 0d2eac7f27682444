"""A kernel's whole way: source text, lowered kernels, LLVM IR, PTX, and a cubin.

Each step is imported only when it has to run, and `caching` spares those that have run before.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ..core import progress
from ..core.lowered import BoundedCode
from ..frontend.preprocess.inclusion.file_system import Snapshot
from ..frontend.source import Source
from ..options import Options, named_architecture
from . import caching, llvm_process
from .translation import Translation

if TYPE_CHECKING:
    from ..nvptx.ptxas import Assembly


@caching.of_translations
def translate(sources: Sequence[Source], options: Options, disk: Snapshot | None) -> Translation:
    """Finds the kernels, checks them, and lowers each to IR that suits any target."""
    llvm_process.start_early(to_ptx, options)
    from . import front_end

    return front_end.translate(sources[0], options, sources[1:], disk=disk)


def to_llvm_ir(kernels: Iterable[BoundedCode], arch: str) -> str:
    """Binds the intrinsics to the GPU's, and writes the bounds as annotations."""
    from ..lowering.targets.gpu.module import gpu_module

    return gpu_module(list(kernels), named_architecture(arch).number)


def optimize(ir: str, arch: str, options: Options) -> str:
    """What `to_ptx` hands to LLVM's code generator."""
    from ..nvptx import compiler

    with caching.using_toolkit():
        return compiler.optimize(ir, arch, options.optimization, options.approximates)


@caching.of_ptx
def to_ptx(kernels: list[BoundedCode], arch: str, options: Options) -> str:
    from ..nvptx import compiler

    ir = to_llvm_ir(kernels, arch)
    return compiler.compile_to_ptx(ir, arch, options.optimization, options.approximates)


@caching.of_assemblies
def assemble(ptx: str, arch: str, options: Options) -> Assembly:
    """The cubin, and the registers and memory that each kernel takes."""
    from ..nvptx import ptxas

    progress.note("running ptxas")
    return ptxas.assemble(ptx, arch, options.ptxas_flags)
