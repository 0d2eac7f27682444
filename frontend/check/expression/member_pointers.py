"""Pointers to members, which are numbers.

As on the host, one to a field is its offset, or -1 if it is null. One to a function counts from 1
in the unit's `function_arguments`; a call through it becomes a direct call if it is a constant.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from ...constants import evaluator
from ...errors import SourceError, UndecidedError
from ...model import tree, types
from ...model.entities import Field, Function, Name, Record, Scope
from ...model.tree import Constant, Expression, FunctionName
from ...model.types import Class, MemberPointer, Pointer, Signature, Type
from ...names import classes, function_types, layout
from ...source import Token
from ...syntax.parser import Syntax
from ..conversion import conversions, ranking
from ..objects import virtuals
from . import calls, expressions, function_values, members, operators, privacy, provided


def is_member(name: Name) -> bool:
    """Whether `&name` is a pointer to a member."""
    return name.is_qualified and any(
        isinstance(each, Field) or function_values.needs_object(each) for each in name.entities
    )


def address_of(name: Name, scope: Scope) -> Expression:
    use, first = name.token, name.entities[0]
    if isinstance(first, Field):
        return to_field(first, use)
    named = function_values.of_overloads(name.entities, name.arguments, use)
    if named.function is None:
        return named
    privacy.check(named.function, name.qualifier, use, scope)
    return to_function(named.function, use) if named.function.has_this else conversions.value(named)


def to_field(field: Field, use: Token) -> Expression:
    record, type_ = field.record, classes.type_of_field(field)
    if isinstance(type_, types.Reference) or (field.declaration and field.declaration.bit_width):
        raise SourceError(use, "nothing can point to a reference or a bit-field")
    while record.declaration.is_anonymous_member and isinstance(record.scope.owner, Record):
        record = record.scope.owner
    pointer = record.type.pointer_to_member(type_)
    try:
        path = [*(classes.path_to(record, field.record, use) or ()), field]
        return Constant(pointer, use, sum(layout.exact_offset(each, use) for each in path))
    except SourceError as error:  # its type may be all that is asked for
        return tree.HostValue(pointer, use, UndecidedError(error.token, error.message, error.notes))


def to_function(function: Function, use: Token) -> Constant:
    assert function.owner is not None
    signature, known = (
        function_types.of_function(function, use),
        function.scope.unit.function_arguments,
    )
    index = next((i for i, each in enumerate(known) if each.function is function), len(known))
    known[index : index + 1] = [FunctionName(signature, use, function, [function], None)]
    return Constant(function.owner.type.pointer_to_member(signature), use, index + 1)


def _record_of(type_: MemberPointer) -> Record:
    assert isinstance(type_.owner, Class)
    return type_.owner.record


def function_of(type_: MemberPointer, number: int) -> Function:
    function = _record_of(type_).scope.unit.function_arguments[number - 1].function
    assert function is not None
    return function


def path_to_field(type_: MemberPointer, offset: int) -> list[Field] | None:
    return next(_paths(_record_of(type_), offset, type_.member.plain), None)


def _paths(record: Record, offset: int, type_: Type) -> Iterator[list[Field]]:
    for part in record.subobjects:
        if not part.name and isinstance(part.type, Class):
            yield from (
                [part, *each] for each in _paths(part.type.record, offset - part.offset, type_)
            )
        elif part.offset == offset and part.type and part.type.plain is type_:
            yield [part]


def spell(type_: MemberPointer, number: int) -> str:
    if number == type_.null:
        return "nullptr"
    if isinstance(type_.member, Signature):
        return f"&{function_of(type_, number).qualified_name}"
    path = path_to_field(type_, number)
    return f"&{type_.owner}::{path[-1].name if path else number}"


def conversion(
    source: MemberPointer, target: MemberPointer, use: Token
) -> ranking.Conversion | None:
    """A member of a base is a member of the derived class too."""
    if isinstance(target.member, Signature):
        fits = ranking.is_function_of(source.member, target.member)
    else:
        fits = ranking.only_adds_qualifiers(source.member, target.member)
    distance = ranking.base_distance(target.owner, source.owner, use)
    if not fits or distance is None:
        return None
    added = int(source.member is not target.member)
    return ranking.to_base(distance, target.owner)._replace(added_qualifiers=added)


def converted(value: Expression, target: Type) -> Expression:
    """To `bool`, or along the bases in either direction. Also from a null pointer."""
    source, use = value.type.plain, value.token
    if not isinstance(source, MemberPointer):
        assert isinstance(target, MemberPointer)
        null = Constant(target, use, target.null)
        return conversions.after(value, null) if value.has_effects() else null
    if not isinstance(target, MemberPointer):
        return tree.Binary(types.BOOL, use, "!=", value, Constant(source, use, source.null))
    if isinstance(source.member, Signature) or source.owner is target.owner:
        return tree.Convert(target, use, value)
    one, other = _record_of(source), _record_of(target)
    distance = _offset_of_base(other, one, use) - _offset_of_base(one, other, use)
    operands = [tree.Convert(types.LONG, use, value), Constant(types.LONG, use, distance)]
    return tree.Convert(target, use, provided.call("__moved_member", operands, use, one.scope))


def _offset_of_base(derived: Record, base: Record, use: Token) -> int:
    return sum(layout.exact_offset(each, use) for each in classes.path_to(derived, base, use) or ())


def check(syntax: Syntax, scope: Scope, arguments: Syntax | None = None) -> Expression:
    """`object.*pointer` or `object->*pointer`, and with `arguments`, a call of that."""
    left, use, right = syntax.children
    this, pointer = expressions.check(left, scope), expressions.check(right, scope)
    result = use.kind == "->*" and operators.by_overload("->*", [this, pointer], use, scope, syntax)
    if not result:
        this, pointer = _operands(this, conversions.to_scalar(pointer), use)
        assert isinstance(pointer.type, MemberPointer)
        if isinstance(pointer.type.member, Signature):
            if arguments is None:
                raise SourceError(use, "this is a member function; call it with '()'")
            return _call(this, pointer, calls.check_arguments(arguments, scope), scope)
        result = _field_at(this, pointer, use)
    return calls.call_value(result, arguments, scope) if arguments else result


def _operands(this: Expression, pointer: Expression, use: Token) -> tuple[Expression, Expression]:
    if use.kind == "->*" and isinstance(types.decayed(this.type), Pointer):
        this = calls.dereference(conversions.value(this))
    elif use.kind == "->*":
        raise operators.invalid(use.kind, [this, pointer], use)
    type_ = pointer.type
    if (
        not isinstance(type_, MemberPointer)
        or ranking.base_distance(this.type, type_.owner, use) is None
    ):
        raise operators.invalid(use.kind, [this, pointer], use)
    return conversions.place(this), pointer


def _field_at(this: Expression, pointer: Expression, use: Token) -> Expression:
    assert isinstance(pointer.type, MemberPointer)
    whole = members.converted_to_base(this, _record_of(pointer.type))
    type_, bytes_ = pointer.type.member.qualified(this.type.qualifiers), types.CHAR.pointer()
    start = tree.Convert(bytes_, use, conversions.address_of(whole))
    address = tree.Binary(bytes_, use, "+", start, tree.Convert(types.LONG, use, pointer))
    field = tree.MemberAt(type_, use, tree.Convert(type_.pointer(), use, address), whole, pointer)
    field.is_expiring = not ranking.is_lvalue(this)
    return field


def _call(
    this: Expression, pointer: Expression, arguments: list[Expression], scope: Scope
) -> Expression:
    type_, use = pointer.type, pointer.token
    assert isinstance(type_, MemberPointer) and isinstance(type_.member, Signature)
    written = type_.member.of_object
    bits = types.CONST * ("const" in written) + types.VOLATILE * ("volatile" in written)
    is_rvalue = "&&" in written or not ("&" in written or ranking.is_lvalue(this))
    taken = this.type.with_qualifiers(bits).reference(is_rvalue)
    if not ranking.binds_directly(this, taken):
        raise SourceError(use, f"a '{type_}' cannot be called on this '{this.type}'")
    function_values.check_count(type_.member, arguments, use)
    number = None
    with suppress(evaluator.NotConstantError):
        number = evaluator.evaluate(pointer)
    if isinstance(number, int) and number:
        return calls.make(function_of(type_, number), this, arguments, use)
    passed, is_host = [conversions.address_of(this)], expressions.is_host(scope)
    return function_values.indirect(pointer, type_.member, passed, arguments, number == 0, is_host)


def as_direct(call: tree.IndirectCall, number: int) -> tree.Call:
    """Once constant evaluation knows the pointer."""
    assert isinstance(call.pointer.type, MemberPointer)
    function, this = function_of(call.pointer.type, number), calls.dereference(call.arguments[0])
    assert function.owner is not None
    passed = [conversions.address_of(members.as_base(this, function.owner)), *call.arguments[1:]]
    is_virtual = virtuals.needs_table(function, this)
    return tree.Call(call.type, call.token, function, passed, is_virtual=is_virtual)
