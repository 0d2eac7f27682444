"""Names a variable as `spelled` names the host's, so that the two can be tied by their names."""

from __future__ import annotations

from ...model.entities import Argument, Entity, Record, Template, Variable
from ...model.types import Array, Class, Enum, Pointer, Type, Value


def identity_of(variable: Variable) -> str:
    """It begins with "static " if it is a template's and each file has one of its own."""
    names, is_internal = [], "static" in variable.declaration.specifiers
    is_internal &= not isinstance(variable.scope.enclosing, Record)
    entity: Entity | None = variable
    while entity and (outer := entity.scope.enclosing):
        names.append(_with_arguments(entity))
        is_internal |= not entity.name
        entity = None if entity.scope.frame else outer
    name = "::".join(filter(None, reversed(names)))
    return f"static {name}" if is_internal and "<" in name else name


def _with_arguments(entity: Entity) -> str:
    if isinstance(entity, (Record, Variable)) and entity.template:
        return f"{entity.name}<{', '.join(map(_spelled, entity.arguments))}>"
    return entity.display_name


def _spelled(argument: Argument) -> str:
    if isinstance(argument, Template):
        return argument.name
    if isinstance(argument, Value):
        return str(argument.number if isinstance(argument.type, Enum) else argument)
    if isinstance(argument, Array):
        return f"{_spelled(argument.element)}[{argument.bound or ''}]"
    assert isinstance(argument, Type)
    const = "const " * argument.is_const
    if isinstance(argument, Pointer):
        return f"{const}{_spelled(argument.pointee)} *"
    if isinstance(argument, Class):
        return const + _with_arguments(argument.record)
    return str(argument)
