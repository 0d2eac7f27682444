"""Checks an expression: one function for each kind of node in the grammar."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from ...constants import evaluator, literals
from ...errors import SourceError, unsupported
from ...model import tree, types
from ...model.entities import Entity, Field, Name, NamedValue, Scope, Variable
from ...model.tree import Constant, Expression, HostValue
from ...model.types import Type, Unknown
from ...names import classes, layout, lookup, terminals, type_ids
from ...source import Token, Tokens
from ...syntax.parser import Syntax
from ...templates import values
from ..conversion import conversions
from ..function import statements
from ..objects import variables
from . import (
    calls,
    casts,
    conditionals,
    function_values,
    lambdas,
    member_pointers,
    members,
    operators,
    placement,
    privacy,
    throwing,
    user_literals,
)

_FUNCTION_NAMES = ("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__")


def check(syntax: Syntax, scope: Scope) -> Expression:
    return _checkers()[syntax.kind](syntax, scope)


def check_tokens(tokens: Tokens, scope: Scope, near: Token) -> Expression:
    return check(terminals.parse_tokens("expression", tokens, scope, near), scope)


def is_host(scope: Scope) -> bool:
    return scope.frame is not None and scope.frame.is_host and not scope.is_unevaluated


def check_operand(syntax: Syntax, scope: Scope) -> Expression:
    """In host code, an operand that we cannot follow need not stop us from typing the whole."""
    try:
        return check(syntax, scope)
    except SourceError as error:
        if not is_host(scope):
            raise
        return HostValue(Unknown(error), syntax.token, error)


def declared_type(tokens: Tokens, scope: Scope, near: Token) -> Type:
    """`decltype(tokens)`"""
    scope = scope.unevaluated()
    syntax = terminals.parse_tokens("expression", tokens, scope, near)
    expression = check(syntax, scope)
    privacy.check_unnamed_uses(expression, scope)
    return declared_type_of(syntax, expression)


def reference_behind(place: Expression) -> Expression | None:
    """The variable or the field of reference type that it was reached through."""
    if isinstance(place, tree.Dereference) and isinstance(place.operand, tree.Load):
        return place.operand.operand
    return None


def declared_type_of(syntax: Syntax, expression: Expression) -> Type:
    named = reference_behind(expression) or expression
    if isinstance(named, tree.FunctionName):
        is_declared = syntax.kind == "name" and lookup.is_function(syntax.children[0].entities[0])
        if not named.function:
            layout.complete(named.type, named.token)
        return named.type if is_declared else named.type.reference()
    if syntax.kind in ("name", "member", "arrow"):
        if isinstance(named, (tree.Local, tree.Global)):
            variable = named.variable
            return variable.binding_type or variables.type_of(variable)
        if isinstance(named, tree.Member):
            return classes.type_of_field(named.field)
    if isinstance(expression, tree.Place):
        return expression.type.reference(expression.is_expiring)
    return expression.type


def of_entity(
    entity: Entity, use: Token, scope: Scope, qualifier: Type | None = None
) -> Expression:
    if isinstance(entity, Variable):
        return variables.refer(entity, use, scope)
    if isinstance(entity, NamedValue):
        if entity.enumeration:
            type_ids.type_of_enumeration(entity.enumeration)
        if entity.value is None:
            raise SourceError(use, f"'{entity.name}' has no value yet")
        return values.as_expression(entity.value, use, scope)
    if isinstance(entity, Field):
        this = members.implicit_object(scope, entity.record, use, qualifier)
        if this is None and scope.is_unevaluated:
            this = calls.dereference(tree.This(entity.record.type.pointer(), use))
        if this is None:
            raise SourceError(use, f"the member '{entity.name}' needs an object here")
        return members.access(this, entity, use, scope)
    if lookup.is_function(entity):
        return function_values.of_name([entity], None, use)
    raise SourceError(use, f"'{entity.name}' is not a value")


def _name(syntax: Syntax, scope: Scope) -> Expression:
    name: Name = syntax.children[0]
    if name.error and name.text in _FUNCTION_NAMES and scope.frame:
        return string_of(scope.frame.function.name.encode(), name.token)
    if name.error:
        raise name.error
    if lookup.is_function(name.entities[0]):
        named = function_values.of_name(name.entities, name.arguments, name.token)
        if name.qualifier and (len(name.entities) == 1 or named.function):
            privacy.check(name.entities[0], name.qualifier, name.token, scope)
        return named
    return of_entity(name.entities[0], name.token, scope, name.qualifier)


def _number(syntax: Syntax, scope: Scope) -> Expression:
    if syntax.kind == "number" and (parts := literals.with_user_suffix(syntax.token)):
        return user_literals.check_number(syntax.token, *parts, scope)
    read = literals.number if syntax.kind == "number" else literals.character
    value, type_ = read(syntax.token)
    return Constant(type_, syntax.token, value)


def _string(syntax: Syntax, scope: Scope) -> Expression:
    character = literals.character_of_string(syntax.children)
    return string_of(literals.string(syntax.children), syntax.token, character)


def string_of(data: bytes, use: Token, character: types.Type = types.CHAR) -> Expression:
    length = len(data) // character.size + 1
    return tree.String(character.qualified(types.CONST).array(length), use, data)


def _keyword_constant(syntax: Syntax, scope: Scope) -> Expression:
    type_ = types.NULL_POINTER if syntax.kind == "nullptr" else types.BOOL
    return Constant(type_, syntax.token, int(syntax.kind == "true"))


def _size_or_alignment(syntax: Syntax, scope: Scope) -> Expression:
    operand, declared = syntax.children[0], None
    if operand.kind == "type_id":
        type_ = types.without_reference(type_ids.of_syntax(operand, scope))
    else:
        expression = check(operand, scope.unevaluated())
        if conversions.is_bit_field(expression):
            raise SourceError(syntax.token, "a bit-field has no size in bytes")
        privacy.check_unnamed_uses(expression, scope)
        type_ = expression.type
        declared = _declared_alignment(expression) if syntax.kind == "alignof" else None
    layout.exact(type_, syntax.token)
    number = type_.size if syntax.kind == "sizeof" else declared or type_.alignment
    return Constant(types.SIZE, syntax.token, number)


def _declared_alignment(expression: Expression) -> int | None:
    """A variable or a field may have another alignment than its type."""
    layout.complete(expression.type, expression.token)
    if isinstance(expression, tree.Member):
        layout.complete(expression.field.record.type, expression.token)
        return expression.field.alignment
    if isinstance(expression, (tree.Local, tree.Global)):
        variable = expression.variable
        requested = layout.requested_alignment(variable.declaration.attributes, variable.scope)
        return max(requested, expression.type.alignment)
    return None


def _braced(syntax: Syntax, scope: Scope) -> Expression:
    elements = [each.children[1] if each.kind == "designated" else each for each in syntax.children]
    designators = [
        _designator(each.children[0], scope) if each.kind == "designated" else None
        for each in syntax.children
    ]
    operands = [check_operand(each, scope) for each in elements]
    return tree.Braced(types.VOID, syntax.token, operands, designators, scope.is_unevaluated)


def _designator(written: Name | Syntax, scope: Scope) -> Token:
    """A field's name, or the number of `[number] = value`."""
    if isinstance(written, Name):
        return written.token
    return written.token.respelled("NUMBER", str(evaluator.integer_of(written, scope)))


