"""The file's function definitions, wherever they stand."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ...errors import SourceError
from ...model.entities import Function, Namespace, Record, Scope
from ...model.types import Class
from ...names import classes, declare, reader
from ...source import Tokens
from ...syntax.brackets import kind_at
from ...syntax.declarations import (
    ClassDeclaration,
    Declaration,
    FunctionDeclaration,
    NamespaceDeclaration,
    VariableDeclaration,
)
from ...syntax.lambdas import read_lambda
from ...syntax.outline import members_of, namespace_members
from ...templates import arguments as template_arguments


class Placed(NamedTuple):
    """A declaration, the namespace that it stands in, and the classes around it there."""

    declaration: Declaration
    scope: Scope
    classes: tuple[ClassDeclaration, ...]

    @property
    def is_templated(self) -> bool:
        in_template = any(each.template_headers for each in self.classes)
        return in_template or any(self.declaration.template_headers)

    @property
    def body(self) -> Tokens:
        if isinstance(self.declaration, VariableDeclaration):
            return self.declaration.initializer
        return (isinstance(self.declaration, FunctionDeclaration) and self.declaration.body) or []

    @property
    def mentioned_as(self) -> str:
        """Constructors and operators are not called by name, so their class stands for them."""
        declaration = self.declaration
        if declaration.name.isidentifier():
            return declaration.name
        return (
            self.classes[-1].name
            if self.classes
            else (declaration.qualifier or [declaration.token])[0].text
        )


def placed(
    declarations: Iterable[Declaration], scope: Scope, around: tuple[ClassDeclaration, ...] = ()
) -> Iterator[Placed]:
    for declaration in declarations:
        if isinstance(declaration, NamespaceDeclaration):
            namespace = declare.open_namespace(scope, declaration.name, declaration.token)
            yield from placed(namespace_members(declaration), namespace.members)
        else:
            yield Placed(declaration, scope, around)
            if isinstance(declaration, ClassDeclaration):
                yield from placed(members_of(declaration), scope, (*around, declaration))


def generic_lambdas(tokens: Tokens, scope: Scope) -> Iterator[Placed]:
    """`auto name = [&](auto x) {...}` is a template like any other, if it is called by name."""
    called = {token.text for token in tokens if kind_at(tokens, token.order + 1) in ("(", ".")}
    for token in tokens:
        if token.kind == "[" and kind_at(tokens, token.order - 1) == "=":
            name, found = tokens[token.order - 2].text, read_lambda(tokens, token.order)
            if found and found[0].function.template_headers and name in called:
                yield Placed(replace(found[0].function, name=name), scope, ())


def function_of(definition: Placed) -> Function:
    """For one that is not templated. A variable's initializer is read as if it were a function."""
    declaration, scope = definition.declaration, _scope_of(definition)
    if not isinstance(declaration, FunctionDeclaration):
        declaration = FunctionDeclaration(declaration.token, declaration.name, [], [])
    function = Function(declaration.name, declaration.token, scope, declaration)
    if isinstance(scope.owner, Record) and "friend" not in declaration.specifiers:
        function.owner = scope.owner
    if declaration.specialized_for:
        function.arguments = tuple(template_arguments.read(declaration.specialized_for, scope))
    return function


def _scope_of(definition: Placed) -> Scope:
    scope, use = definition.scope, definition.declaration.token
    for written in definition.classes:
        found = [each for each in scope.names.get(written.name, ()) if isinstance(each, Record)]
        if not found:
            raise SourceError(written.token, f"cannot find the class '{written.name}'")
        scope = classes.members(found[-1], use)
    if not definition.declaration.qualifier:
        return scope
    name = reader.read_name(definition.declaration.qualifier, 0, scope)[0]
    if isinstance(name.type, Class):
        return classes.members(name.type.record, use)
    if name.entities and isinstance(name.entities[0], Namespace):
        return name.entities[0].members
    raise name.error or SourceError(name.token, f"'{name.text}' is not a class or a namespace")
