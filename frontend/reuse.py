"""Keeps the checked library from one compile to the next, as a precompiled header would.

Most of a small kernel's time goes into instantiating and checking library code that the last
kernel needed too. So a unit is used again, once all that is the file's has been taken out of it.
That is sound unless the file changed what library code means, by specialising or overloading inside
it. Such a unit is never kept, and such a file gets a new one.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from .model import types
from .model.entities import Argument, Entity, Function, Record, Scope, Template
from .model.types import Array, Class, Enum, Floating, Integer, Pointer, Reference, Value
from .unit import NeedsNewUnit, Unit

Result = TypeVar("Result")

_MOST_INSTANCES = 30_000  # `std::array<int, N>` alone could fill any memory
_NUMBERS = (Integer, Floating)

_spare: list[Unit] = []


def with_unit(work: Callable[[Unit], Result]) -> Result:
    """`work` compiles one file. It may run twice, and only one thread at a time may call this."""
    unit = _spare.pop() if _spare else Unit()
    try:
        result = work(unit)
    except NeedsNewUnit:
        return work(Unit())
    if not unit.reporter.error_count:
        _keep(unit)
        return result
    # An error's notes tell what was instantiated, which must not depend on earlier files.
    return result if unit.is_new or unit.reporter.has_met_limit else work(Unit())


def _keep(unit: Unit) -> None:
    if unit.is_customized:
        return
    for table, key in unit.memoized:
        if all(map(is_shared_argument, key)):
            unit.shared_instances += 1
        else:
            table.pop(key, None)
    root = unit.root.members
    kept = {name: [e for e in found if e.is_library] for name, found in root.names.items()}
    root.names = {name: found for name, found in kept.items() if found}
    root.directives = [each for each in root.directives if each.is_library]
    unit.forget_file()
    unit.is_new = False
    if unit.shared_instances + len(unit.outcomes) <= _MOST_INSTANCES:
        _spare.append(unit)


def is_shared(entity: Entity) -> bool:
    """Whether it is the library's, and instantiated with nothing of the file's."""
    if entity.is_shared is None:
        arguments = entity.arguments if isinstance(entity, (Record, Function)) else ()
        entity.is_shared = (
            entity.is_library
            and all(map(is_shared_argument, arguments))
            and _is_shared_scope(entity.scope)
        )
    return entity.is_shared


def _is_shared_scope(scope: Scope) -> bool:
    outer = scope.frame.function if scope.frame else scope.enclosing
    return outer is None or is_shared(outer)


def is_shared_argument(argument: Argument) -> bool:
    if isinstance(argument, _NUMBERS):
        return True
    match argument:
        case Value(type=type_):  # a pointer or a reference stands for a variable of the file's
            return not isinstance(type_, (Pointer, Reference)) and is_shared_argument(type_)
        case Class(record=entity) | Enum(enumeration=entity):
            # For a class in the global namespace, ADL finds the file's functions.
            return is_shared(entity) and entity.scope.enclosing is not entity.scope.unit.root
        case Template():
            return is_shared(argument)
        case Pointer(pointee=inner) | Reference(referent=inner) | Array(element=inner):
            return not argument.is_dependent and is_shared_argument(inner)
    return argument.plain in (types.VOID, types.NULL_POINTER)
