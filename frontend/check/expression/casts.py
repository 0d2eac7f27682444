"""Explicit conversions, in all their spellings."""

from __future__ import annotations

from ...errors import SourceError, unsupported
from ...model import tree, types
from ...model.entities import Scope
from ...model.tree import Expression, Place
from ...model.types import (
    Class,
    Deduced,
    Enum,
    Floating,
    Integer,
    MemberPointer,
    Pointer,
    Reference,
    Type,
)
from ...names import layout, type_ids
from ...syntax.parser import Syntax
from ...templates import class_arguments
from ..conversion import conversions, ranking, user_conversions
from ..objects import initialization
from . import calls, expressions, function_values, privacy, vectors


def check_cast(syntax: Syntax, scope: Scope) -> Expression:
    written, operand = syntax.children
    spelling = "cast"
    if syntax.kind == "named_cast":
        spelling, target, _ = written
    elif syntax.kind == "construct":
        target = type_ids.of_specifiers([written], syntax.token)
    else:
        target = type_ids.of_syntax(written, scope)
    if operand.kind == "arguments":
        operands = calls.check_arguments(operand, scope)
    else:
        operands = [expressions.check_operand(operand, scope)]
    if isinstance(target, Deduced) and target.template:
        target = class_arguments.deduce(target.template, operands, syntax.token)
    if isinstance(target, types.Unknown):
        raise target.error
    try:
        if operand.kind == "braced":
            assert isinstance(operands[0], tree.Braced)
            result = _as_expression(initialization.from_braced(target, operands[0], True), target)
        elif len(operands) != 1 or isinstance(operands[0], tree.Braced):
            result = _as_expression(initialization.direct(target, operands, syntax.token), target)
        else:
            result = cast(spelling, operands[0], target)
        rebased = result.operand if isinstance(result, tree.Dereference) else result
        if isinstance(rebased, tree.Rebase) and spelling == "cast":
            rebased.ignores_access = True
        elif result not in operands and isinstance(rebased, (tree.Rebase, tree.Construct)):
            privacy.check_result(result, scope)
        return result
    except SourceError as error:
        if not expressions.is_host(scope):
            raise
        return _as_expression(tree.HostValue(target.plain, syntax.token, error), target)


def _as_expression(initializer: Expression, target: Type) -> Expression:
    if isinstance(target, Class):
        initializer.type = target  # an object keeps its qualifiers
    if not isinstance(target, Reference):
        return conversions.computed(initializer)
    initializer.type = target.referent.pointer()
    return calls.dereference(initializer, target.is_rvalue)


def cast(spelling: str, operand: Expression, target: Type) -> Expression:
    if spelling == "dynamic_cast":
        raise unsupported(operand.token, "'dynamic_cast' is")
    if isinstance(operand, tree.FunctionName):
        operand = function_values.chosen(operand, target)
    has_vector = vectors.is_vector(target) or vectors.is_vector(operand.type)
    if has_vector and spelling != "bit_cast" and (vector := vectors.cast(operand, target)):
        return vector
    attempts = {
        "cast": (_change_qualifiers, _static, _static_ignoring_qualifiers, _reinterpret),
        "const_cast": (_change_qualifiers,),
        "static_cast": (_static,),
        "reinterpret_cast": (_reinterpret,),
        "bit_cast": (_bit_cast,),
    }[spelling]
    for attempt in attempts:
        if (result := attempt(operand, target)) is not None:
            if spelling == "reinterpret_cast" and _drops_qualifiers(operand, target):
                break
            return _as_expression(result, target)
    if unknown := conversions.unknown_in(operand.type) or conversions.unknown_in(target):
        raise unknown.error
    raise SourceError(operand.token, f"there is no {spelling} from '{operand.type}' to '{target}'")


