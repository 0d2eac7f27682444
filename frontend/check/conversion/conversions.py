"""Builds implicit conversions."""

from __future__ import annotations

from contextlib import suppress

from ...constants import arithmetic, evaluator
from ...errors import SourceError
from ...model import tree, types
from ...model.entities import Variable
from ...model.tree import AddressOf, Braced, Constant, Convert, Expression, Place, Temporary
from ...model.types import Array, Class, Floating, Integer, Pointer, Reference, Type, Unknown
from ...names import classes, layout
from ..expression import calls, function_values, member_pointers, members, vectors
from ..objects import initialization, variables
from . import ranking, user_conversions

_SCALARS = (Integer, Floating, Pointer)
_PROMOTED = frozenset((types.INT, types.FLOAT, types.DOUBLE))  # even as bit-fields


def value(expression: Expression) -> Expression:
    """Reads a scalar from its place, or lets an array decay. Objects stay as they are."""
    type_, token = expression.type, expression.token
    if type(type_) in _SCALARS:
        if type(expression) in (tree.Local, tree.Member):
            return tree.Load(type_.plain, token, expression)
        if not isinstance(expression, Place):
            return expression
    if isinstance(expression, Braced):
        raise SourceError(token, "a braced list is not an expression")
    if isinstance(type_, Array):
        return AddressOf(type_.element.pointer(), token, place(expression))
    if isinstance(type_, types.Signature):
        return AddressOf(type_.pointer(), token, expression)
    if not isinstance(expression, Place) or isinstance(type_, Class):
        return expression
    if isinstance(expression, tree.Global) and (known := _constant_in(expression)):
        return known
    if isinstance(expression, tree.Dereference) and (choice := _choice_of_values(expression)):
        return choice
    return tree.Load(layout.complete(type_, token).plain, token, expression)


def _constant_in(place: tree.Global) -> Expression | None:
    variable, token = place.variable, place.token
    if isinstance(place.type, Pointer) and place.type.is_const:
        return variables.constant_address(variable, token)
    number = variable.constants[True][0] if evaluator.is_constant(variable) else None
    if isinstance(number, (int, float)):  # respelled, so that a 0 is no null pointer
        return Constant(place.type.plain, token.respelled("NAME", token.text), number)
    return None


def _choice_of_values(place: tree.Dereference) -> Expression | None:
    """Choosing between values, not addresses, keeps both operands of `?:` in registers."""
    choice, type_ = place.operand, place.type.plain
    if not isinstance(choice, tree.Conditional):
        return None
    arms = [arm.operand for arm in (choice.if_true, choice.if_false) if isinstance(arm, AddressOf)]
    if [arm.type.plain for arm in arms] != [type_, type_]:
        return None
    return tree.Conditional(type_, place.token, choice.condition, value(arms[0]), value(arms[1]))


def place(expression: Expression) -> Expression:
    if isinstance(expression, Place):
        return expression
    if not isinstance(expression, tree.HostValue):
        layout.complete(expression.type, expression.token)
    return Temporary(expression.type, expression.token, expression)


def address_of(expression: Expression) -> Expression:
    if is_bit_field(expression):
        raise SourceError(expression.token, "a bit-field has no address")
    if isinstance(expression, tree.Local) and _is_local_constant(expression.variable):
        # A lambda that captures it by reference sees it there too.
        expression = tree.Global(expression.type, expression.token, expression.variable)
    return AddressOf(expression.type.pointer(), expression.token, place(expression))


def _is_local_constant(variable: Variable) -> bool:
    is_on_device = (
        variable.frame and not variable.frame.is_host and variable.declaration.initializer
    )
    return (
        bool(is_on_device)
        and evaluator.may_be_constant(variable)
        and evaluator.is_constant(variable)
    )