def _refused(syntax: Syntax, scope: Scope) -> Expression:
    raise unsupported(syntax.token, "exceptions are" if syntax.kind == "throw" else "'delete' is")


@cache
def _checkers() -> dict[str, Callable[[Syntax, Scope], Expression]]:
    """Built late, because these modules import one another."""
    return {
        "name": _name,
        "number": _number,
        "character": _number,
        "string": _string,
        "user_literal": user_literals.check_text,
        "true": _keyword_constant,
        "false": _keyword_constant,
        "nullptr": _keyword_constant,
        "this": lambda syntax, scope: members.this_pointer(scope, syntax.token),
        "parenthesized": lambda syntax, scope: check(syntax.children[0], scope),
        "checked": lambda syntax, scope: syntax.children[
            0
        ],  # see kernels/host/instances/unnamed_calls.py
        "lambda": lambdas.check_lambda,
        "statement_expression": statements.check_statement_expression,
        "braced": _braced,
        "member": members.check_member,
        "arrow": members.check_member,
        "member_pointer": member_pointers.check,
        "call": calls.check_call,
        "subscript": operators.check_subscript,
        "increment": operators.check_postfix,
        "unary": operators.check_unary,
        "binary": operators.check_binary,
        "logical": operators.check_binary,
        "assign": operators.check_assignment,
        "comma": operators.check_comma,
        "conditional": conditionals.check_conditional,
        "construct": casts.check_cast,
        "compound_literal": casts.check_cast,
        "c_cast": casts.check_cast,
        "named_cast": casts.check_cast,
        "sizeof": _size_or_alignment,
        "alignof": _size_or_alignment,
        "noexcept": throwing.check_noexcept,
        "new": placement.check_new,
        "delete": _refused,
        "throw": _refused,
    }
