"""The library's classes and functions that the language itself is defined by, such as `<=>`'s."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.entities import Argument, Entity, Namespace, Scope, Template
from ...model.tree import Expression
from ...model.types import Type
from ...names import lookup, reader
from ...source import Token
from ...templates import instances
from . import calls


def _find(name: str, use: Token, scope: Scope) -> list[Entity]:
    (std,) = lookup.in_namespace(scope.unit.root, "std", use, (Namespace,))
    assert isinstance(std, Namespace)
    return lookup.in_namespace(std, name, use)


def type_named(name: str, use: Token, scope: Scope, *arguments: Argument) -> Type:
    """`std::name`, or `std::name<arguments>`."""
    entity = _find(name, use, scope)[0]
    if isinstance(entity, Template):
        entity = instances.instantiate(entity, arguments, use)
    type_ = reader.type_named(entity, use)
    assert type_ is not None
    return type_


def call(
    name: str,
    arguments: list[Expression],
    use: Token,
    scope: Scope,
    explicit: Sequence[Argument] | None = None,
) -> Expression:
    return calls.call(name, _find(name, use, scope), None, arguments, use, explicit)
