"""The file's function definitions, and the instances that other code asks for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ..check import calls, expressions, functions, members, traits
from ..errors import SourceError
from ..model.entities import Entity, Function, Name, Namespace, Record, Scope, Template
from ..model.tree import Expression
from ..model.types import VOID, Class
from ..names import classes, declare, lookup, reader, terminals
from ..preprocess.lexer import lex_at
from ..source import Token, Tokens
from ..syntax.brackets import kind_at
from ..syntax.declarations import (
    ClassDeclaration,
    Declaration,
    FunctionDeclaration,
    NamespaceDeclaration,
    VariableDeclaration,
)
from ..syntax.lambdas import read_lambda
from ..syntax.outline import members_of, namespace_members
from ..templates import arguments as template_arguments
from ..templates import deduction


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
    declaration, scope, token = (
        definition.declaration,
        definition.scope,
        definition.declaration.token,
    )
    if not isinstance(declaration, FunctionDeclaration):
        declaration = FunctionDeclaration(token, declaration.name, [], [])
    owner: Entity | None = None
    for written in definition.classes:
        found = [each for each in scope.names.get(written.name, ()) if isinstance(each, Record)]
        if not found:
            raise SourceError(written.token, f"cannot find the class '{written.name}'")
        owner, scope = found[-1], classes.members(found[-1], token)
    if declaration.qualifier:
        name = reader.read_name(declaration.qualifier, 0, scope)[0]
        if name.error:
            raise name.error
        owner = name.type.record if isinstance(name.type, Class) else name.entities[0]
        scope = (
            classes.members(owner, token)
            if isinstance(owner, Record)
            else owner.members
            if isinstance(owner, Namespace)
            else scope
        )
    is_member = isinstance(owner, Record) and "friend" not in declaration.specifiers
    function = Function(
        declaration.name,
        token,
        scope,
        declaration,
        owner if isinstance(owner, Record) and is_member else None,
    )
    if declaration.specialized_for:
        function.arguments = tuple(template_arguments.read(declaration.specialized_for, scope))
    return function


def methods_of(record: Record, use: Token) -> list[Function]:
    entities = [each for named in classes.members(record, use).names.values() for each in named]
    return [functions.definition_of(each, use) for each in entities if isinstance(each, Function)]


def named_instances(name: Name) -> list[Function]:
    """What `f<float>`, `A<int>::f` or `A<int>` stands for, without a call to deduce from."""
    if name.error:
        raise name.error
    if isinstance(name.type, Class):
        return methods_of(name.type.record, name.token)
    found, failure = [], None
    for entity in filter(lookup.is_function, name.entities):
        try:
            if isinstance(entity, Template):
                given = template_arguments.distribute(entity, name.arguments or (), name.token)
                entity = deduction.instantiate(entity, given, name.token)
            assert isinstance(entity, Function)
            found.append(functions.definition_of(entity, name.token))
        except SourceError as error:
            failure = error
    if failure and not found:
        raise failure
    return list(dict.fromkeys(found))


def callee_of(tokens: Tokens, scope: Scope) -> list[Function]:
    """The function that a call in host code calls."""
    syntax = terminals.parse_tokens("expression", tokens, scope, tokens[0])
    if syntax.kind != "call" or syntax.children[0].kind not in ("name", "member", "arrow"):
        return []
    callee, written = syntax.children
    name: Name = callee.children[-1]
    this = None if callee.kind == "name" else members.object_of(callee, scope)
    entities = members.find(this, name) if this else name.entities
    if not all(map(lookup.is_function, entities)):
        this = expressions.check(callee, scope)
        if not isinstance(this.type, Class):
            return []
        entities = lookup.member(this.type.record, "operator()", name.token)
    arguments = calls.check_arguments(written, scope)
    if this is None and not name.is_qualified:
        entities = [
            *dict.fromkeys(
                entities
                + lookup.by_arguments(name.text, [each.type for each in arguments], name.token)
            )
        ]
    if name.error and not entities:
        raise name.error
    try:
        return [
            functions.definition_of(
                calls.resolve(name.text, entities, this, arguments, name.token, name.arguments),
                name.token,
            )
        ]
    except SourceError as error:
        # We know little of the host's conversions, but one candidate needs no resolution.
        try:
            only = named_instances(Name(name.token, name.text, entities, arguments=name.arguments))
        except SourceError:
            only = []
        if len(only) != 1 or (
            only[0].template and len(name.arguments or ()) < len(only[0].arguments)
        ):
            raise error from None
        return only


def explicit_instances(instantiation: Placed) -> list[Function]:
    """`template void f<float>(float *);` or `template class A<int>;`"""
    declaration, scope, token = (
        instantiation.declaration,
        instantiation.scope,
        instantiation.declaration.token,
    )
    spelled = [*declaration.qualifier, *lex_at(token, "::" * bool(declaration.qualifier)), token]
    if declaration.specialized_for is not None:
        spelled += [token.respelled("<"), *declaration.specialized_for, token.respelled(">")]
    name = reader.read_name(spelled, 0, scope)[0]
    if not isinstance(declaration, FunctionDeclaration) or name.error:
        return named_instances(name)
    parameters = functions.enter(Function(name.text, token, scope, declaration), is_host=True)[1]
    arguments: list[Expression] = [traits.stand_in(each.type or VOID, token) for each in parameters]
    return [
        functions.definition_of(
            calls.resolve(name.text, name.entities, None, arguments, token, name.arguments), token
        )
    ]
