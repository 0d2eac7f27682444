"""`return`, and the result type that a function deduces from it."""

from __future__ import annotations

from ...errors import SourceError
from ...model import tree, types
from ...model.entities import Function, Scope
from ...model.tree import Expression, Statement
from ...model.types import Class, Type
from ...names import layout, terminals
from ...records import replace
from ...source import Token, Tokens
from ...syntax.parser import Syntax
from ...templates import deduction
from ..conversion import conversions
from ..expression import expressions
from . import functions, statements


def check(body: statements.Body, use: Token, tokens: Tokens, scope: Scope) -> Statement:
    function, written = body.function, body.result_as_written
    value = None
    if tokens:
        syntax = terminals.parse_initializer(tokens, scope, use)
        value = expressions.check(syntax, scope)
    if deduction.deduced_part(written):
        deduced = _deduce(written, syntax, value) if value else types.VOID
        if function.result not in (written, deduced):
            message = f"this returns '{deduced}', but another statement returns '{function.result}'"
            raise SourceError(use, message)
        function.result = deduced
    result = function.result or types.VOID
    if result is types.VOID:
        if value and (value.type.plain is not types.VOID or isinstance(value, tree.Braced)):
            raise SourceError(use, f"'{function.display_name}' returns no value")
        return tree.Return(use, value)
    if value is None:
        raise SourceError(use, f"'{function.display_name}' must return a '{result}'")
    if isinstance(result, Class) and isinstance(value, tree.Place) and _is_own(syntax, value):
        return tree.Return(use, _moved_or_copied(value, result))
    return tree.Return(use, conversions.convert(value, layout.complete(result, use)))


def note_absence(function: Function) -> None:
    """For a body without any `return`."""
    if isinstance(function.result, types.Deduced):
        function.result = types.VOID
    elif function.result is not types.VOID and function.declaration.body:
        message = f"'{function.display_name}' returns no value"
        function.scope.unit.reporter.warn("return-type", function.token, message)


def warn_of_open_end(function: Function, body: Statement) -> None:
    if function.result is not types.VOID and not function.is_library and _surely_may_end(body):
        message = f"'{function.display_name}' does not return a value on every path"
        function.scope.unit.reporter.warn("return-type", function.token, message)


def _surely_may_end(statement: Statement) -> bool:
    """A `switch` may cover all values and a call may never come back, so those count as ends."""
    match statement:
        case tree.Block():
            return all(map(_surely_may_end, statement.statements))
        case tree.If() if not isinstance(statement.condition, tree.Constant):
            branches = statement.then, statement.otherwise
            return any(each is None or _surely_may_end(each) for each in branches)
        case tree.Loop():
            is_endless = not statement.condition or isinstance(statement.condition, tree.Constant)
            return statement.tests_first and not is_endless
        case tree.Evaluate():
            return statement.expression.type is not types.VOID
    return isinstance(statement, tree.Declare)


def _deduce(written: Type, syntax: Syntax, value: Expression) -> Type:
    if written is types.DECLTYPE_AUTO:
        return expressions.declared_type_of(syntax, value)
    return functions.as_result(deduction.deduce_auto(written, value))


def _is_own(syntax: Syntax, value: Expression) -> bool:
    """A local variable or an rvalue reference, which `return` may move from."""
    declared = expressions.declared_type_of(syntax, value) if syntax.kind == "name" else None
    is_rvalue_reference = isinstance(declared, types.Reference) and declared.is_rvalue
    return isinstance(value, tree.Local) or is_rvalue_reference


def _moved_or_copied(local: tree.Place, result: Class) -> Expression:
    moved = replace(local)
    moved.is_expiring = True
    try:
        return conversions.convert(moved, result)
    except SourceError:
        return conversions.convert(local, result)
