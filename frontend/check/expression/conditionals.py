"""`a ? b : c`, and the type that two operands have in common."""

from __future__ import annotations

from ...errors import SourceError
from ...model import tree, types
from ...model.entities import Scope
from ...model.tree import Expression, Place
from ...model.types import Class, Pointer, Reference, Type
from ...source import Token
from ...syntax.parser import Syntax
from ..conversion import conversions, ranking, user_conversions
from ..function import local_declarations
from ..objects import variables
from . import calls, expressions, provided, vectors


def check_conditional(syntax: Syntax, scope: Scope) -> Expression:
    tested = expressions.check_operand(syntax.children[0], scope)
    arms = [expressions.check(each, scope) for each in syntax.children[1:]]
    if len(arms) == 2 and vectors.is_vector(tested.type):
        return provided.call("__vector_choice", [tested, *arms], syntax.token, scope)
    if len(arms) == 1:
        return _without_middle(tested, arms[0], syntax.token, scope)
    return _choice(tested, arms[0], arms[1], syntax.token)


def _without_middle(first: Expression, second: Expression, use: Token, scope: Scope) -> Expression:
    """GNU's `first ?: second`, which evaluates `first` once."""
    places = (each for each in first.nodes() if isinstance(each, Place))
    is_volatile = any(each.type.qualifiers & types.VOLATILE for each in places)
    is_read_twice = not first.has_effects() and not is_volatile
    if is_read_twice or scope.frame is None or scope.frame.is_host:
        return _choice(first, first, second, use)
    is_kept = ranking.is_lvalue(first) and ranking.is_lvalue(second) and first.type is second.type
    is_kept &= not conversions.is_bit_field(first)
    first = first if is_kept else conversions.value(first)
    held, declared = local_declarations.hidden_variable(use, first, scope, is_kept)
    tested, chosen = (variables.refer(held, use, scope) for _ in range(2))
    if not is_kept:
        chosen = conversions.convert(chosen, first.type.plain)
    result = _choice(tested, chosen, second, use)
    if isinstance(result, tree.Dereference):
        address = tree.Compound(result.operand.type, use, [declared], result.operand)
        return calls.dereference(address, result.is_expiring)
    return tree.Compound(result.type, use, [declared], result)


def _choice(tested: Expression, first: Expression, second: Expression, use: Token) -> Expression:
    condition = conversions.to_bool(tested)
    if first.type.plain is types.VOID and second.type.plain is types.VOID:
        return tree.Conditional(types.VOID, use, condition, first, second)
    if reference := _common_reference(first, second):
        addresses = [conversions.convert(each, reference) for each in (first, second)]
        chosen = tree.Conditional(addresses[0].type, use, condition, *addresses)
        return calls.dereference(chosen, is_expiring=reference.is_rvalue)
    common = _common_class_type(first, second)
    if common is None:
        first, second = conversions.to_scalar(first), conversions.to_scalar(second)
        common = common_scalar_type(first, second)
    if common is None:
        raise SourceError(use, f"'{first.type}' and '{second.type}' have no type in common")
    arms = [conversions.convert(each, common) for each in (first, second)]
    if isinstance(common, Class):
        common = common.qualified(first.type.qualifiers | second.type.qualifiers)
    return tree.Conditional(common, use, condition, *arms)


def _common_reference(first: Expression, second: Expression) -> Reference | None:
    for source, target in ((first, second), (second, first)):
        if ranking.is_lvalue(target) and _converts_to_lvalue(source, target.type):
            return target.type.reference()
    if not isinstance(first, Place) or not isinstance(second, Place):
        return None
    has_bit_field = conversions.is_bit_field(first) or conversions.is_bit_field(second)
    if has_bit_field or first.is_expiring != second.is_expiring:
        return None
    for source, target in ((first, second), (second, first)):
        is_related = ranking.base_distance(source.type, target.type, source.token) is not None
        if is_related and types.covers(target.type, source.type):
            return target.type.reference(first.is_expiring)
    return None


def _converts_to_lvalue(source: Expression, target: Type) -> bool:
    """As `operator T &()` does."""
    if not isinstance(source.type, Class) or source.type.plain is target.plain:
        return False
    found = user_conversions.best(source, target.reference())
    result = (
        user_conversions.result_of(found[0].function, source.token) if len(found) == 1 else None
    )
    if result is None or not ranking.is_lvalue(result):
        return False
    return ranking.base_distance(result.type, target, source.token) is not None


def _common_class_type(first: Expression, second: Expression) -> Type | None:
    if not isinstance(first.type, Class) and not isinstance(second.type, Class):
        return None
    options = {
        types.decayed(target.type): conversion
        for source, target in ((first, second), (second, first))
        if (conversion := ranking.of(source, types.decayed(target.type)))
    }
    by_inheritance = [type_ for type_, each in options.items() if each.category == ranking.STANDARD]
    if len(options) > 1 and not by_inheritance:
        raise SourceError(first.token, f"'{first.type}' and '{second.type}' convert to each other")
    return next(iter(by_inheritance or options), None)


def common_scalar_type(first: Expression, second: Expression) -> Type | None:
    """For two values."""
    one, other = first.type.plain, second.type.plain
    if one is other:
        return None if isinstance(one, Class) or one is types.VOID else one
    if types.is_arithmetic(one) and types.is_arithmetic(other):
        return conversions.common_arithmetic_type(
            conversions.promote(first).type, conversions.promote(second).type
        )
    for member in (each for each in (one, other) if isinstance(each, types.MemberPointer)):
        if ranking.of_scalar(first, member) and ranking.of_scalar(second, member):
            return member
    options = [each for each in (one, other) if isinstance(each, Pointer)]
    qualifiers = 0
    for pointer in options:
        qualifiers |= pointer.pointee.qualifiers
    for pointer in options:
        common = pointer.pointee.qualified(qualifiers).pointer()
        if ranking.of_scalar(first, common) and ranking.of_scalar(second, common):
            return common
    return types.NULL_POINTER if all(map(ranking.is_null_constant, (first, second))) else None
