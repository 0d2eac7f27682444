"""Structured bindings, and the other names that stand for a part of a hidden variable."""

from __future__ import annotations

from ...constants import evaluator
from ...errors import SourceError, unsupported
from ...model import tree, types
from ...model.entities import Alias, Scope, Template, Variable
from ...model.tree import Expression, Statement
from ...model.types import Array, Class, Reference, Type, Value
from ...names import classes, layout, lookup, type_ids
from ...preprocess.lexer import lex_at
from ...source import Token, Tokens
from ..conversion import conversions, ranking
from ..expression import calls, expressions, members, provided
from ..objects import aggregates, variables
from . import local_declarations


def bind_parts(names: Tokens, whole: Variable, scope: Scope) -> list[Statement]:
    use = whole.token
    place = variables.refer(whole, use, scope)
    if (count := _tuple_size(place.type, use, scope)) is not None:
        _require_count(count, names, whole)
        return [_bind_element(name, index, whole, scope) for index, name in enumerate(names)]
    parts = _parts_of(place)
    _require_count(len(parts), names, whole)
    return [bind(*each, scope, whole) for each in zip(names, parts, strict=True)]


def _require_count(count: int, names: Tokens, whole: Variable) -> None:
    if count != len(names):
        raise SourceError(whole.token, f"'{whole.type}' has {count} parts, not {len(names)}")


def bind(name: Token, part: Expression, scope: Scope, whole: Variable) -> Statement:
    if bit_field := ranking.bit_field_of(part):
        if whole.name or isinstance(whole.type, Reference):
            raise unsupported(name, "another name for a bit-field is")
        constant = part.type.qualified(types.CONST)
        part = tree.Temporary(constant, name, conversions.value(part))
    written = whole.declaration.initializer
    variable, statement = local_declarations.hidden_variable(name, part, scope, True, written)
    # `decltype` gives a reference only where the member is one.
    if not isinstance(expressions.reference_behind(part), tree.Member):
        variable.binding_type = part.type
    variable.bit_field = bit_field
    scope.add(variable)
    return statement


def _knowing(type_: Type, use: Token, scope: Scope) -> Scope:
    inner = scope.child()
    inner.add(Alias("__whole", use, scope, None, type_))
    return inner


def _tuple_size(type_: Type, use: Token, scope: Scope) -> int | None:
    """None unless the class is taken apart by `get`. For a pair, its fields do as well."""
    if not isinstance(type_, Class) or type_.record.is_instance_of("std::pair"):
        return None
    trait = provided.type_named("tuple_size", use, scope, type_.plain)
    assert isinstance(trait, Class)
    if not classes.is_defined(trait.record, use) or not lookup.member(trait.record, "value", use):
        return None
    return evaluator.integer(lex_at(use, "__whole::value"), _knowing(trait, use, scope), use)


def _bind_element(name: Token, index: int, whole: Variable, scope: Scope) -> Statement:
    place = variables.refer(whole, name, scope)
    assert isinstance(place, tree.Place) and isinstance(place.type, Class)
    place.is_expiring = not isinstance(whole.type, Reference) or whole.type.is_rvalue
    position = [Value(types.SIZE, index)]
    own = lookup.member(place.type.record, "get", name)
    if any(isinstance(each, Template) and each.parameters[0].kind == "value" for each in own):
        part = calls.call("get", own, place, [], name, position)
    else:
        found = lookup.with_associated([], "get", [place], name, scope)
        part = calls.call("get", found, None, [place], name, position)
    trait = provided.type_named("tuple_element", name, scope, *position, place.type)
    element = type_ids.resolve(lex_at(name, "__whole::type"), _knowing(trait, name, scope), name)
    reference = element.reference(not ranking.is_lvalue(part))
    bound = calls.dereference(conversions.convert(part, reference))
    written = whole.declaration.initializer
    variable, statement = local_declarations.hidden_variable(name, bound, scope, True, written)
    variable.binding_type = element
    scope.add(variable)
    return statement


def _parts_of(whole: Expression) -> list[Expression]:
    use = whole.token
    if isinstance(whole.type, Array):
        return aggregates.elements_of(whole)
    if not isinstance(whole.type, Class):
        raise SourceError(use, f"'{whole.type}' cannot be taken apart")
    record = whole.type.record
    layout.complete(whole.type, use)
    fields = [each for each in record.fields if not each.is_vtable_pointer]
    holders = [
        each
        for each in record.bases
        if isinstance(each.type, Class) and not each.type.record.is_empty
    ]
    if len(holders) == 1 and not fields:
        return _parts_of(members.field_of(whole, holders[0], use))
    return [members.value_of_field(whole, field, use) for field in fields]
