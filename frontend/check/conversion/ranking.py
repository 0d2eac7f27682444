"""Whether an expression converts implicitly to a type, and how well. Builds nothing."""

from __future__ import annotations

from ....core.tuples import NamedTuple
from ...errors import SourceError, UndecidedError
from ...model import tree, types
from ...model.entities import Field, Function
from ...model.tree import Braced, Constant, Expression, Place
from ...model.types import Array, Class, Enum, Integer, Pointer, Reference, Type, Unknown
from ...names import classes, layout
from ...source import Token
from ..expression import function_values, member_pointers, vectors
from ..function import functions
from ..objects import aggregates, initialization
from . import conversions, user_conversions

TO_LIST, STANDARD, USER, ANYTHING = range(-1, 3)
EXACT, PROMOTION, CONVERSION, POINTER_TO_BOOL = range(4)
_TO_VOID = 1000  # further than any base class
_FLOATING_PROMOTIONS: dict[Type, Type] = {types.HALF: types.FLOAT, types.FLOAT: types.DOUBLE}


class Conversion(NamedTuple):
    """For a user-defined conversion, `rank` and the rest describe the step after it."""

    category: int = STANDARD
    rank: int = EXACT
    distance: int = 0  # from derived class to base
    added_qualifiers: int = 0  # see `_added_qualifiers`
    referent: Type | None = None  # if a reference is bound
    binds_rvalue: bool | None = None  # None where that may not break a tie
    function: Function | None = None
    base: Type | None = None  # the class that `distance` leads to


def compare(first: Conversion, second: Conversion) -> int:
    """Negative if `first` is better, positive if `second` is, else 0."""
    if first.category != second.category or first.function is not second.function:
        return first.category - second.category
    are_related = _are_related(first.base, second.base)
    if are_related and first[1:3] != second[1:3]:
        return -1 if first[1:3] < second[1:3] else 1
    ones, others = first.added_qualifiers, second.added_qualifiers
    if are_related and ones != others and ones & others in (ones, others):
        return -1 if ones < others else 1
    if first.referent is None or second.referent is None:
        return 0
    if {first.binds_rvalue, second.binds_rvalue} == {True, False}:
        return -1 if first.binds_rvalue else 1
    if first.referent.plain is not second.referent.plain:
        return 0
    if first.referent.qualifiers == second.referent.qualifiers:
        return 0
    if types.covers(second.referent, first.referent):
        return -1
    return 1 if types.covers(first.referent, second.referent) else 0


def _are_related(first: Type | None, second: Type | None) -> bool:
    """Two bases compete by their distance only if one derives from the other."""
    if first is None or second is None:
        return True
    assert isinstance(first, Class) and isinstance(second, Class)
    one, other = first.record, second.record
    return classes.derives_from(one, other, one.token) or classes.derives_from(
        other, one, one.token
    )


def to_base(distance: int, base: Type) -> Conversion:
    return Conversion(rank=CONVERSION, distance=distance, base=base) if distance else Conversion()


def is_lvalue(expression: Expression) -> bool:
    return isinstance(expression, Place) and not expression.is_expiring


def is_null_constant(expression: Expression) -> bool:
    if isinstance(expression, Constant) and isinstance(expression.type, Integer):
        return expression.token.kind == "NUMBER" and not expression.value
    return expression.type.plain is types.NULL_POINTER


def promoted(type_: Type) -> Type:
    if isinstance(type_, Enum) and types.is_unscoped_enum(type_):
        type_ = type_.enumeration.promoted
    if isinstance(type_, Integer) and type_.rank < types.INT.rank:
        return types.INT if type_.maximum <= types.INT.maximum else types.UNSIGNED
    return type_.plain


def bit_field_of(expression: Expression) -> Field | None:
    """The bit-field that this names, or whose value it reads."""
    while isinstance(expression, tree.Sequence):
        expression = expression.value
    if isinstance(expression, tree.Load):
        expression = expression.operand
    while isinstance(expression, (tree.Assign, tree.Update)):
        expression = expression.target
    if isinstance(expression, tree.Dereference) and isinstance(expression.operand, tree.Load):
        reference = expression.operand.operand
        return reference.variable.bit_field if isinstance(reference, tree.Local) else None
    field = expression.field if isinstance(expression, tree.Member) else None
    return field if field and field.declaration and field.declaration.bit_width else None


