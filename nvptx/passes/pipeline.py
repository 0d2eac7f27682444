"""Chooses and runs LLVM's passes.

ptxas optimises again, so most kernels need only the few passes that it lacks: inlining, making
registers of variables, and unrolling. LLVM's own pipeline takes twice as long, and runs only on a
kernel in which those leave a variable in memory, invariant work in a loop, or the same work twice.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager

import llvmlite.binding as llvm

from ...core import ir
from .. import llvm_runtime
from ..emission import machine_for
from . import alignment, invariants, products, read_only, repeated_work

_PASSES = {
    "attributes": "post_order_function_attributes",
    "branches": "simplify_cfg",
    "combine": "instruction_combine",
    "constants": "sccp",
    "inline": "always_inliner",
    "preheaders": "loop_simplify",
    "prune": "global_dead_code_eliminate",
    "registers": "sroa",
    "rotate": "loop_rotate",
    "unroll": "loop_unroll",
}
# The first round of "registers" leaves less to copy. The last frees the variables whose addresses
# or indices were held in others. It comes before "combine", which may merge their loads for good.
_FLATTEN = "registers inline registers constants registers combine branches attributes"
# ptxas counts a loop's turns only if the counter is set in a block that leads nowhere else.
_UNROLL = "rotate unroll registers combine branches preheaders"
_LARGE_UNROLL_LINES = 1000
_MOST_LOOPS = 100  # beyond them ptxas alone unrolls, since LLVM would take their square
# libdevice's branches for other architectures must never reach code generation.
_FOLD_LIBRARY = "constants branches combine branches"
_INLINE_LIBRARY = "inline registers constants prune"


def without_sinking() -> AbstractContextManager[None]:
    """For all that a `Pipeline` runs. Switching one of LLVM's options costs as much as a pass.

    If work sank to its use, loads would stay above a barrier, and their values would all be kept.
    """
    return llvm_runtime.switched("-instcombine-code-sinking", False)


class Pipeline:
    """For one architecture and level. It remembers every name, so it should not serve for ever."""

    def __init__(
        self, arch: str, level: int, short_pointers: bool, keeps_builder: bool = False
    ) -> None:
        self.machine = machine_for(arch, level, short_pointers=short_pointers)
        self._level = level
        tuning = llvm.create_pipeline_tuning_options(level)
        # The work-items are a GPU's vector lanes.
        tuning.loop_vectorization = tuning.loop_interleaving = tuning.slp_vectorization = False
        self._builders = llvm_runtime.PassBuilders(self.machine, tuning, keeps_builder)

    def optimize(
        self, module: llvm.ModuleRef, parse: Callable[[str], llvm.ModuleRef]
    ) -> llvm.ModuleRef:
        """The result may be a new module, which `parse` has made."""
        if self._level == 0:
            self._run_all(module)
            return module
        self._run(module, _FLATTEN)
        flattened = ir.read_module(str(module))
        definitions, had_variables = flattened.definitions, False
        loops = [invariants.loops_in(each) for each in definitions]
        changes = [*map(products.fuse_lasting_factors, definitions, loops)]
        if read_only.restore_noalias(flattened) or any(changes):
            module = parse(ir.print_module(flattened))
        functions = [each for each in module.functions if not each.is_declaration]
        for function, definition, its_loops in zip(functions, definitions, loops, strict=True):
            had_variables |= self._finish(function, definition, its_loops)
        # A call is left, or the kernels are another compiler's: both need a whole module's passes.
        if any(each.heading.flags[:1] != ("ptx_kernel",) for each in definitions):
            from .unroll_hints import without_unroll_hints

            module = parse(without_unroll_hints(str(module)))
            self._run_all(module)
            self._run(module, "preheaders")
        elif had_variables:  # a pointer that was kept in one may now be seen to be only read
            self._run(module, "attributes")
            if any(map(_has_variables, functions)):
                optimized = ir.read_module(str(module))
                if alignment.of_variables(optimized):
                    module = parse(ir.print_module(optimized))
        return module

    def _finish(
        self, function: llvm.ValueRef, definition: ir.Function, loops: list[invariants.Loop]
    ) -> bool:
        """Optimises a function's loops and variables. Returns whether it had any variables.

        Each is done by itself, so that a kernel's code does not depend on the others in its file.
        """
        has_variables = bool(definition.peek("alloca"))
        hinted = set(definition.peek("br", "!llvm.loop"))
        has_many_loops = len(loops) > _MOST_LOOPS
        if has_many_loops and not has_variables and hinted.isdisjoint(each[-1] for each in loops):
            return False
        settled_size = 0  # up to which another whole pipeline would find nothing new to work on
        if invariants.repeats_work(definition, loops) or repeated_work.is_in(definition):
            self._run_all(function)
            settled_size = has_variables and _size_of(function) * 21 // 20
        if loops and hinted and not has_variables:
            self._unroll_as_asked(function, definition.line_count)
        elif loops or has_variables:
            self._run(function, _UNROLL)
        elif hinted:  # a `range` kernel's loop, which is never unrolled
            self._run(function, "rotate preheaders")
        keeps_variables = has_variables and _has_variables(function)
        if keeps_variables and (not settled_size or _size_of(function) > settled_size):
            self._run_all(function)
            self._run(function, "preheaders")
        return has_variables

    def _unroll_as_asked(self, function: llvm.ValueRef, size: int) -> None:
        """After a large unroll, "combine" would take half of the time and save no registers."""
        self._run(function, "rotate unroll")
        is_large = _size_of(function) > max(_LARGE_UNROLL_LINES, 3 * size)
        self._run(function, f"{'constants' if is_large else 'combine'} branches preheaders")

    def promote_variables(self, module: llvm.ModuleRef) -> None:
        self._run(module, "registers")

    def fold_constants(self, module: llvm.ModuleRef) -> None:
        self._run(module, f"{_FLATTEN} prune")

    def fold_library(self, library: llvm.ModuleRef) -> None:
        self._run(library, _FOLD_LIBRARY)

    def link_library(self, module: llvm.ModuleRef, library: llvm.ModuleRef) -> None:
        """Last, so that the other passes see a call where there is a page of code."""
        library.triple, library.data_layout = module.triple, module.data_layout
        module.link_in(library)
        self._run(module, _INLINE_LIBRARY)

    def _run(self, code: llvm.ModuleRef | llvm.ValueRef, names: str) -> None:
        is_module = isinstance(code, llvm.ModuleRef)
        passes = llvm.ModulePassManager() if is_module else llvm.FunctionPassManager()
        for name in names.split():
            getattr(passes, f"add_{_PASSES[name]}_pass")()
        llvm_runtime.run(passes, code, self._builders.next())

    def _run_all(self, code: llvm.ModuleRef | llvm.ValueRef) -> None:
        builder, is_module = self._builders.next(), isinstance(code, llvm.ModuleRef)
        passes = builder.getModulePassManager() if is_module else builder.getFunctionPassManager()
        llvm_runtime.run(passes, code, builder)


def _size_of(function: llvm.ValueRef) -> int:
    return str(function).count("\n")


def _has_variables(function: llvm.ValueRef) -> bool:
    return bool(next(next(function.blocks).instructions).opcode == "alloca")
