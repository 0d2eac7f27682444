"""Literals with a suffix of the program's own, which are calls of an `operator""`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from ...constants import evaluator, literals
from ...errors import SourceError, UnknownNameError
from ...model import tree, types
from ...model.entities import Entity, Function, Scope, Template
from ...model.tree import Constant, Expression
from ...model.types import Class, Floating, Integer, Type, Value
from ...names import lookup
from ...source import Token
from ...syntax.parser import Syntax
from ...templates import values
from ..conversion import conversions
from ..function import functions
from . import calls, expressions


def check_number(use: Token, digits: str, suffix: str, scope: Scope) -> Expression:
    found = _operators(suffix, use, scope)
    kind = types.LONG_DOUBLE if literals.is_floating(digits) else types.UNSIGNED_LONG_LONG
    if cooked := _taking(found, kind):
        written = digits + ("l" if isinstance(kind, Floating) else "ull")
        number = literals.number(use.respelled("NUMBER", written))[0]
        call = _call(cooked, [Constant(kind, use.respelled("NAME", use.text), number)], use)
        return _evaluated_now(call, scope) if isinstance(kind, Floating) else call
    if raw := _taking(found, types.CHAR.qualified(types.CONST).pointer()):
        return _call(raw, [expressions.string_of(digits.encode(), use)], use)
    return _call(found, [], use, [Value(types.CHAR, ord(each)) for each in digits])


def check_text(syntax: Syntax, scope: Scope) -> Expression:
    """A character or a string, and its suffix."""
    literal, use = expressions.check(syntax.children[0], scope), syntax.token
    found = _operators(syntax.children[1].text, use, scope)
    if not isinstance(literal, tree.String):
        return _call(_taking(found, literal.type), [literal], use)
    assert isinstance(literal.type, types.Array)
    character, units = literal.type.element.plain, literal.units
    templates = [each for each in found if isinstance(each, Template)]
    if of_objects := [each for each in templates if not each.parameters[-1].is_pack]:
        return _call(of_objects, [], use, [values.of_expression(literal, scope)])
    if plain := _taking(found, types.decayed(literal.type), types.SIZE):
        return _call(plain, [literal, Constant(types.SIZE, use, len(units))], use)
    assert isinstance(character, Integer)
    return _call(found, [], use, [character, *(Value(character, each) for each in units)])  # GNU's


def _operators(suffix: str, use: Token, scope: Scope) -> list[Entity]:
    if found := lookup.unqualified(scope, f'operator""{suffix}', use):
        return found
    raise UnknownNameError(use, f"there is no 'operator\"\"{suffix}' for this literal")


def _taking(found: list[Entity], *wanted: Type) -> list[Entity]:
    def parameters_of(function: Function) -> tuple[Type, ...]:
        functions.signature(function)
        return tuple(each.type.plain for each in function.parameters if each.type)

    return [each for each in found if isinstance(each, Function) and parameters_of(each) == wanted]


def _call(
    found: Sequence[Entity],
    arguments: list[Expression],
    use: Token,
    explicit: list[Type | Value] | None = None,
) -> Expression:
    return calls.call(
        found[0].name if found else 'operator""', found, None, arguments, use, explicit
    )


def _evaluated_now(call: Expression, scope: Scope) -> Expression:
    """The operator takes a `long double`, which exists only at compile time."""
    with suppress(SourceError):
        if isinstance(call.type, Class):
            constant = values.as_expression(values.of_expression(call, scope), call.token, scope)
            return conversions.convert(constant, call.type)
        return Constant(call.type, call.token, evaluator.number_in(call).number)
    return call