def promoted_type_of(expression: Expression) -> Type:
    type_ = expression.type
    if isinstance(type_, Integer) and (field := bit_field_of(expression)):
        layout.complete(field.record.type, expression.token)
        width = field.bit_width or 0
        if width <= 32:
            return types.INT if width - type_.signed < 32 else types.UNSIGNED
    return promoted(type_)


def base_distance(derived: Type, base: Type, use: Token) -> int | None:
    """0 for the same type, the number of steps to a base class, or None."""
    if derived.plain is base.plain:
        return 0
    if isinstance(derived, Array) and isinstance(base, Array) and base.bound is None:
        return 0 if derived.element.plain is base.element.plain else None
    if isinstance(base, types.Signature):
        return 0 if is_function_of(derived, base) else None
    if isinstance(derived, Class) and isinstance(base, Class):
        path = classes.path_to(derived.record, base.record, use)
        return len(path) if path else None
    return None


def is_function_of(source: Type, target: types.Signature) -> bool:
    """Whether the types are the same, but for a `noexcept` that the target does not promise."""
    if not isinstance(source, types.Signature) or target.is_noexcept > source.is_noexcept:
        return False
    is_alike = source.result is target.result and source.has_ellipsis == target.has_ellipsis
    return is_alike and (source.parameters, source.of_object) == (
        target.parameters,
        target.of_object,
    )


def only_adds_qualifiers(source: Type, target: Type, outer_is_const: bool = True) -> bool:
    """For what two pointers point to. `T **` may become `const T *const *`, not `const T **`."""
    if not types.covers(target, source):
        return False
    if target.qualifiers != source.qualifiers and not outer_is_const:
        return False
    if isinstance(source, Pointer) and isinstance(target, Pointer):
        is_const_so_far = outer_is_const and target.is_const
        return only_adds_qualifiers(source.pointee, target.pointee, is_const_so_far)
    return source.plain is target.plain


def _added_qualifiers(source: Type, target: Type) -> int:
    """A set of bits: two for each level of pointers, and the lowest for being a conversion."""
    bits, shift = 1, 1
    while isinstance(source, Pointer) and isinstance(target, Pointer):
        source, target = source.pointee, target.pointee
        bits |= (target.qualifiers & ~source.qualifiers) << shift
        shift += 2
    return bits


def of_scalar(expression: Expression, target: Type) -> Conversion | None:
    source, target = types.decayed(expression.type), target.plain
    if source is target:
        return Conversion()
    if isinstance(target, (Integer, types.Floating)) and types.is_arithmetic(source):
        is_fixed = isinstance(source, Enum) and source.enumeration.declaration.underlying
        if is_fixed and target is types.representation(source):
            return Conversion(rank=PROMOTION, distance=-1)
        is_promotion = target in (promoted_type_of(expression), _FLOATING_PROMOTIONS.get(source))
        return Conversion(rank=PROMOTION if is_promotion else CONVERSION)
    may_be_null = isinstance(target, (Pointer, types.MemberPointer)) or target is types.NULL_POINTER
    if may_be_null and is_null_constant(expression):
        return Conversion(rank=CONVERSION)
    if isinstance(source, types.MemberPointer) and isinstance(target, types.MemberPointer):
        return member_pointers.conversion(source, target, expression.token)
    if isinstance(source, types.MemberPointer) and target is types.BOOL:
        return Conversion(rank=POINTER_TO_BOOL)
    if not isinstance(source, Pointer):
        return None
    if not isinstance(target, Pointer):
        return Conversion(rank=POINTER_TO_BOOL) if target is types.BOOL else None
    if isinstance(source.pointee, types.Signature):
        wanted = types.signature_in(target)
        fits = wanted is not None and is_function_of(source.pointee, wanted)
        return Conversion(added_qualifiers=1) if fits else None
    added = _added_qualifiers(source, target)
    if only_adds_qualifiers(source.pointee, target.pointee):
        return Conversion(added_qualifiers=added)
    if not types.covers(target.pointee, source.pointee):
        return None
    if target.pointee.plain is types.VOID:
        return Conversion(STANDARD, CONVERSION, _TO_VOID, added)
    distance = base_distance(source.pointee, target.pointee, expression.token)
    return to_base(distance, target.pointee)._replace(added_qualifiers=added) if distance else None