def _as_pointers(operand: Expression, target: Type) -> tuple[Expression, Pointer] | None:
    """A cast to a reference is that cast of the operand's address."""
    if isinstance(target, Reference):
        moves_object = target.is_rvalue and isinstance(operand.type, Class)
        if not isinstance(operand, Place) and not moves_object:
            return None
        return conversions.address_of(operand), target.referent.pointer()
    if isinstance(target, Pointer) and isinstance(types.decayed(operand.type), Pointer):
        return conversions.value(operand), target
    return None


def _pointee(pointer: Expression) -> Type:
    assert isinstance(pointer.type, Pointer)
    return pointer.type.pointee


def _drops_qualifiers(operand: Expression, target: Type) -> bool:
    pointers = _as_pointers(operand, target)
    return pointers is not None and not types.covers(pointers[1].pointee, _pointee(pointers[0]))


def _change_qualifiers(operand: Expression, target: Type) -> Expression | None:
    pointers = None if conversions.is_bit_field(operand) else _as_pointers(operand, target)
    if pointers is None:
        return None
    pointer, target_pointer = pointers
    if not _are_similar(pointer.type, target_pointer):
        return None
    return tree.Convert(target_pointer.plain, operand.token, pointer)


def _are_similar(first: Type, second: Type) -> bool:
    """The same but for the qualifiers, at every level of pointers."""
    while isinstance(first, Pointer) and isinstance(second, Pointer):
        first, second = first.pointee, second.pointee
    return first.plain is second.plain


def _static(operand: Expression, target: Type) -> Expression | None:
    if target.plain is types.VOID:
        return tree.Convert(types.VOID, operand.token, conversions.discarded(operand))
    if isinstance(target, Class):
        return initialization.direct(target, [operand], operand.token)
    pointers = None if conversions.is_bit_field(operand) else _as_pointers(operand, target)
    if pointers and not _drops_qualifiers(operand, target):
        pointer, target_pointer = pointers
        if down := conversions.rebase(pointer, target_pointer, True):
            return down
        if _pointee(pointer).plain is types.VOID:
            return conversions.change_type(pointer, target_pointer)
        if (
            ranking.base_distance(_pointee(pointer), target_pointer.pointee, operand.token)
            is not None
        ):
            return conversions.convert(pointer, target_pointer)
    is_object = isinstance(operand.type, Class)
    if ranking.of(operand, target) or (is_object and user_conversions.best(operand, target, True)):
        return conversions.convert(operand, target, allow_explicit=True)
    if target.plain is types.BOOL and operand.type.plain is types.NULL_POINTER:
        return conversions.to_bool(operand)
    if isinstance(source := operand.type, MemberPointer) and isinstance(target, MemberPointer):
        to_base = target.owner.pointer_to_member(source.member)
        if ranking.of(Expression(to_base, operand.token), source):
            return conversions.convert(
                conversions.change_type(conversions.value(operand), to_base), target
            )
    if all(isinstance(each, (Integer, Floating, Enum)) for each in (operand.type, target)):
        return conversions.change_type(conversions.value(operand), target)
    return None


def _static_ignoring_qualifiers(operand: Expression, target: Type) -> Expression | None:
    pointers = _as_pointers(operand, target)
    if pointers is None:
        return None
    return conversions.rebase(*pointers, False) or conversions.rebase(*pointers, True)


def _reinterpret(operand: Expression, target: Type) -> Expression | None:
    if pointers := _as_pointers(operand, target):
        return tree.Convert(pointers[1].plain, operand.token, pointers[0])
    source = types.decayed(operand.type)
    if isinstance(source, Pointer) or source is types.NULL_POINTER:
        is_allowed = isinstance(target, Integer) and target.size >= source.size
    elif isinstance(source, (Integer, Enum)):
        is_allowed = isinstance(target, Pointer) or source is target.plain
    else:
        return None
    return conversions.change_type(conversions.value(operand), target) if is_allowed else None


def _bit_cast(operand: Expression, target: Type) -> Expression | None:
    use = operand.token
    if layout.complete(operand.type, use).size != layout.complete(target, use).size:
        return None
    operand = conversions.value(operand) if conversions.is_bit_field(operand) else operand
    return tree.BitCast(target.plain, operand.token, conversions.place(operand))
