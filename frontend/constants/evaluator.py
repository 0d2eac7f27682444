"""Constant expressions: which variables are constants, and the values that the checker asks for."""

from __future__ import annotations

from .. import limits
from ..check.conversion import conversions
from ..check.expression import expressions
from ..check.objects import variables
from ..errors import SourceError
from ..model import types
from ..model.entities import Scope, Variable
from ..model.tree import Constant, Expression
from ..model.types import Integer, Value
from ..names import terminals
from ..source import Token, Tokens
from ..syntax.parser import Syntax
from . import interpreter
from .storage import NotConstantError, Stored

__all__ = ["NotConstantError"]


def evaluate(expression: Expression, is_strict: bool = True) -> Stored:
    """Unless `is_strict`, whatever can be computed counts, even if C++ calls it no constant."""
    if isinstance(expression, Constant):
        return expression.value
    return interpreter.Interpreter(is_strict, limits.CONSTANT_STEPS).full_value(expression)


def value_of(syntax: Syntax, scope: Scope) -> Value:
    return number_in(expressions.check(syntax, scope.unevaluated()))


def number_in(expression: Expression) -> Value:
    expression = conversions.to_scalar(expression)
    number = evaluate(expression)
    if not isinstance(number, (int, float)):
        raise NotConstantError(
            expression.token, f"only numbers are supported here, not a '{expression.type}'"
        )
    return Value(expression.type.plain, number)


def typed_integer_of(syntax: Syntax, scope: Scope) -> tuple[int, types.Type]:
    value = value_of(syntax, scope)
    if not types.is_integral(value.type):
        raise SourceError(syntax.token, f"expected an integer constant, not a '{value.type}'")
    return int(value.number), value.type


def integer_of(syntax: Syntax, scope: Scope) -> int:
    return typed_integer_of(syntax, scope)[0]


def integer(tokens: Tokens, scope: Scope, near: Token) -> int:
    return integer_of(terminals.parse_tokens("expression", tokens, scope, near), scope)


def condition(tokens: Tokens, scope: Scope, near: Token) -> bool:
    expression = expressions.check_tokens(tokens, scope.unevaluated(), near)
    return bool(evaluate(conversions.to_bool(expression)))


def may_be_constant(variable: Variable) -> bool:
    """C++'s rule: `constexpr`, or a const integer."""
    if "constexpr" in variable.declaration.specifiers:
        return True
    type_ = variables.type_of(variable)
    is_integer = isinstance(types.representation(type_), Integer)
    return is_integer and type_.qualifiers == types.CONST and not variable.is_parameter


def is_constant(variable: Variable) -> bool:
    try:
        constant_of(variable, variable.token, is_strict=True)
    except SourceError:
        if "constexpr" in variable.declaration.specifiers:
            raise
        return False
    return True


def constant_of(variable: Variable, use: Token, is_strict: bool) -> list[Stored]:
    """The cell that holds a constant's value."""
    is_const = variables.type_of(variable).qualifiers == types.CONST and not variable.is_parameter
    if not may_be_constant(variable) and (is_strict or not is_const):
        notes = [(variable.token, "it is declared here")]
        raise NotConstantError(use, f"'{variable.name}' is not a constant", notes)
    if is_strict not in variable.constants and True not in variable.constants:
        if variable.is_being_checked or not variables.has_initializer(variable):
            raise NotConstantError(use, f"the value of '{variable.name}' is not known here")
        with variable.scope.unit.instantiating(use, variable):
            initializer = variables.initializer_of(variable)
            variable.is_being_checked = True
            try:
                variable.constants[is_strict] = [evaluate(initializer, is_strict)]
            finally:
                variable.is_being_checked = False
    return variable.constants.get(True) or variable.constants[is_strict]
