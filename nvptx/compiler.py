"""LLVM IR to optimised IR and to PTX. Each compile has an LLVM context of its own."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from itertools import count

import llvmlite.binding as llvm

from . import interrupts
from .architectures import architecture
from .emission import TRIPLE, emit, machine_for
from .passes import parameters, read_only, shared_addresses
from .passes.pipeline import Pipeline
from .toolkit import ToolkitError
from .versions import with_needed_version

_LIBDEVICE_DECLARATION = re.compile(r"^declare [^@\n]*@(__nv_\w+)\(", re.MULTILINE)
# NVPTX has no instruction for these, and LLVM ends the process when it meets one.
_FATAL_INTRINSIC = re.compile(
    r"^declare [^@\n]*@(llvm\.(?:a?sinh?|a?cosh?|a?tanh?|atan2|sincos|exp|exp10|log|log2|log10"
    r"|powi?|ldexp|frexp|modf|exp2(?=\.f64))\.[\w.]+)\(",
    re.MULTILINE,
)
_COMPILES_PER_PIPELINE = 64  # making one takes as long as a fifth of a small compile
_compiles = count()


def optimize(ir: str, arch: str, level: int = 3, fast_math: bool = False) -> str:
    """`ir` with libdevice linked in, as code generation sees it."""
    with interrupts.held_back(), _optimized(ir, arch, level, fast_math) as (module, _):
        return str(module)


def compile_to_ptx(
    ir: str, arch: str, level: int = 3, fast_math: bool = False, features: str = ""
) -> str:
    """Takes what `optimize` takes. `features` such as "+ptx80" unlock LLVM's newer intrinsics."""
    if fatal := _FATAL_INTRINSIC.search(ir):
        raise ToolkitError(f"NVPTX has no '{fatal[1]}': call libdevice's function instead")
    with interrupts.held_back(), _optimized(ir, arch, level, fast_math) as (module, machine):
        ptx = emit(module, machine_for(arch, level, features) if features else machine, arch, level)
    return with_needed_version(ptx, ir, arch)


def _pipeline(arch: str, level: int) -> Pipeline:
    return _pipeline_of(arch, level, next(_compiles) // _COMPILES_PER_PIPELINE)


@lru_cache(maxsize=4)
def _pipeline_of(arch: str, level: int, generation: int) -> Pipeline:
    return Pipeline(arch, level, keeps_builder=True)


@contextmanager
def _optimized(
    ir: str, arch: str, level: int, fast_math: bool
) -> Iterator[tuple[llvm.ModuleRef, llvm.TargetMachine]]:
    architecture(arch)  # LLVM would only print about an unknown one
    if fast_math:
        ir = ir.replace("call float @llvm.sqrt.f32(", "call afn float @llvm.sqrt.f32(")
    math_library = None
    if "@__nv_" in ir:
        from . import libdevice

        ir = libdevice.declared_pure(libdevice.with_fast_forms(ir) if fast_math else ir)
        if names := frozenset(_LIBDEVICE_DECLARATION.findall(ir)):
            math_library = _math_library(names, arch, fast_math)
    pipeline = Pipeline(arch, level) if "optnone" in ir else _pipeline(arch, level)
    # Whatever goes wrong, every module has to be closed before its context, which frees it too.
    with llvm.create_context() as context, ExitStack() as modules:

        def parse(text: str) -> llvm.ModuleRef:
            return modules.enter_context(llvm.parse_assembly(text, context))

        (module := parse(ir)).verify()
        module = pipeline.optimize(module, parse)
        if level == 0 and shared_addresses.MARK in ir:  # which is followed only through registers
            pipeline.promote_variables(module)
        if math_library:
            library = modules.enter_context(llvm.parse_bitcode(math_library, context))
            pipeline.link_library(module, library)
        if rewritten := _ready_for_code_generation(module, ir):
            module = parse(rewritten)
        yield module, pipeline.machine


@lru_cache(maxsize=32)
def _math_library(names: frozenset[str], arch: str, fast_math: bool) -> bytes:
    """Bitcode that defines these functions."""
    from .libdevice import slice_for

    text = slice_for(names, architecture(arch).number, fast_math)
    with llvm.create_context() as context, llvm.parse_assembly(text, context) as library:
        library.triple = TRIPLE
        _pipeline(arch, 3).fold_library(library)
        return bytes(library.as_bitcode())


def _ready_for_code_generation(module: llvm.ModuleRef, unoptimized_ir: str) -> str | None:
    """The module's new text, if it needs one. Most are not even printed."""
    rewrites: list[Callable[[str], str]] = []
    if any(each.name.startswith("llvm.mem") for each in module.functions):
        from .passes.block_operations import in_pieces

        rewrites.append(in_pieces)
    if "load atomic" in unoptimized_ir or "load volatile" in unoptimized_ir:
        rewrites.append(read_only.without_cached_polling)
    if shared_addresses.MARK in unoptimized_ir:
        rewrites.append(shared_addresses.with_shared_casts)
    if parameters.may_need_copies(unoptimized_ir):
        rewrites.append(parameters.with_copies)
    rewritten = text = str(module) if rewrites else ""
    for rewrite in rewrites:
        rewritten = rewrite(rewritten)
    return rewritten if rewritten != text else None
