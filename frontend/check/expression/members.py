"""`.`, `->` and `this`."""

from __future__ import annotations

import re

from ...errors import SourceError
from ...model import tree, types
from ...model.entities import Entity, Field, Function, Name, Record, Scope
from ...model.tree import Expression
from ...model.types import Class, Pointer, Reference, Type, Unknown, Value
from ...names import classes, lookup
from ...source import Token
from ...syntax.declarations import CONVERSION, DESTRUCTOR
from ...syntax.parser import Syntax
from ..conversion import conversions, ranking, user_conversions
from ..function import functions
from . import calls, expressions, lambdas, placement, privacy, vectors

_SWIZZLE = re.compile(r"[xyzw]{1,4}|[rgba]{1,4}|s[0-9A-Fa-f]{1,16}")
_LONGEST_ARROW_CHAIN = 64


def object_of(syntax: Syntax, scope: Scope) -> Expression:
    operand = expressions.check(syntax.children[0], scope)
    use = syntax.children[1].token
    if syntax.kind == "member":
        return as_qualifier(operand, syntax.children[1])
    for _ in range(_LONGEST_ARROW_CHAIN):
        found = operator_of(operand, "operator->", use)
        if not found:
            break
        operand = calls.call("operator->", found, operand, [], use)
    pointer = conversions.value(operand)
    if not isinstance(pointer.type, Pointer):
        raise SourceError(use, f"'{operand.type}' is not a pointer; use '.' instead of '->'")
    return as_qualifier(calls.dereference(pointer), syntax.children[1])


def as_qualifier(this: Expression, name: Name) -> Expression:
    """In `d.B::m`, the class `B` says which base is meant if several have an `m`."""
    if not isinstance(name.qualifier, Class) or not isinstance(this.type, Class):
        return this
    base = name.qualifier.record
    if base is this.type.record or not classes.derives_from(this.type.record, base, name.token):
        return this
    return as_base(conversions.place(this), base)


def operator_of(operand: Expression, name: str, use: Token) -> list[Entity]:
    return lookup.member(operand.type.record, name, use) if isinstance(operand.type, Class) else []


def find(this: Expression, name: Name) -> list[Entity]:
    if isinstance(this.type, Unknown):
        raise this.type.error
    if name.error:
        raise name.error
    if not isinstance(this.type, Class):
        hint = "; use '->' instead of '.'" if isinstance(this.type, Pointer) else ""
        raise SourceError(name.token, f"'{this.type}' has no member '{name.text}'{hint}")
    found = name.entities or lookup.member(this.type.record, name.text, name.token)
    if not found:
        raise classes.no_such_member(this.type.record, name.token, name.text)
    return found


def special_call(this: Expression, name: Name, arguments: Syntax) -> Expression | None:
    """Calls that are not looked up by name: `.operator T()`, `.~T()` and `.xyzw()`."""
    if name.text == DESTRUCTOR and not arguments.children:
        return placement.destroy(this, name.type, name.token)
    if not isinstance(this.type, Class) or arguments.children:
        return None
    if name.text == CONVERSION and name.type:
        return user_conversions.apply(this, name.type, allow_explicit=True)
    record = this.type.record
    may_swizzle = record.is_library and lanes_of(name.text)
    if not may_swizzle or lookup.member(record, name.text, name.token):
        return None
    lanes = [Value(types.INT, lane) for lane in lanes_of(name.text)]
    swizzle = lookup.member(record, "swizzle" if len(lanes) > 1 else "__named", name.token)
    return calls.call(name.text, swizzle, this, [], name.token, lanes) if swizzle else None


def lanes_of(swizzle: str) -> list[int]:
    if not _SWIZZLE.fullmatch(swizzle):
        return []
    if swizzle.startswith("s"):
        return [int(digit, 16) for digit in swizzle[1:]]
    return ["xyzwrgba".index(letter) % 4 for letter in swizzle]


def check_member(syntax: Syntax, scope: Scope) -> Expression:
    this, name = object_of(syntax, scope), syntax.children[1]
    if not name.text.startswith("__") and (lanes := vectors.named_lanes(this, name)):
        return lanes
    entity = find(this, name)[0]
    privacy.check_object(entity, this, name.token, scope)
    return access(this, entity, name.token, scope)


def access(this: Expression, entity: Entity, use: Token, scope: Scope) -> Expression:
    privacy.check(entity, this.type, use, scope)
    if isinstance(entity, Field):
        return value_of_field(as_base(conversions.place(this), entity.record), entity, use)
    if lookup.is_function(entity):
        raise SourceError(use, f"'{use.text}' is a member function; call it with '()'")
    static = expressions.of_entity(entity, use, scope)
    return conversions.after(this, static) if this.has_effects() else static


def field_of(this: Expression, field: Field, use: Token) -> Expression:
    """The field itself: for a reference, the place that holds the address."""
    type_ = classes.type_of_field(field)
    is_mutable = field.declaration and "mutable" in field.declaration.specifiers
    qualifiers = this.type.qualifiers & ~(types.CONST if is_mutable else 0)
    member = tree.Member(type_.qualified(qualifiers), use, this, field)
    member.is_expiring = not ranking.is_lvalue(this)
    return member


def value_of_field(this: Expression, field: Field, use: Token) -> Expression:
    return through_reference(field_of(this, field, use))


def through_reference(place: Expression) -> Expression:
    if isinstance(place.type, Unknown):
        raise place.type.error
    if isinstance(place.type, Reference):
        return calls.dereference(tree.Load(place.type.referent.pointer(), place.token, place))
    return place


def as_base(this: Expression, base: Record) -> Expression:
    assert isinstance(this.type, Class)
    path = classes.path_to(this.type.record, base, this.token)
    if path is None:
        raise SourceError(this.token, f"'{base.type}' is not a base of '{this.type}'")
    for part in path:
        this = field_of(this, part, this.token)
    return this


def converted_to_base(this: Expression, base: Record) -> Expression:
    """Unlike the way to an inherited member, this needs the bases to be accessible."""
    part = result = as_base(this, base)
    while part is not this:
        assert isinstance(part, tree.Member)
        part.is_conversion, part = True, part.object
    return result


def method_around(scope: Scope) -> Function | None:
    """The function that `this` belongs to here. Lambdas have none of their own."""
    function = scope.frame.function if scope.frame else None
    if function and function.owner and function.is_lambda:
        return method_around(function.owner.scope)
    return function if function and function.has_this else None


def this_pointer(scope: Scope, use: Token) -> Expression:
    method = method_around(scope)
    if method is None or scope.frame is None:
        raise SourceError(use, "there is no 'this' here")
    if scope.frame.function is method or scope.is_unevaluated:
        is_const = lambdas.sees_const_copy(None, scope)
        return tree.This(
            functions.this_type(method).pointee.qualified(types.CONST * is_const).pointer(), use
        )
    captured = lambdas.capture(None, use, scope)
    if isinstance(captured.type, Class):
        return conversions.address_of(captured)
    return conversions.value(captured)


def implicit_object(
    scope: Scope, owner: Record, use: Token, qualifier: Type | None = None
) -> Expression | None:
    """`*this`, or its base that `qualifier` names, if that has the members of `owner`."""
    method = method_around(scope)
    if method is None or method.owner is None:
        return None
    if isinstance(qualifier, Class) and classes.derives_from(method.owner, qualifier.record, use):
        return as_base(calls.dereference(this_pointer(scope, use)), qualifier.record)
    if classes.derives_from(method.owner, owner, use):
        return calls.dereference(this_pointer(scope, use))
    return None
