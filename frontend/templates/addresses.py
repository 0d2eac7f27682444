"""Pointers to variables and to members as template arguments.

A pointer's number counts from 1 in the unit's `referenced`, so that 0 is the null pointer.
"""

from __future__ import annotations

from ..check.conversion import conversions, ranking
from ..check.expression import member_pointers
from ..check.objects import variables
from ..constants import evaluator
from ..constants.storage import Address, NotConstantError
from ..errors import SourceError, unsupported
from ..model import tree, types
from ..model.entities import Scope, Variable
from ..model.tree import Expression
from ..model.types import MemberPointer, Pointer, Type, Value
from ..source import Token
from . import deduction


def number_of(variable: Variable) -> int:
    referenced = variable.scope.unit.referenced
    if variable not in referenced:
        referenced.append(variable)
    return referenced.index(variable)


def read(written: Expression) -> Value:
    pointer, use = conversions.value(written), written.token
    type_, stored = pointer.type.plain, evaluator.evaluate(pointer)
    if isinstance(type_, MemberPointer):
        assert isinstance(stored, int)
        return Value(type_, stored, member_pointers.spell(type_, stored))
    if not isinstance(stored, Address):
        return Value(type_, 0)
    whole = stored.within
    if not isinstance(whole, tree.Global) or whole.variable.frame:
        raise NotConstantError(use, "a template argument must point to a static variable")
    if stored.offset or not _is_start_of(whole.type, type_):
        raise unsupported(use, "a template argument that points into a variable is")
    return Value(type_, number_of(whole.variable) + 1, f"&{whole.variable.qualified_name}")


def from_host(variable: Variable, pointee: Type | None, use: Token) -> Value:
    """g++ names an array and its first element alike. With no bound, the type cannot mislead."""
    whole = variables.type_of(variable)
    if pointee is None:
        pointee = whole.element.array(None) if isinstance(whole, types.Array) else whole
    elif not _is_start_of(whole, pointee.pointer()):
        raise unsupported(use, "a template argument that points into a variable is")
    return Value(pointee.pointer(), number_of(variable) + 1, f"&{variable.qualified_name}")


def _is_start_of(whole: Type, pointer: Type) -> bool:
    assert isinstance(pointer, Pointer)
    first = whole.element if isinstance(whole, types.Array) else whole
    return pointer.pointee.plain in (whole.plain, first.plain, types.VOID)


def expression(value: Value, use: Token, scope: Scope) -> Expression:
    if not isinstance(value.type, Pointer) or not value.number:
        return tree.Constant(value.type, use, value.number)
    place = variables.refer(scope.unit.referenced[int(value.number) - 1], use, scope)
    decays = (
        isinstance(place.type, types.Array) and value.type.pointee.plain is place.type.element.plain
    )
    address = conversions.value(place) if decays else conversions.address_of(place)
    return conversions.change_type(address, value.type)


def is_unbounded(type_: Type) -> bool:
    """See `from_host`."""
    pointee = type_.pointee if isinstance(type_, Pointer) else None
    return isinstance(pointee, types.Array) and pointee.bound is None


def fit(source: Expression, type_: Type) -> Value:
    """Only qualifiers may be added, and `nullptr` may become any pointer."""
    if deduction.deduced_part(type_):
        type_ = deduction.deduce_auto(type_, source)
    type_ = types.decayed(type_)
    conversion = ranking.of(source, type_, allow_user=False)
    is_null = source.type.plain is types.NULL_POINTER
    is_pointer = isinstance(type_, (Pointer, MemberPointer))
    if not is_pointer or not conversion or (conversion.rank != ranking.EXACT and not is_null):
        message = f"a template argument of type '{source.type}' is not a '{type_}'"
        raise SourceError(source.token, message)
    return read(conversions.convert(source, type_))
