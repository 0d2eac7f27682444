"""Compiles LLVM IR to optimised IR and to PTX. Each compile has an LLVM context of its own.

The IR is ours, or another compiler's as LLVM prints it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from itertools import count

import llvmlite.binding as llvm

from ..core import ir
from . import interrupts
from .architectures import architecture
from .emission import TRIPLE, emit, has_short_pointers, machine_for
from .passes import immediates, parameters, read_only, shared_addresses
from .passes.pipeline import Pipeline, without_sinking
from .toolkit import ToolkitError
from .versions import with_needed_version

# NVPTX has no instruction for these, and LLVM ends the process when it meets one.
_FATAL_INTRINSICS = (
    *(
        f"llvm.{name}."
        for name in "sin sinh asin asinh cos cosh acos acosh tan tanh atan atanh atan2 sincos "
        "exp exp10 log log2 log10 pow powi ldexp frexp modf".split()
    ),
    "llvm.exp2.f64",
)
_SQUARE_ROOT = "llvm.sqrt.f32"
_COMPILES_PER_PIPELINE = 64  # making one takes as long as a fifth of a small compile
_compiles = count()


def optimize(text: str, arch: str, level: int = 3, fast_math: bool = False) -> str:
    """The IR with libdevice linked in, as code generation sees it."""
    source = ir.read_module(text)
    with interrupts.held_back(), _optimized(source, arch, level, fast_math) as (module, _):
        return str(module)


def compile_to_ptx(
    text: str, arch: str, level: int = 3, fast_math: bool = False, features: str = ""
) -> str:
    """Takes what `optimize` takes. `features` such as "+ptx80" unlock LLVM's newer intrinsics."""
    source = ir.read_module(text)
    for function in source.functions:
        if function.name.startswith(_FATAL_INTRINSICS):
            raise ToolkitError(f"NVPTX has no '{function.name}': call libdevice's function instead")
    with interrupts.held_back(), _optimized(source, arch, level, fast_math) as (module, machine):
        if features:
            machine = machine_for(arch, level, features, has_short_pointers(module.data_layout))
        ptx = emit(module, machine, arch, level, has_math=bool(_math_declarations(source)))
    return with_needed_version(ptx, source, arch)


def _pipeline(arch: str, level: int, short_pointers: bool = True) -> Pipeline:
    return _pipeline_of(arch, level, short_pointers, next(_compiles) // _COMPILES_PER_PIPELINE)


@lru_cache(maxsize=4)
def _pipeline_of(arch: str, level: int, short_pointers: bool, generation: int) -> Pipeline:
    return Pipeline(arch, level, short_pointers, keeps_builder=True)


@contextmanager
def _optimized(
    source: ir.Module, arch: str, level: int, fast_math: bool
) -> Iterator[tuple[llvm.ModuleRef, llvm.TargetMachine]]:
    architecture(arch)  # LLVM would only print about an unknown one
    if fast_math:
        _approximate_square_roots(source)
    math_library = _library_for(source, arch, fast_math)
    source.functions.sort(key=_turn_to_be_inlined)
    text = ir.print_module(source)
    target = arch, level, any(map(has_short_pointers, source.preamble))
    pipeline = Pipeline(*target) if "optnone" in text else _pipeline(*target)
    # Whatever goes wrong, every module has to be closed before its context, which frees it too.
    with llvm.create_context() as context, ExitStack() as modules:

        def parse(text: str) -> llvm.ModuleRef:
            return modules.enter_context(llvm.parse_assembly(text, context))

        (module := parse(text)).verify()
        with without_sinking():
            module = pipeline.optimize(module, parse)
            if level == 0 and shared_addresses.marked_functions(source):
                pipeline.promote_variables(module)  # that pass follows only registers
            if level == 0 and immediates.are_pending(source):
                pipeline.fold_constants(module)
            if math_library:
                library = modules.enter_context(llvm.parse_bitcode(math_library, context))
                pipeline.link_library(module, library)
        if rewritten := _ready_for_code_generation(module, source):
            module = parse(rewritten)
        yield module, pipeline.machine


def _turn_to_be_inlined(function: ir.Function) -> int:
    """LLVM inlines in the module's order, and does not copy a branch that a constant rules out.

    Our functions without parameters mostly return a constant, such as whether the GPU has `half2`.
    """
    if function.heading.may_mention("() alwaysinline"):
        return 0 if function.name.startswith("sycl.") else 1
    return 2


def _approximate_square_roots(source: ir.Module) -> None:
    """One with flags of its own keeps them."""

    def approximate(each: ir.Instruction) -> list[ir.Instruction]:
        is_plain = each.callee_name == _SQUARE_ROOT and each.flags in ((), ("tail",))
        return [each.changed(flags=(*each.flags, "afn")) if is_plain else each]

    for function in source.callers_of(_SQUARE_ROOT):
        function.rewrite(approximate)


def _library_for(source: ir.Module, arch: str, fast_math: bool) -> bytes | None:
    """Prepares its calls of libdevice, if it has any, and returns the bitcode that they need."""
    if not _math_declarations(source):
        return None
    from . import libdevice

    if fast_math:
        libdevice.use_fast_forms(source)
    declarations = _math_declarations(source)
    for declaration in declarations:
        libdevice.declare_pure(declaration)
    return _math_library(frozenset(each.name for each in declarations), arch, fast_math)


def _math_declarations(source: ir.Module) -> list[ir.Function]:
    return [each for each in source.declarations if each.name.startswith("__nv_")]


@lru_cache(maxsize=32)
def _math_library(names: frozenset[str], arch: str, fast_math: bool) -> bytes:
    """Bitcode that defines these functions."""
    from .libdevice import slice_for

    text = slice_for(names, architecture(arch).number, fast_math)
    with llvm.create_context() as context, llvm.parse_assembly(text, context) as library:
        library.triple = TRIPLE
        with without_sinking():
            _pipeline(arch, 3).fold_library(library)
        return bytes(library.as_bitcode())


def _ready_for_code_generation(module: llvm.ModuleRef, source: ir.Module) -> str | None:
    """The optimised module's new text, if it needs one. Most are not even printed."""
    passes: list[Callable[[ir.Module], bool]] = []  # each says whether it has changed anything
    if any(each.name.startswith("llvm.mem") for each in module.functions):
        from .passes.block_operations import cut_into_pieces

        passes.append(cut_into_pieces)
    if read_only.may_poll(source):
        passes.append(read_only.keep_polling_uncached)
    if shared_addresses.marked_functions(source):
        passes.append(shared_addresses.make_casts_shared)
    if immediates.are_pending(source):
        passes.append(immediates.require_constants)
    if parameters.may_need_copies(source):
        passes.append(parameters.force_copies)
    if not passes:
        return None
    optimized = ir.read_module(str(module))
    changes = [run(optimized) for run in passes]
    return ir.print_module(optimized) if any(changes) else None
