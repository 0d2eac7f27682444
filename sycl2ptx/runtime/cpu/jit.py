"""LLVM IR to machine code in this process."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from functools import cache
from typing import NamedTuple
from weakref import finalize

import llvmlite.binding as llvm

from ...core.alignment import round_up
from ...core.ir import UnreadableError, read_module, size_of
from ...errors import LaunchError
from ...lowering.targets.cpu.coroutines import with_optnone, without_optnone
from ...lowering.targets.cpu.fusing import fused, may_need_fusing
from ...lowering.targets.cpu.half import HELPERS
from ...lowering.targets.cpu.length import Length
from ...lowering.targets.cpu.module import INLINED_LAST
from ...lowering.targets.cpu.rewriting import PREFIX
from ...nvptx import llvm_runtime
from ...nvptx.passes.unroll_hints import without_unroll_hints

_MOST_STACK_BYTES = 2**30  # LLVM ends the process over a frame of several GiB
_MOST_UNROLLED = 1000  # in LLVM's measure of size
# Each round of sroa frees the variables whose addresses were kept in those of the round before.
_INLINING = "sroa always_inliner sroa sroa"
_SIMPLIFYING = """sroa always_inliner global_dead_code_eliminate sroa sccp sroa instruction_combine
    simplify_cfg loop_rotate loop_unroll sroa reassociate instruction_combine simplify_cfg
    lower_switch instruction_namer"""
_FLATTENING = "always_inliner global_dead_code_eliminate sroa sccp simplify_cfg"
_WITHOUT_LOOPS = f"sroa {_FLATTENING} instruction_combine simplify_cfg"


class Code:
    """Machine code, which is unloaded when this goes."""

    def __init__(
        self,
        image: bytes,
        exports: Sequence[str],
        imports: Mapping[str, Code],
        stack_bytes: int = 0,
    ) -> None:
        self.stack_bytes = stack_bytes  # no less than the variables on its stack take
        library = llvm.JITLibraryBuilder().add_object_img(image)
        for name in exports:
            library.export_symbol(name)
        helpers = (
            name for name in HELPERS if name not in exports and f"{name}\0".encode() in image
        )
        # Held, since threads that race for a cached function may each get code of their own.
        self._imports = {**imports, **{name: _helper(name) for name in helpers}}
        for name, code in self._imports.items():
            library.import_symbol(name, code.addresses[name])
        # A linker of its own, since a shared one never forgets a library.
        linker = llvm.create_lljit_compiler(suppress_errors=True)
        try:
            linked = library.add_current_process().link(linker, "sycl2ptx")
        except RuntimeError as error:
            raise LaunchError(f"the kernel cannot be linked for this CPU: {error}") from None
        self.addresses: dict[str, int] = {name: linked[name] for name in exports}
        # Not at exit, when a kernel that was interrupted may still run.
        finalize(self, _unload, linked, linker).atexit = False


def _unload(library: llvm.ResourceTracker, linker: llvm.LLJIT) -> None:
    library.close()
    linker.close()


def inline(ir: str) -> str:
    """Inlines what is `alwaysinline`, and makes registers of the variables that can be."""
    machine = _machine(0)
    with llvm.create_context() as context, _parse(ir, context) as module:
        builder = llvm.create_pass_builder(machine, llvm.PipelineTuningOptions(0))
        llvm_runtime.run(_passes(_INLINING), module, builder)
        text = str(module)
    is_done = (attribute := f" {INLINED_LAST}") not in text
    return text if is_done else inline(text.replace(attribute, " alwaysinline"))


def simplify(ir: str) -> str:
    """Inlines, folds, and unrolls the loops that ask for it, so that arrays become registers."""
    machine = _kept_machine(_host()[0], "", "", opt=2)  # the result must not depend on this CPU
    with (
        llvm.create_context() as context,
        _parse(ir, context) as module,
        llvm_runtime.set_for_now("-pragma-unroll-threshold", _MOST_UNROLLED, usually=16384),
        llvm_runtime.switched("-instcombine-code-sinking", False),
    ):
        builder = llvm.create_pass_builder(machine, llvm.PipelineTuningOptions(2))
        llvm_runtime.run(_passes(_SIMPLIFYING), module, builder)
        return str(module)


def split_coroutine(ir: str) -> str:
    """Makes a state machine of `cpu.start`, before any optimisation.

    Unless it is `optnone`, LLVM recomputes arithmetic after each suspension instead of keeping its
    result, which takes time quadratic in the number of shuffles.
    """
    ir = with_optnone(ir)
    with llvm.create_context() as context, _parse(ir, context) as module:
        builder = llvm.create_pass_builder(_machine(0), llvm.PipelineTuningOptions(0))
        llvm_runtime.run(builder.getModulePassManager(), module, builder)
        return without_optnone(str(module))


def load(
    ir: str,
    exports: Sequence[str],
    level: int,
    imports: Mapping[str, Code] | None = None,
    length: Length = Length.SHORT,
) -> Code:
    level = level if length is Length.SHORT else min(level, 1)
    made = machine_code(ir, _machine(level), level, host_has_fma(), length)
    return Code(made.image, exports, imports or {}, made.stack_bytes)


class MachineCode(NamedTuple):
    image: bytes  # an object file
    stack_bytes: int
    optimized: str


def machine_code(
    ir: str,
    machine: llvm.TargetMachine,
    level: int,
    has_fma: bool,
    length: Length,
    is_brief: bool = False,
) -> MachineCode:
    """`is_brief` leaves out the passes that a machine of level 0 would not profit from."""
    with (
        llvm.create_context() as context,
        _parse(without_unroll_hints(ir), context) as module,
    ):
        tuning = llvm.PipelineTuningOptions(level)
        tuning.loop_vectorization = tuning.slp_vectorization = level >= 2
        builder = llvm.create_pass_builder(machine, tuning)
        if level and length is Length.MANY_LOOPS:
            llvm_runtime.run(_passes(_WITHOUT_LOOPS), module, builder)
        elif is_brief and level and _is_flat_once_inlined(module, builder):
            for function in (each for each in module.functions if not each.is_declaration):
                llvm_runtime.run(builder.getFunctionPassManager(), function, builder)
        else:
            llvm_runtime.run(builder.getModulePassManager(), module, builder)
        optimized = str(module)
        stack_bytes = _stack_bytes(optimized)
        if stack_bytes > _MOST_STACK_BYTES:
            raise LaunchError("a work-item's private variables take more than 1 GiB")
        is_short = length is Length.SHORT
        is_final = has_fma or not may_need_fusing(optimized)
        with (
            nullcontext(module) if is_final else _parse(fused(optimized), context) as final,
            nullcontext() if is_short else llvm_runtime.switched("-disable-cgp", True),
        ):
            return MachineCode(machine.emit_object(final), stack_bytes, optimized)


def _is_flat_once_inlined(module: llvm.ModuleRef, builder: llvm.PassBuilder) -> bool:
    """A call that is left needs LLVM's inliner, or operations would not be fused across it."""
    llvm_runtime.run(_passes(_FLATTENING), module, builder)
    return not any(each.name.startswith(PREFIX) for each in module.functions)