def is_bit_field(expression: Expression) -> bool:
    while isinstance(expression, (tree.Assign, tree.Update)):
        expression = expression.target
    declaration = expression.field.declaration if isinstance(expression, tree.Member) else None
    return bool(declaration and declaration.bit_width)


def computed(expression: Expression) -> Expression:
    """A cast's result, which no longer is a bit-field or a literal 0, although its type stays."""
    if isinstance(expression, Constant) and expression.token.kind == "NUMBER":
        return Constant(
            expression.type,
            expression.token.respelled("NAME", expression.token.text),
            expression.value,
        )
    if ranking.bit_field_of(expression):
        return Convert(expression.type, expression.token, expression)
    return expression


def discarded(expression: Expression) -> Expression:
    return place(expression) if types.is_aggregate(expression.type) else expression


def after(first: Expression, second: Expression) -> Expression:
    """`first, second`"""
    first, token = discarded(first), second.token
    if isinstance(second, Place) and not is_bit_field(second):
        address = address_of(second)
        return calls.dereference(
            tree.Sequence(address.type, token, first, address), second.is_expiring
        )
    second = second if types.is_aggregate(second.type) else value(second)
    return tree.Sequence(second.type, token, first, second)


def to_scalar(expression: Expression) -> Expression:
    """A value; from an object, that of its one conversion to a scalar, if it has just one."""
    if not isinstance(expression.type, Class):
        return value(expression)
    if type_ := user_conversions.scalar_type(expression):
        return convert(expression, type_)
    return function_values.of_lambda(expression, None) or value(expression)


def to_bool(expression: Expression) -> Expression:
    if expression.type.plain is types.NULL_POINTER:
        return change_type(value(expression), types.BOOL)
    return convert(expression, types.BOOL, allow_explicit=True)


def promote(expression: Expression) -> Expression:
    """`expression` is a value."""
    if expression.type in _PROMOTED:
        return expression
    return change_type(expression, ranking.promoted_type_of(expression))


def common_arithmetic_type(first: Type, second: Type) -> Type:
    """The usual arithmetic conversions, of types that have been promoted."""
    if first is second:
        return first.plain
    if not isinstance(first, Integer) or not isinstance(second, Integer):
        is_second = isinstance(second, Floating) and (
            not isinstance(first, Floating) or second.size > first.size
        )
        return (second if is_second else first).plain
    is_in_order = (first.rank, second.signed) <= (second.rank, first.signed)
    lower, higher = (first, second) if is_in_order else (second, first)
    if higher.signed and not lower.signed and higher.bits == lower.bits:
        return types.UNSIGNED_OF[higher.plain]
    return higher.plain


def change_type(expression: Expression, target: Type) -> Expression:
    """Converts a scalar value, whether or not C++ would do so unasked."""
    target = target.plain
    if expression.type.plain is target:
        return expression
    if type(target) is Integer and type(expression.type) is Integer:
        if type(expression) is not Constant:
            return Convert(target, expression.token, expression)
        return Constant(target, expression.token, arithmetic.convert(expression.value, target))
    if isinstance(target, types.MemberPointer) or isinstance(expression.type, types.MemberPointer):
        return member_pointers.converted(expression, target)
    if target is types.HALF and expression.type.plain is types.DOUBLE:
        expression = change_type(expression, types.FLOAT)  # all that `half`'s constructor takes
    is_number = isinstance(types.representation(target), (Integer, Floating))
    if is_number and isinstance(expression, Constant):
        with suppress(ArithmeticError):
            return Constant(target, expression.token, arithmetic.convert(expression.value, target))
    return Convert(target, expression.token, expression)


def unknown_in(type_: Type) -> Unknown | None:
    while isinstance(type_, (Pointer, Reference, Array)):
        type_ = types.without_reference(types.innermost_element(type_))
        type_ = type_.pointee if isinstance(type_, Pointer) else type_
    if isinstance(type_, types.MemberPointer):
        return unknown_in(type_.member)
    if isinstance(type_, types.Signature):
        return next(filter(None, map(unknown_in, (type_.result, *type_.parameters))), None)
    return type_ if isinstance(type_, Unknown) else None


