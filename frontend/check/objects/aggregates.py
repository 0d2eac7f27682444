"""Initialises arrays and plain structs from braced lists, in which inner braces may be left out."""

from __future__ import annotations

from ... import limits
from ...dialects import CPP20
from ...errors import LimitError, SourceError
from ...model import tree, types
from ...model.entities import Entity, Field, Function, Record
from ...model.tree import Braced, Expression
from ...model.types import Array, Class, Type
from ...names import classes, layout
from ...source import Token
from ...syntax.declarations import CONSTRUCTOR
from ..conversion import conversions, narrowing, ranking
from ..expression import calls, vectors
from . import initialization


def is_aggregate_class(record: Record, use: Token) -> bool:
    members = classes.members(record, use)
    is_open = all(part.access == "public" for part in record.subobjects)
    has_constructors = record.traits["constructors"]
    if has_constructors and record.scope.unit.standard < CPP20 and not record.is_library:
        has_constructors = any(map(_is_provided, members.names[CONSTRUCTOR]))
    return is_open and not (has_constructors or record.closure or record.is_polymorphic)


def _is_provided(constructor: Entity) -> bool:
    """Until C++20 an aggregate could have constructors that were defaulted or deleted."""
    if not isinstance(constructor, Function):
        return True
    specifiers = constructor.declaration.specifiers
    return "explicit" in specifiers or not specifiers & {"default", "delete"}


def list_element(type_: Type) -> Type | None:
    """The element type of an array or a `std::initializer_list`."""
    if isinstance(type_, Class) and type_.record.is_instance_of("std::initializer_list"):
        assert isinstance(type_.record.arguments[0], Type)
        return type_.record.arguments[0]
    return type_.element if isinstance(type_, Array) else None


def initializer_list(type_: Class, braced: Braced) -> Expression:
    element, use = list_element(type_), braced.token
    assert element is not None
    layout.complete(type_, use)
    data = conversions.value(from_list(element.array(len(braced.elements)), braced))
    size = tree.Constant(types.SIZE, use, len(braced.elements))
    return tree.Fields(type_.plain, use, type_.record.fields, [data, size])


def elements_of(array: Expression) -> list[Expression]:
    assert isinstance(array.type, Array)
    first, use = conversions.value(array), array.token
    if array.type.size > limits.SUBOBJECTS * types.innermost_element(array.type).size:
        message = f"more than {limits.SUBOBJECTS:,} elements would be copied or bound one by one"
        raise LimitError(use, message)
    offsets = (tree.Constant(types.LONG, use, index) for index in range(array.type.length))
    is_expiring = not ranking.is_lvalue(array)
    return [
        calls.dereference(tree.Binary(first.type, use, "+", first, each), is_expiring)
        for each in offsets
    ]


def from_list(type_: Type, braced: Braced, is_braced: bool = True) -> Expression:
    """`is_braced` is false for C++20's `Aggregate(a, b)`, which narrows but elides nothing."""
    reader = _Reader(braced, is_braced)
    result = reader.aggregate(type_, is_outermost=True)
    if not reader.is_done():
        extra = braced.elements[reader.index]
        raise SourceError(extra.token, f"too many initializers for '{type_}'")
    return result


def _position_of(designator: Token) -> int:
    if designator.kind != "NUMBER":
        raise SourceError(designator, "an array has no fields to designate")
    if not 0 <= (position := int(designator.text)) < limits.SUBOBJECTS:
        raise SourceError(designator, f"the element {position} cannot be designated")
    return position


class _Reader:
    def __init__(self, braced: Braced, is_braced: bool) -> None:
        self.index = 0
        self._braced = braced
        self._is_braced = is_braced
        self._use = braced.token

    def is_done(self) -> bool:
        return self.index == len(self._braced.elements)

    def aggregate(self, type_: Type, is_outermost: bool = False) -> Expression:
        if isinstance(type_, Array):
            return self._array(type_, is_outermost)
        assert isinstance(type_, Class)
        layout.complete(type_, self._use)
        parts = self._parts_to_fill(type_.record)
        values = []
        for part in parts:
            is_passed_over = is_outermost and self._designator() and not self._is_designated(part)
            if self.is_done() or is_passed_over:
                values.append(initialization.of_field(part, None, self._use, zero=True))
            elif not part.name and isinstance(part.type, Class) and self._is_designated(part):
                values.append(self._anonymous(part.type))
            else:
                values.append(self._element(classes.type_of_field(part)))
        if is_outermost and (designator := self._designator()):
            raise SourceError(designator, f"'{designator.text}' is not a later field of '{type_}'")
        return tree.Fields(type_.plain, self._use, parts, values)

    def _parts_to_fill(self, record: Record) -> list[Field]:
        parts = [each for each in record.subobjects if each.name or each.bit_width is None]
        if not record.is_union:
            return parts
        if self.is_done():
            chosen = [each for each in parts if each.declaration and each.declaration.initializer]
        else:
            chosen = [each for each in parts if self._is_designated(each)]
        return (chosen or parts)[:1]

    def _designator(self) -> Token | None:
        return None if self.is_done() else self._braced.designators[self.index]

    def _is_designated(self, part: Field) -> bool:
        designator = self._designator()
        if designator and not part.name and not part.is_base and isinstance(part.type, Class):
            return any(map(self._is_designated, part.type.record.fields))
        return designator is not None and designator.text == part.name

    def _anonymous(self, type_: Class) -> Expression:
        """The designators of its members stand in the list of the class around it."""
        start, braced = self.index, self._braced
        while any(map(self._is_designated, type_.record.fields)):
            self.index += 1
        own = slice(start, self.index)
        return from_list(
            type_, Braced(types.VOID, self._use, braced.elements[own], braced.designators[own])
        )

    def _array(self, type_: Array, is_outermost: bool) -> Expression:
        element = layout.complete(type_.element, self._use).plain
        given: dict[int, Expression] = {}
        position = 0
        while not self.is_done():
            before = self.index
            if designator := self._designator():
                if is_outermost:
                    position = _position_of(designator)
                elif given:  # it belongs to the list whose inner braces are left out
                    break
            if type_.bound is not None and position >= type_.length:
                break
            given[position], position = self._element(element), position + 1
            if self.index == before:
                raise SourceError(self._use, f"'{element}' has nothing to initialise")
        count = max(given, default=-1) + 1
        type_ = element.array(count if type_.bound is None else type_.length)
        values = [given.get(index) or self._left_out(element) for index in range(count)]
        filler = self._left_out(element) if count < type_.length else None
        return tree.Elements(layout.complete(type_, self._use), self._use, values, filler)

    def _left_out(self, type_: Type) -> Expression:
        return initialization.from_braced(type_, Braced(types.VOID, self._use, [], []))

    def _element(self, type_: Type) -> Expression:
        source = self._braced.elements[self.index]
        if self._is_braced and not isinstance(source, Braced):
            if self._lacks_braces(type_, source):
                return self.aggregate(type_)
            narrowing.refuse(source, type_, self._braced)
        self.index += 1
        return conversions.convert(source, type_)

    def _lacks_braces(self, type_: Type, source: Expression) -> bool:
        """Whether `source` is only for the first part of a `type_`."""
        if isinstance(type_, Array):
            return not (
                isinstance(source, tree.String) and isinstance(type_.element, types.Integer)
            )
        is_aggregate = isinstance(type_, Class) and is_aggregate_class(type_.record, self._use)
        is_lane = vectors.is_vector(type_) and types.is_arithmetic(source.type)
        return is_lane or (is_aggregate and not ranking.of(source, type_))