def of(expression: Expression, target: Type, allow_user: bool = True) -> Conversion | None:
    if isinstance(expression, tree.FunctionName):
        expression = function_values.chosen(expression, target)
    source = expression.type
    if isinstance(source, Unknown) or isinstance(types.without_reference(target), Unknown):
        return Conversion(ANYTHING)
    if types.signature_in(target) and conversions.unknown_in(target):
        return Conversion(ANYTHING)
    if isinstance(target, Reference):
        return _of_reference(expression, target, allow_user)
    if isinstance(expression, Braced):
        return _of_braced(expression, target, allow_user)
    if not isinstance(source, Class) and not isinstance(target, Class):
        return of_scalar(expression, target)
    if (distance := base_distance(source, target, expression.token)) is not None:
        return to_base(distance, target)
    if vectors.is_extended(target) and types.is_arithmetic(source):
        return Conversion(rank=POINTER_TO_BOOL)  # the worst of the standard conversions
    return _through_user_conversion(expression, target) if allow_user else None


def _through_user_conversion(expression: Expression, target: Type) -> Conversion | None:
    if isinstance(target, Pointer) and function_values.of_lambda(expression, target):
        return Conversion(USER)
    best = user_conversions.best(expression, target)
    if len(best) != 1:
        # An ambiguous conversion still counts, and fails only if it is chosen.
        return Conversion(USER) if best else None
    function = best[0].function
    after = Conversion()
    if not functions.is_constructor(function):
        after = of(user_conversions.result_of(function, expression.token), target, False) or after
    return after._replace(category=USER, function=function)


def binds_directly(expression: Expression, target: Reference) -> bool:
    referent = target.referent
    if not types.covers(referent, expression.type):
        return False
    if is_lvalue(expression):
        return not target.is_rvalue
    return target.is_rvalue or referent.qualifiers == types.CONST


def _of_reference(expression: Expression, target: Reference, allow_user: bool) -> Conversion | None:
    referent = target.referent
    if isinstance(expression, Braced) and len(expression.elements) == 1:
        only = expression.elements[0]
        if base_distance(only.type, referent, only.token) is not None:
            expression = only
    distance = base_distance(expression.type, referent, expression.token)
    conversion: Conversion | None = None
    if distance is not None:
        if binds_directly(expression, target):
            conversion = to_base(distance, referent)
    elif target.is_rvalue or referent.qualifiers == types.CONST:
        conversion = of(expression, referent.plain, allow_user)
        if conversion and conversion.function and not functions.is_constructor(conversion.function):
            result = user_conversions.result_of(conversion.function, expression.token)
            conversion = conversion if _of_reference(result, target, False) else None
    elif allow_user and isinstance(expression.type, Class):
        conversion = _through_user_conversion(expression, target)
    return conversion and conversion._replace(referent=referent, binds_rvalue=target.is_rvalue)


def _of_braced(braced: Braced, target: Type, allow_user: bool) -> Conversion | None:
    elements = braced.elements
    if (element_type := aggregates.list_element(target)) is not None:
        ranks = [of(each, element_type) for each in elements]
        if None in ranks or (isinstance(target, Array) and 0 < target.length < len(elements)):
            return None
        worst = max(filter(None, ranks), default=Conversion(), key=lambda each: each[:2])
        if isinstance(target, Array):
            return worst._replace(distance=target.length)
        return Conversion(TO_LIST, worst.category, worst.rank)
    if not isinstance(target, Class):
        if len(elements) == 1 and not isinstance(elements[0], Braced):
            return of(elements[0], target, allow_user)
        return None if elements else Conversion()
    if len(elements) == 1 and base_distance(elements[0].type, target, braced.token) is not None:
        return of(elements[0], target) if allow_user else None
    if not allow_user:
        return None
    if target not in braced.fits:  # or each level of nested lists would double the work
        braced.fits[target] = _fits(braced, target)
    return Conversion(USER) if braced.fits[target] else None


def _fits(braced: Braced, target: Class) -> bool:
    try:
        initialization.from_braced(target, braced)
    except UndecidedError:
        raise
    except SourceError:
        return False
    return True
