"""Lowers typed kernels: each one's entry, and the functions that it reaches."""

from __future__ import annotations

from collections.abc import Iterable

from ..frontend.kernels.building.kernel import Kernel
from ..frontend.model import types
from . import lowered, range_mapping
from .codegen import ir_types
from .codegen.builder import Builder
from .codegen.memory import Slot
from .codegen.module import Arithmetic, Module
from .codegen.statements import Statements, lower_function
from .lowered import EntryParameter, LoweredKernel


def lower(kernels: Iterable[Kernel], arithmetic: Arithmetic) -> list[LoweredKernel]:
    module = Module(arithmetic)
    written: dict[str, tuple[lowered.Function, Builder]] = {}
    results = []
    for kernel in kernels:
        code = Builder(module)
        entry, parameters = _entry(code, kernel)
        reached = {module.name_of(function): function for function in kernel.functions}
        for name, function in reached.items():
            if name not in written:
                builder = Builder(module)
                written[name] = lower_function(builder, function), builder
        functions = {name: written[name][0] for name in reached}
        builders = [code, *(written[name][1] for name in reached)]
        callees = [name for each in (entry, *functions.values()) for name in each.callees]
        results.append(
            LoweredKernel(
                symbol=kernel.description.symbol,
                entry=entry,
                parameters=parameters,
                functions=functions,
                constants={
                    name: module.constants[name] for each in builders for name in each.constants
                },
                intrinsics={
                    name: module.intrinsics[name] for name in callees if name in module.intrinsics
                },
                static_local={
                    name: module.static_local[name]
                    for name in callees
                    if name in module.static_local
                },
                inline_ptx_at=next(filter(None, (each.inline_ptx_at for each in builders)), None),
            )
        )
    return results


def _entry(code: Builder, kernel: Kernel) -> tuple[lowered.Function, tuple[EntryParameter, ...]]:
    statements = Statements(code)
    expressions = statements.expressions
    spelled, described = [], []
    for variable in kernel.entry.parameters:
        type_, name = variable.type, "%" + code.name("p_" + ir_types.identifier(variable.name))
        assert type_ is not None
        stored = ir_types.memory_type(type_)
        described.append(EntryParameter(stored, type_.size, type_.alignment))
        if types.is_aggregate(type_):
            spelled.append(f"ptr byval({stored}) align {type_.alignment} {name}")
            expressions.slots[variable] = Slot(name, type_, type_.alignment)
        else:
            is_restrict = variable.is_restrict and stored == "ptr"
            spelled.append(f"ptr noalias {name}" if is_restrict else f"{stored} {name}")
            slot = expressions.slots[variable] = expressions.allocate(variable.name, type_)
            code.emit(f"store {stored} {name}, ptr {slot.pointer}, align {slot.alignment}")
    dimensions = kernel.description.dimensions if kernel.description.kind == "range" else 0
    sizes = [f"%range.{dimension}" for dimension in range(dimensions)]

    def run(indices: list[str]) -> None:
        for dimension, (index, size) in enumerate(zip(indices, sizes, strict=True)):
            expressions.supplied |= {
                f"range index {dimension}": index,
                f"range size {dimension}": size,
            }
        statements.run_all(kernel.entry.body)

    statements.run_all(kernel.entry.before)
    range_mapping.for_each_index(code, sizes, run)
    statements.run_all(kernel.entry.after)
    spelled += [f"i64 {size}" for size in sizes]
    described += [EntryParameter("i64", 8, 8)] * len(sizes)
    heading = f"define void @{kernel.description.symbol}({', '.join(spelled)}) convergent nounwind"
    return code.finish(heading, "ret void"), tuple(described)
