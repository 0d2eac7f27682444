"""A kernel's entry: takes the launch's parameters, and runs the kernel for this work-item."""

from __future__ import annotations

from ..core.lowered import EntryParameter, Function
from ..frontend.kernels.building.kernel import Kernel
from ..frontend.model import tree, types
from . import kernel_body, local_accessors, range_mapping
from .codegen import ir_types
from .codegen.builder import Builder
from .codegen.expressions import Expressions
from .codegen.memory import Slot
from .codegen.statements import Statements


def lower_entry(code: Builder, kernel: Kernel) -> tuple[Function, tuple[EntryParameter, ...]]:
    entry, description = kernel.entry, kernel.description
    statements = Statements(code)
    expressions = statements.expressions
    spelled, described = _receive_parameters(expressions, kernel)
    dimensions = description.dimensions if description.kind == "range" else 0
    sizes = [f"%range.{dimension}" for dimension in range(dimensions)]

    fields = None
    for statement in entry.before:
        if statement is entry.function_object and kernel_body.uses_only_fields(entry):
            assert isinstance(statement.value, tree.Fields)
            fields = kernel_body.field_slots(expressions, statement.value)
        else:
            statements.run(statement)

    def run(indices: list[str]) -> None:
        for dimension, (index, size) in enumerate(zip(indices, sizes, strict=True)):
            expressions.supplied |= {
                f"range index {dimension}": index,
                f"range size {dimension}": size,
            }
        kernel_body.run(expressions, entry, fields)

    range_mapping.for_each_index(code, sizes, run)
    statements.run_all(entry.after)
    spelled += [f"i64 {size}" for size in sizes]
    described += [EntryParameter("i64", 8, 8)] * len(sizes)
    heading = f"define void @{description.symbol}({', '.join(spelled)}) convergent nounwind"
    return code.finish(heading, "ret void"), tuple(described)


def _receive_parameters(
    expressions: Expressions, kernel: Kernel
) -> tuple[list[str], list[EntryParameter]]:
    """Gives each a slot. Returns them as the heading spells them, and as a launch needs them."""
    code, spelled, described = expressions.code, [], []
    offsets = local_accessors.known_offsets(kernel)
    for variable, parameter in zip(kernel.entry.parameters, kernel.entry.described, strict=True):
        type_, name = variable.type, "%" + code.name("p_" + ir_types.identifier(variable.name))
        assert type_ is not None
        stored = ir_types.memory_type(type_)
        described.append(EntryParameter(stored, type_.size, type_.alignment))
        if types.is_aggregate(type_):
            spelled.append(f"ptr byval({stored}) align {type_.alignment} {name}")
            slot = Slot(name, type_, type_.alignment)
        else:
            is_restrict = stored == "ptr" and variable in kernel.entry.restricted
            spelled.append(f"ptr noalias {name}" if is_restrict else f"{stored} {name}")
            slot = expressions.allocate(variable.name, type_)
            code.emit(f"store {stored} {name}, ptr {slot.pointer}, align {slot.alignment}")
        if parameter.layout.kind == "local_accessor":
            offset = offsets.get(parameter.name)
            slot = local_accessors.with_constants(expressions, slot, parameter, offset)
        expressions.slots[variable] = slot
    return spelled, described
