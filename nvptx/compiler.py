"""LLVM IR to optimised IR and to PTX. Each compile has an LLVM context of its own."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

import llvmlite.binding as llvm

from .architectures import architecture
from .toolkit import ToolkitError

if TYPE_CHECKING:
    from .libdevice import Store

TRIPLE = "nvptx64-nvidia-cuda"

_LIBDEVICE_DECLARATION = re.compile(r"^declare [^@\n]*@(__nv_\w+)\(", re.MULTILINE)
# NVPTX has no instruction for these, and LLVM ends the process when it meets one.
_FATAL_INTRINSIC = re.compile(
    r"^declare [^@\n]*@(llvm\.(?:a?sinh?|a?cosh?|a?tanh?|atan2|sincos|exp|exp10|log|log2|log10"
    r"|powi?|ldexp|frexp|modf|exp2(?=\.f64))\.[\w.]+)\(",
    re.MULTILINE,
)


def optimize(
    ir: str, arch: str, level: int = 3, fast_math: bool = False, store: Store | None = None
) -> str:
    """`ir` with libdevice linked in, as code generation sees it.

    `store` keeps libdevice's index between runs; without one each process derives it anew.
    """
    with _optimized(ir, arch, level, fast_math, store) as (module, _):
        return str(module)


def compile_to_ptx(
    ir: str, arch: str, level: int = 3, fast_math: bool = False, store: Store | None = None
) -> str:
    """Takes what `optimize` takes."""
    if fatal := _FATAL_INTRINSIC.search(ir):
        raise ToolkitError(f"NVPTX has no '{fatal[1]}': call libdevice's function instead")
    with _optimized(ir, arch, level, fast_math, store) as (module, machine):
        return str(machine.emit_assembly(module))


@cache
def configure_llvm() -> None:
    """Settings that LLVM has only for the whole process. None changes what a program computes."""
    # This pass only prints to stderr, of each `#pragma unroll` that could not be followed.
    llvm.set_option("sycl2ptx", "-opt-disable=transform-warning")
    # For i128, LLVM would call helpers that neither a GPU nor the Python process has.
    llvm.set_option("sycl2ptx", "-expand-fp-convert-bits=64")
    llvm.set_option("sycl2ptx", "-expand-div-rem-bits=64")


@cache
def _target() -> llvm.Target:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    configure_llvm()
    return llvm.Target.from_triple(TRIPLE)


@contextmanager
def _optimized(
    ir: str, arch: str, level: int, fast_math: bool, store: Store | None
) -> Iterator[tuple[llvm.ModuleRef, llvm.TargetMachine]]:
    arch_number = architecture(arch).number  # LLVM would only print about an unknown one
    if fast_math:
        ir = ir.replace("call float @llvm.sqrt.f32(", "call afn float @llvm.sqrt.f32(")
    math_library = None
    if "@__nv_" in ir:
        from . import libdevice

        ir = libdevice.with_fast_forms(ir) if fast_math else ir
        if names := _LIBDEVICE_DECLARATION.findall(ir):
            math_library = libdevice.slice_for(names, arch_number, fast_math, store)
    with (
        _target().create_target_machine(arch, opt=level, codemodel="default") as machine,
        llvm.create_context() as context,
        llvm.parse_assembly(ir, context) as module,
    ):
        module.verify()
        if math_library:
            library = llvm.parse_assembly(math_library, context)
            library.triple, library.data_layout = module.triple, module.data_layout
            module.link_in(library)
        _run_passes(module, machine, level)
        if rewritten := _with_wide_copies(module):
            with llvm.parse_assembly(rewritten, context) as replacement:
                yield replacement, machine
        else:
            yield module, machine


def _with_wide_copies(module: llvm.ModuleRef) -> str | None:
    """The module's new text, if it needs one. Most are not even printed."""
    if not any(each.name.startswith("llvm.mem") for each in module.functions):
        return None
    from .block_operations import in_pieces

    text = str(module)
    rewritten = in_pieces(text)
    return rewritten if rewritten != text else None


def _run_passes(module: llvm.ModuleRef, machine: llvm.TargetMachine, level: int) -> None:
    tuning = llvm.create_pipeline_tuning_options(level)
    # The work-items are a GPU's vector lanes.
    tuning.loop_vectorization = tuning.loop_interleaving = tuning.slp_vectorization = False
    builder = llvm.create_pass_builder(machine, tuning)
    passes = builder.getModulePassManager()
    if level == 0:
        # libdevice's branches for other architectures must not reach code generation.
        passes.add_sccp_pass()
        passes.add_simplify_cfg_pass()
        passes.add_global_dead_code_eliminate_pass()
    passes.run(module, builder)
