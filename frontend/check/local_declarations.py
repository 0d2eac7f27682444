"""Declarations inside a function."""

from __future__ import annotations

from dataclasses import replace

from ..constants import evaluator, literals
from ..errors import SourceError, unsupported
from ..model import tree, types
from ..model.entities import Entity, Record, Scope, Variable
from ..model.tree import Expression, Statement
from ..model.types import Array, Class, Reference, Unknown, Value
from ..names import classes, declare, layout, lookup, reader
from ..source import Token, Tokens
from ..syntax.attributes import read_attributes
from ..syntax.brackets import kind_at, split
from ..syntax.declarations import Declaration, StaticAssertion, Unreadable, VariableDeclaration
from ..syntax.outline import looks_like_declaration, outline
from . import aggregates, calls, conversions, members, variables


def is_declaration(tokens: Tokens, scope: Scope) -> bool:
    """`a * b;` declares only if `a` is a type, and so does `a(b);`."""
    start = read_attributes(tokens, 0)[1]
    if kind_at(tokens, start) not in ("NAME", "::"):
        return looks_like_declaration(tokens)
    if kind_at(tokens, start + 1) != "::" and lookup.value_test(scope)(tokens[start]):
        return False
    if not looks_like_declaration(tokens):
        return False
    name = reader.read_name(tokens, start, scope)[0]
    return name.type is not None or name.error is not None


def declarations_in(tokens: Tokens) -> list[Declaration]:
    """In a function, `T a(b);` is a variable whatever `b` is."""
    return list(outline(tokens, lambda _: True))


def check_assertion(assertion: StaticAssertion, scope: Scope) -> None:
    condition, *message = split(assertion.arguments, lookup.value_test(scope)) or [[]]
    if not evaluator.condition(condition, scope, assertion.token):
        strings = [token for item in message for token in item if token.kind == "STRING"]
        text = literals.string(strings).decode(errors="replace")
        prefix = "" if assertion.token.source.is_library and text else "static assertion failed"
        raise SourceError(assertion.token, ": ".join(filter(None, (prefix, text))))


def check(declaration: Declaration, scope: Scope) -> list[Statement]:
    if isinstance(declaration, Unreadable):
        raise declaration.error
    if isinstance(declaration, StaticAssertion):
        check_assertion(declaration, scope)
    if isinstance(declaration, VariableDeclaration):
        for earlier in scope.names.get(declaration.name, ()):
            if isinstance(earlier, Variable):
                notes = [(earlier.token, "the first declaration is here")]
                raise SourceError(
                    declaration.token, f"'{declaration.name}' is declared twice", notes
                )
        if declaration.specifiers & {"extern", "thread_local"}:
            raise unsupported(declaration.token, "an extern or thread_local variable is")
        if declaration.bindings is not None:
            return _check_bindings(declaration, scope)
    entity = declare.declare(scope, declaration)
    if isinstance(entity, Record) and entity.declaration.is_anonymous_member:
        raise unsupported(entity.token, "an anonymous union outside a class is")
    if not isinstance(entity, Variable):
        return []
    try:
        return _check_variable(entity)
    except SourceError as error:
        entity.type = entity.type or Unknown(
            error
        )  # its uses repeat this error, which is shown once
        raise


def _check_variable(variable: Variable) -> list[Statement]:
    type_ = layout.complete(variables.type_of(variable), variable.token)
    if "constexpr" in variable.declaration.specifiers:
        evaluator.constant_of(variable, variable.token, is_strict=True)
        return []
    if variable.frame is None:
        if not type_.is_const:
            raise SourceError(variable.token, "a static variable in device code must be const")
        return []
    if type_.is_const and not variables.has_initializer(variable):
        raise SourceError(variable.token, f"the const variable '{variable.name}' needs a value")
    variable.alignment = layout.requested_alignment(variable.declaration.attributes, variable.scope)
    return [initialized(variable, variables.initializer_of(variable))]


def initialized(variable: Variable, value: Expression) -> Statement:
    bound = (
        value.operand
        if isinstance(variable.type, Reference) and isinstance(value, tree.AddressOf)
        else None
    )
    while isinstance(bound, tree.Member):
        bound = bound.object
    if isinstance(bound, tree.Temporary):
        bound.is_extended = True
    return tree.Declare(variable.token, variable, value)


def hidden_variable(
    name: Token, value: Expression, scope: Scope, by_reference: bool
) -> tuple[Variable, Statement]:
    """A variable that the user did not write."""
    type_ = (
        value.type.reference(not isinstance(value, tree.Place) or value.is_expiring)
        if by_reference
        else value.type.plain
    )
    declaration = VariableDeclaration(name, name.text, [], [])
    variable = Variable(name.text, name, scope, declaration, type_, scope.frame, order=name.order)
    return variable, initialized(variable, conversions.convert(value, type_))


def _check_bindings(declaration: VariableDeclaration, scope: Scope) -> list[Statement]:
    names, use = declaration.bindings or [], declaration.token
    whole = Variable("", use, scope, replace(declaration, bindings=None), frame=scope.frame)
    statements = _check_variable(whole)
    parts = _parts_of(variables.refer(whole, use, scope), len(names), scope)
    if len(parts) != len(names):
        raise SourceError(use, f"'{whole.type}' has {len(parts)} parts, not {len(names)}")
    for name, part in zip(names, parts, strict=True):
        variable, statement = hidden_variable(name, part, scope, by_reference=True)
        variable.is_binding = True
        scope.add(variable)
        statements.append(statement)
    return statements


def _parts_of(whole: Expression, count: int, scope: Scope) -> list[Expression]:
    use = whole.token
    if isinstance(whole.type, Array):
        return aggregates.elements_of(whole)
    if not isinstance(whole.type, Class):
        raise SourceError(use, f"'{whole.type}' cannot be taken apart")
    record = whole.type.record
    classes.members(record, use)
    getters: list[Entity] = lookup.by_arguments("get", [whole.type], use)
    if record.is_library and getters and not record.is_instance_of("std::pair"):
        return [
            calls.call("get", getters, None, [whole], use, [Value(types.SIZE, i)])
            for i in range(count)
        ]
    if not record.is_library and (
        lookup.member(record, "get", use) or any(not g.is_library for g in getters)
    ):
        raise unsupported(use, "taking apart a class that has its own 'get' is")
    return [members.value_of_field(whole, field, use) for field in record.fields]
