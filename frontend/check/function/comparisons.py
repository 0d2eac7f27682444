"""The bodies of comparison operators that are declared `= default`."""

from __future__ import annotations

from collections.abc import Iterator

from ...errors import SourceError
from ...model import tree, types
from ...model.entities import Function, Scope
from ...model.tree import Constant, Expression, Statement
from ...model.types import Array, Class, Reference, Type
from ...names import classes, layout
from ...source import Token
from ..conversion import conversions
from ..expression import calls, members, operators, overloaded, provided
from ..objects import aggregates, initialization, variables
from . import local_declarations

Pair = tuple[Expression, Expression]
_WEAKEST_FIRST = ("partial_ordering", "weak_ordering", "strong_ordering")


def defaulted_body(function: Function, scope: Scope) -> list[Statement]:
    use = function.token
    operands = [variables.refer(each, use, scope) for each in function.parameters]
    if function.has_this:
        operands.insert(0, calls.dereference(members.this_pointer(scope, use)))
    if len(operands) != 2 or not isinstance(operands[0].type, Class):
        raise SourceError(use, f"'{function.name}' cannot be defaulted with these parameters")
    left, right = operands
    if function.name == "operator==":
        return _equality(_pairs_of_parts(left, right), use, scope)
    if function.name == "operator<=>":
        return _ordering(function, [*_pairs_of_parts(left, right)], scope)
    symbol = use.respelled(function.name.removeprefix("operator"))
    if not (chosen := overloaded.choose_rewritten(symbol, operands, scope)):
        raise SourceError(use, f"there is no operator to derive '{function.name}' from")
    return [tree.Return(use, conversions.to_bool(operators.call(chosen, symbol, operands, scope)))]


def _pairs_of_parts(left: Expression, right: Expression) -> Iterator[Pair]:
    assert isinstance(left.type, Class)
    record, use = left.type.record, left.token
    layout.complete(left.type, use)
    for part in record.subobjects:
        is_anonymous = not part.name and not part.is_base
        if part.is_vtable_pointer or (is_anonymous and part.bit_width is not None):
            continue
        if record.is_union or is_anonymous or isinstance(classes.type_of_field(part), Reference):
            message = "a class with a union or a reference in it has no default comparison"
            raise SourceError(part.token, message)
        yield from _by_element(*(members.field_of(each, part, use) for each in (left, right)))


def _by_element(left: Expression, right: Expression) -> Iterator[Pair]:
    if not isinstance(left.type, Array):
        yield left, right
        return
    for pair in zip(aggregates.elements_of(left), aggregates.elements_of(right), strict=True):
        yield from _by_element(*pair)


def _equality(pairs: Iterator[Pair], use: Token, scope: Scope) -> list[Statement]:
    statements: list[Statement] = []
    for pair in pairs:
        are_equal = conversions.to_bool(operators.binary(use.respelled("=="), *pair, scope))
        differ = tree.Unary(types.BOOL, use, are_equal, "!")
        statements.append(
            tree.If(use, differ, tree.Return(use, Constant(types.BOOL, use, 0)), None)
        )
    return [*statements, tree.Return(use, Constant(types.BOOL, use, 1))]


def _ordering(function: Function, pairs: list[Pair], scope: Scope) -> list[Statement]:
    use, result = function.token, function.result
    assert result is not None
    orders = [_order_of(pair, result, use, scope) for pair in pairs]
    if result.plain is types.AUTO:
        result = function.result = _common_category(orders, use, scope)
    statements: list[Statement] = []
    zero = Constant(types.INT, use.respelled("NUMBER", "0"), 0)
    for order in orders:
        converted = initialization.direct(result, [order], use)
        held, declared = local_declarations.hidden_variable(use, converted, scope, False)
        place = variables.refer(held, use, scope)
        differ = conversions.to_bool(operators.binary(use.respelled("!="), place, zero, scope))
        returned = tree.Return(use, conversions.convert(place, result))
        statements += [declared, tree.If(use, differ, returned, None)]
    equal = provided.call("__three_way", [zero, zero], use, scope)
    return [*statements, tree.Return(use, initialization.direct(result, [equal], use))]


def _order_of(pair: Pair, result: Type, use: Token, scope: Scope) -> Expression:
    """If the result's type is written out, a class without `<=>` is ordered by `==` and `<`."""
    symbol = use.respelled("<=>")
    may_be_derived = isinstance(pair[0].type, Class) and isinstance(result, Class)
    if not may_be_derived or overloaded.choose("<=>", [*pair], symbol, scope, None):
        return operators.binary(symbol, *pair, scope)
    assert isinstance(result, Class)

    def test(spelling: str, operands: Pair, then: int, otherwise: Expression) -> Expression:
        holds = conversions.to_bool(operators.binary(use.respelled(spelling), *operands, scope))
        return tree.Conditional(types.INT, use, holds, Constant(types.INT, use, then), otherwise)

    sign: Expression = Constant(types.INT, use, 1)
    if result.record.name == "partial_ordering":
        sign = test("<", pair[::-1], 1, Constant(types.INT, use, 2))
    sign = test("==", pair, 0, test("<", pair, -1, sign))
    return provided.call("__ordering_from", [sign], use, scope, [result.plain])


def _common_category(orders: list[Expression], use: Token, scope: Scope) -> Type:
    categories = [provided.type_named(name, use, scope) for name in _WEAKEST_FIRST]
    found = {each.type.plain for each in orders}
    if strange := found.difference(categories):
        raise SourceError(use, f"'{min(map(str, strange))}' is not one of <compare>'s orderings")
    return next((each for each in categories if each in found), categories[-1])
