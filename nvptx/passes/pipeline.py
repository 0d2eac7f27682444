"""Which of LLVM's passes run.

ptxas optimises again, so most kernels need only the few passes that it lacks: inlining, making
registers of variables, and unrolling. LLVM's own pipeline takes twice as long, and runs only on a
kernel in which those leave a variable in memory, or invariant work in a loop.
"""

from __future__ import annotations

import re
from collections.abc import Callable

import llvmlite.binding as llvm

from .. import llvm_runtime
from ..emission import machine_for
from . import invariants, read_only

_PASSES = {
    "attributes": "post_order_function_attributes",
    "branches": "simplify_cfg",
    "combine": "instruction_combine",
    "constants": "sccp",
    "inline": "always_inliner",
    "prune": "global_dead_code_eliminate",
    "registers": "sroa",
    "rotate": "loop_rotate",
    "unroll": "loop_unroll",
}
# The second round frees the variables whose addresses or indices were held in those of the first.
# It has to come before "combine", which may merge their loads with others for good.
_FLATTEN = "inline registers constants registers combine branches attributes"
_UNROLL = "rotate unroll registers combine branches"
# libdevice's branches for other architectures must never reach code generation.
_FOLD_LIBRARY = "constants branches combine branches"
_INLINE_LIBRARY = "inline registers constants prune"
_OTHER_FUNCTION = re.compile(r"\ndefine (?!ptx_kernel )")


class Pipeline:
    """It remembers every name that it has seen, so it should not serve for ever."""

    def __init__(self, arch: str, level: int, keeps_builder: bool = False) -> None:
        """llvmlite leaks 1.5 KB with each pass builder. But one that has run before must not meet
        an `optnone` function or LLVM's pass timers: it would call back into that finished run.
        """
        self.machine = machine_for(arch, level)
        self._level = level
        self._kept: llvm.PassBuilder | None = None
        if keeps_builder:
            self._kept = self._builder()

    def optimize(
        self, module: llvm.ModuleRef, parse: Callable[[str], llvm.ModuleRef]
    ) -> llvm.ModuleRef:
        """The result may be a new module, which `parse` has made."""
        if self._level == 0:
            self._run_all(module)
            return module
        self._run(module, _FLATTEN)
        text = str(module)
        if (marked := read_only.with_noalias(text)) != text:
            module = parse(marked)
        functions = [each for each in module.functions if not each.is_declaration]
        for function, body in zip(functions, text.split("\ndefine ")[1:], strict=True):
            self._finish(function, body)
        if _OTHER_FUNCTION.search(text):  # a call is left, which only a whole module's passes see
            module = parse(llvm_runtime.without_unroll_hints(str(module)))
            self._run_all(module)
        elif " = alloca " in text:  # a pointer that was kept in one may now be seen to be only read
            self._run(module, "attributes")
        return module

    def _finish(self, function: llvm.ValueRef, text: str) -> None:
        """Each by itself, so that a kernel's code does not depend on the others in its file."""
        loops, has_variables = invariants.loops_in(text), " = alloca " in text
        if any(map(invariants.repeats_work, loops)):
            self._run_all(function)
        if loops or has_variables:
            self._run(function, _UNROLL)
        elif "!llvm.loop" in text:  # a `range` kernel's, which is never unrolled
            self._run(function, "rotate")
        if has_variables and next(next(function.blocks).instructions).opcode == "alloca":
            self._run_all(function)

    def promote_variables(self, module: llvm.ModuleRef) -> None:
        self._run(module, "registers")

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
        llvm_runtime.run(passes, code, self._builder())

    def _run_all(self, code: llvm.ModuleRef | llvm.ValueRef) -> None:
        builder, is_module = self._builder(), isinstance(code, llvm.ModuleRef)
        passes = builder.getModulePassManager() if is_module else builder.getFunctionPassManager()
        llvm_runtime.run(passes, code, builder)

    def _builder(self) -> llvm.PassBuilder:
        if self._kept is not None:
            return self._kept
        tuning = llvm.create_pipeline_tuning_options(self._level)
        # The work-items are a GPU's vector lanes.
        tuning.loop_vectorization = tuning.loop_interleaving = tuning.slp_vectorization = False
        return llvm.create_pass_builder(self.machine, tuning)
