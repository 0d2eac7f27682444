"""Finds, in the other files of a link, the definition of a function that is only declared."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from ...check.function import definitions, functions
from ...errors import SourceError
from ...model import types
from ...model.entities import Entity, Function, Namespace, Record, Template, spell_arguments
from ...names import classes, layout
from ...names.declare import SPECIALIZATIONS
from ...source import Token
from ...templates import arguments, deduction


def external_definition(declared: Function, use: Token) -> Function | None:
    if _is_internal(declared):
        return None
    found = [
        definition
        for unit in declared.scope.unit.linked
        for other in _candidates(declared, unit.root, use)
        if not _is_internal(other)
        if _parameters(other) == _parameters(declared)
        if functions.is_defined(definition := functions.definition_of(other, use))
    ]
    if not found:
        return None
    notes = [(each.token, "it is defined here") for each in dict.fromkeys(found)]
    if len(notes) > 1 and "inline" not in found[0].declaration.specifiers:
        raise SourceError(
            use, f"'{declared.qualified_name}' is defined in more than one file", notes
        )
    if _interface(found[0], use) != _interface(declared, use):
        raise SourceError(
            use, f"the files disagree on the types of '{declared.qualified_name}'", notes
        )
    return found[0]


def _candidates(declared: Function, root: Namespace, use: Token) -> list[Function]:
    named = _counterparts(declared, root, use)
    if not declared.template:
        return [each for each in named if isinstance(each, Function)]
    templates = (each for each in named if isinstance(each, Template))
    return [
        instance
        for template in templates
        for instance in _specialized(template, use)
        if spell_arguments(instance.arguments) == spell_arguments(declared.arguments)
    ]


def _specialized(template: Template, use: Token) -> Iterator[Function]:
    """The instances that an explicit specialisation may be of."""
    for special in definitions.home(template).names.get(template.name + SPECIALIZATIONS, ()):
        if isinstance(special, Function):
            with suppress(SourceError):
                written = arguments.read(special.declaration.specialized_for or [], special.scope)
                yield deduction.from_signature(template, written, special, use)


def _is_internal(function: Function) -> bool:
    return function.owner is None and "static" in function.declaration.specifiers


def _counterparts(entity: Entity, root: Namespace, use: Token) -> list[Entity]:
    """What has the same qualified name in another file."""
    outer = entity.scope.enclosing
    if outer is None:
        return [root]
    scopes = [
        each.members if isinstance(each, Namespace) else classes.members(each, use)
        for each in _counterparts(outer, root, use)
        if isinstance(each, (Namespace, Record))
    ]
    return [each for scope in scopes for each in scope.names.get(entity.name, ())]


def _parameters(function: Function) -> list[str]:
    """Each file has its own objects for the types, so they are compared by their spelling."""
    functions.signature(function)
    return [
        *(str(each.type and each.type.plain) for each in function.parameters),
        *sorted(function.declaration.qualifiers),
    ]


def _interface(function: Function, use: Token) -> list[object]:
    result = functions.result_of(function, use)
    passed = [each.type for each in function.parameters if each.type] + [result] * (
        result is not types.VOID
    )
    return [str(result), *(layout.complete(each, use).size for each in passed)]