def unoptimized_code(ir: str, machine: llvm.TargetMachine) -> bytes:
    """An object file of the IR as it is."""
    with llvm.create_context() as context, _parse(ir, context) as module:
        image: bytes = machine.emit_object(module)
    return image


def host_has_fma() -> bool:
    return "-fma" not in _host()[2].split(",")


def linkable_machine(cpu: str, level: int) -> llvm.TargetMachine:
    """For position-independent objects. `cpu` is LLVM's name of one, or "native"."""
    target, *host = _host()
    name, features = host if cpu == "native" else (cpu, "")
    return _kept_machine(target, name, features, opt=level, reloc="pic", codemodel="small")


@cache
def _helper(name: str) -> Code:
    return Code(unoptimized_code(HELPERS[name], _machine(0)), [name], {})


def _passes(names: str) -> llvm.ModulePassManager:
    passes = llvm.create_new_module_pass_manager()
    for name in names.split():
        getattr(passes, f"add_{name}_pass")()
    return passes


def _parse(ir: str, context: llvm.ContextRef) -> llvm.ModuleRef:
    module = llvm.parse_assembly(_header() + ir, context)
    try:
        module.verify()
    except RuntimeError:
        module.close()  # before its context
        raise
    return module


def _stack_bytes(ir: str) -> int:
    """Kernels do not recurse, so the sum over all functions is a bound."""
    total = 0
    for function in read_module(ir).definitions:
        for variable in function.peek("alloca"):
            if variable.operands or (size := size_of(variable.type)) is None:
                raise UnreadableError(f"a variable of unknown size: {variable.text}")
            total += round_up(size, max(variable.alignment or 1, 16))
    return total


@cache
def _header() -> str:
    machine = _machine(0)
    return f'target datalayout = "{machine.target_data}"\ntarget triple = "{machine.triple}"\n'


@cache
def _host() -> tuple[llvm.Target, str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    llvm_runtime.configure()
    # Scheduling a long block is quadratic in this many accesses. NVPTX schedules nothing.
    llvm.set_option("sycl2ptx", "-dag-maps-huge-region=64")
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target, llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def _machine(level: int) -> llvm.TargetMachine:
    target, name, features = _host()
    return _kept_machine(target, name, features, opt=level, jit=True)


@cache
def _kept_machine(
    target: llvm.Target, name: str, features: str, **how: object
) -> llvm.TargetMachine:
    """A new one would first have to work out the tables of its instructions."""
    return target.create_target_machine(name, features, **how)
