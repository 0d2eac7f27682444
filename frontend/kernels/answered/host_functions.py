"""Finds the definition of a host function that the host compiler names, and makes its instance."""

from __future__ import annotations

from collections.abc import Sequence

from ....core.host_answers import Named, path_of
from ...errors import SourceError, UndecidedError
from ...model.entities import Binding, Entity, Function, Record, Scope
from ...names import classes
from ...syntax.declarations import FunctionDeclaration, TemplateParameter
from ...syntax.outline import members_of
from ...templates import arguments as template_arguments
from ...templates import instances
from ..host import definitions
from ..host.definitions import Placed
from .bodies import bound


def may_define(placed: Placed, named: Named) -> bool:
    """By names alone. The host spells operators, constructors and their like in its own way."""
    declaration = placed.declaration
    if not isinstance(declaration, FunctionDeclaration) or declaration.body is None:
        return False
    if named.name.isidentifier() and declaration.name.isidentifier():
        return declaration.name == named.name
    return (declaration.name == "operator()") == (named.name == "operator()")


def is_in_scope(placed: Placed, named: Named) -> bool:
    written = [*placed.scope.owner.qualified_name.split("::")] if placed.scope.owner else []
    written += placed.class_names
    return all(name in written for name in path_of(named.outer) if name.isidentifier())


def members_placed(record: Record) -> list[Placed]:
    """Of a local class, which the file's outline does not have."""
    around = (record.declaration,)
    return [Placed(each, record.scope, around) for each in members_of(record.declaration)]


def instance_of(placed: Placed, owner: Entity | None, arguments: Sequence[Binding]) -> Function:
    """`owner` is the class or namespace that the host compiler has it in."""
    declaration = placed.declaration
    assert isinstance(declaration, FunctionDeclaration)
    if isinstance(owner, Record):
        scope, headers = _as_member(placed, owner)
    elif any(each.template_headers for each in placed.classes):
        message = "a kernel in a friend of a class template is not supported; move it to a member"
        raise UndecidedError(declaration.token, message)
    else:
        scope, headers = definitions.scope_of(placed), declaration.template_headers
    function = Function(declaration.name, declaration.token, scope, declaration)
    function.owner = owner if isinstance(owner, Record) else None
    function.arguments = template_arguments.flatten(arguments)
    if headers and headers[-1]:
        function.scope, function.template = bound(declaration, headers[-1], scope, arguments)
    return function


def _as_member(placed: Placed, owner: Record) -> tuple[Scope, list[list[TemplateParameter]]]:
    declaration = placed.declaration
    scope = classes.members(owner, declaration.token)
    if placed.classes and placed.classes[-1].token is owner.declaration.token:
        return scope, declaration.template_headers
    for written, outer, headers in instances.out_of_line(owner, declaration.name):
        if written.token is declaration.token:
            return outer, headers
    raise SourceError(declaration.token, f"this is not a member of '{owner.type}'")