def cannot_convert(expression: Expression, target: Type) -> SourceError:
    if unknown := unknown_in(expression.type) or unknown_in(target):
        return unknown.error
    source = "a braced list" if isinstance(expression, Braced) else f"'{expression.type}'"
    return SourceError(expression.token, f"cannot convert {source} to '{target}'")


def convert(expression: Expression, target: Type, allow_explicit: bool = False) -> Expression:
    """Copy-initialisation: a new value of the type, or for a reference the address to bind."""
    if expression.type.plain is target.plain and isinstance(target, (Integer, Floating)):
        return value(expression)
    if isinstance(expression, tree.FunctionName):
        expression = function_values.chosen(expression, target)
    for type_ in (expression.type, types.without_reference(target)):
        if isinstance(type_, Unknown):
            return tree.HostValue(target, expression.token, type_.error)
    if isinstance(target, Reference):
        return _bind(expression, target)
    if isinstance(expression, Braced):
        return initialization.from_braced(target, expression)
    if isinstance(target, Array):
        return initialization.array_from(expression, target)
    if isinstance(target, Class):
        if ranking.base_distance(expression.type, target, expression.token) is not None:
            return initialization.copy(expression, target.record)
        if repeated := vectors.splat(expression, target):
            return repeated
    elif not isinstance(expression.type, Class):
        return _convert_scalar(expression, target)
    converted = function_values.of_lambda(expression, target)
    converted = converted or user_conversions.apply(expression, target.plain, allow_explicit)
    if converted is None:
        raise cannot_convert(expression, target)
    return convert(converted, target)


def _convert_scalar(expression: Expression, target: Type) -> Expression:
    conversion = ranking.of_scalar(expression, target)
    if conversion is None:
        raise cannot_convert(expression, target)
    expression = value(expression)
    if isinstance(target, Pointer) and (rebased := rebase(expression, target, False)):
        return rebased
    return change_type(expression, target)


def rebase(pointer: Expression, target: Pointer, is_downcast: bool) -> Expression | None:
    """The pointer moved to a base class or back, if its class and the target's are so related."""
    source = pointer.type.pointee if isinstance(pointer.type, Pointer) else None
    derived, base = (target.pointee, source) if is_downcast else (source, target.pointee)
    if not isinstance(derived, Class) or not isinstance(base, Class):
        return None
    path = classes.path_to(derived.record, base.record, pointer.token)
    return tree.Rebase(target.plain, pointer.token, pointer, path, is_downcast) if path else None


def _bind(expression: Expression, target: Reference) -> Expression:
    referent, token = target.referent, expression.token
    if isinstance(expression, Braced) and len(expression.elements) == 1:
        only = expression.elements[0]
        if ranking.base_distance(only.type, referent, token) is not None:
            expression = only
    takes_temporary = target.is_rvalue or referent.qualifiers == types.CONST
    result_type = referent.plain if takes_temporary else target
    if ranking.base_distance(expression.type, referent, token) is not None:
        if not ranking.binds_directly(expression, target):
            category = "an lvalue" if ranking.is_lvalue(expression) else "a temporary"
            raise SourceError(
                token, f"'{target}' cannot bind to {category} of type '{expression.type}'"
            )
        if is_bit_field(expression) and takes_temporary:
            expression = value(expression)
    elif isinstance(expression.type, Class) and (
        converted := user_conversions.apply(expression, result_type)
    ):
        return _bind(converted, target)
    elif takes_temporary:
        expression = convert(expression, referent.plain)
    else:
        raise cannot_convert(expression, target)
    if isinstance(referent, Class):
        expression = members.converted_to_base(place(expression), referent.record)
    address = address_of(expression)
    address.type = referent.pointer()
    return address
