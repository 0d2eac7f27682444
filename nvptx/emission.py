"""LLVM's code generation, from an optimised module to PTX.

Two of its passes take time quadratic in a function's length, 20 s for 6,000 lines, to save one
instruction in a hundred. LLVM can switch them off only for good, so a module with a long function
goes to a process of its own.
"""

from __future__ import annotations

import re
from contextlib import nullcontext, suppress
from functools import cache

import llvmlite.binding as llvm

from . import interrupts, llvm_runtime, processes
from .versions import at_least

TRIPLE = "nvptx64-nvidia-cuda"

LONG_FUNCTION_LINES = 3000
_MOST_ACCESSES_TO_MERGE = 2500  # LLVM compares each load or store of a block with all the others
_LEAST_BITCODE_OF_ONE = 30_000  # bytes; a smaller module need not be printed to be measured
_CALL_NUMBER = re.compile(r" // callseq .*")  # it counts on from the last module
# An older architecture whose code it runs, and the first version of PTX that has it.
_NEWER_THAN_LLVM = {
    "sm_107": ("sm_100", (9, 4)),
    "sm_107a": ("sm_100f", (9, 4)),
    "sm_107f": ("sm_100f", (9, 4)),
}


def machine_for(
    arch: str, level: int, features: str = "", short_pointers: bool = False
) -> llvm.TargetMachine:
    known = _NEWER_THAN_LLVM[arch][0] if arch in _NEWER_THAN_LLVM else arch
    target = _target()
    with llvm_runtime.switched("-nvptx-short-ptr", True) if short_pointers else llvm_runtime.lock():
        # Above level 1 it only repeats what ptxas does.
        return target.create_target_machine(known, features, min(level, 1), codemodel="default")


def has_short_pointers(data_layout: str) -> bool:
    """Whether an address in shared or private memory has 32 bits."""
    return "-p3:32:" in data_layout


@cache
def _target() -> llvm.Target:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    llvm_runtime.configure()
    return llvm.Target.from_triple(TRIPLE)


def emit(
    module: llvm.ModuleRef, machine: llvm.TargetMachine, arch: str, level: int, has_math: bool
) -> str:
    """`has_math` says that libdevice's functions were inlined."""
    ptx = _generate(module, machine, arch, level, has_math)
    if arch not in _NEWER_THAN_LLVM:
        return ptx
    older, version = _NEWER_THAN_LLVM[arch]
    return at_least(version, ptx.replace(f".target {older}", f".target {arch}", 1))


def _generate(
    module: llvm.ModuleRef, machine: llvm.TargetMachine, arch: str, level: int, has_math: bool
) -> str:
    if level and len(bitcode := module.as_bitcode()) >= _LEAST_BITCODE_OF_ONE:
        text = str(module)
        if max(each.count("\n") for each in text.split("\ndefine ")) > LONG_FUNCTION_LINES:
            accesses = max(each.count(" align ") for each in text.split("\n\n"))
            with suppress(OSError, processes.ChildError):  # an embedded Python cannot start another
                return processes.call_apart(_emit_without_slow_passes, bitcode, arch, accesses)
    interrupts.let_through()
    return _emit_here(module, machine, may_sink=not has_math)


def _emit_here(module: llvm.ModuleRef, machine: llvm.TargetMachine, may_sink: bool) -> str:
    # Sinking moves a chain of results to its last use. Loads cannot follow it past a barrier, so
    # all their values would be kept. So would the inputs of one math function's last steps, all
    # through the next one's branches. Elsewhere, and in a long function, it saves registers.
    sinks = may_sink and not any(x.name.startswith("llvm.nvvm.barrier") for x in module.functions)
    # Loop strength reduction spends registers on 64-bit pointers where ptxas needs none.
    with (
        llvm_runtime.switched("-disable-lsr", True),
        nullcontext() if sinks else llvm_runtime.switched("-disable-machine-sink", True),
    ):
        return _CALL_NUMBER.sub("", machine.emit_assembly(module))


def _emit_without_slow_passes(bitcode: bytes, arch: str, accesses_in_a_block: int) -> str:
    module = llvm.parse_bitcode(bitcode)
    machine = machine_for(arch, 1, short_pointers=has_short_pointers(module.data_layout))
    if accesses_in_a_block > _MOST_ACCESSES_TO_MERGE:
        llvm.set_option("sycl2ptx", "-disable-nvptx-load-store-vectorizer")
    llvm.set_option("sycl2ptx", "-opt-disable=slsr,nary-reassociate")
    return _emit_here(module, machine, may_sink=True)
