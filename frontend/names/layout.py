"""Completes types: lays classes out as the host's compiler does, by the Itanium C++ ABI."""

from __future__ import annotations

from collections.abc import Iterator

from ...core.alignment import round_up
from .. import limits
from ..check.expression import lambdas
from ..check.objects import special_members
from ..constants import evaluator
from ..errors import LimitError, SourceError, UndecidedError, unsupported
from ..model import types
from ..model.entities import Alias, Field, Record, Scope
from ..model.types import Array, Class, Deduced, Enum, Integer, Type, Unknown
from ..source import Token
from ..syntax.attributes import Attribute
from ..templates import arguments as template_arguments
from ..templates import packs
from . import classes

_UNPACKED = 1 << 30


def complete(type_: Type, use: Token) -> Type:
    """Makes sure that objects of the type can exist, so that its size may be asked for."""
    if isinstance(type_, Class):
        if not type_.record.is_complete:
            _complete_record(type_.record, use)
    elif isinstance(type_, Array):
        complete(type_.element, use)
        if type_.bound is None:
            raise SourceError(use, f"'{type_}' has no size")
        if type_.size > limits.OBJECT_BYTES:
            raise _too_large(type_, use)
    elif isinstance(type_, Unknown):
        raise type_.error
    elif type_.plain is types.OVERLOADED:
        raise SourceError(use, "nothing here says which of the functions of this name is meant")
    elif isinstance(type_, Deduced):
        raise SourceError(use, f"the type '{type_}' cannot be deduced here")
    elif not type_.size:
        raise SourceError(use, f"'{type_}' has no size")
    return type_


def exact(type_: Type, use: Token) -> Type:
    """Like `complete`, for one who relies on the size or the members of the type."""
    held = types.innermost_element(complete(type_, use))
    if isinstance(held, Class) and held.record.sketch:
        raise _only_sketched(held.record, use)
    return type_


def exact_offset(part: Field, use: Token) -> int:
    record = part.record
    complete(record.type, use)
    if isinstance(record.sketch, Field) and record.sketch.index <= part.index:
        raise _only_sketched(record, use)
    return part.offset


def _only_sketched(record: Record, use: Token) -> UndecidedError:
    message = f"the layout of '{record.type}' is not known: it depends on the host's library"
    if not isinstance(part := record.sketch, Field):
        return UndecidedError(use, message)
    remedy = "put what kernels use before this member, or into a struct of its own"
    return UndecidedError(use, message, [(part.token, remedy)])


def _too_large(type_: Type, use: Token) -> LimitError:
    return LimitError(use, f"'{type_}' is larger than {limits.OBJECT_BYTES:,} bytes")


def requested_alignment(attributes: list[Attribute], scope: Scope) -> int:
    alignment = 1
    for attribute in attributes:
        if attribute.name != "aligned":
            continue
        for requested in _alignments_in(attribute, scope):
            if requested < 0 or requested & (requested - 1) or requested > 1 << 28:
                raise SourceError(
                    attribute.token, f"{requested} is not an alignment: no power of two"
                )
            alignment = max(alignment, requested)
    return alignment


def _alignments_in(attribute: Attribute, scope: Scope) -> Iterator[int]:
    if not attribute.arguments:
        yield 16
        return
    for tokens, inner in packs.expand([attribute.arguments], scope):
        argument = template_arguments.read(tokens, inner)[0]
        if isinstance(argument, Type):
            yield complete(argument, attribute.token).alignment
        else:
            yield evaluator.integer(tokens, inner, attribute.token)


def align_as_alias(type_: Type, alias: Alias) -> None:
    """A typedef's alignment becomes the class's, if that has no other name and keeps its size."""
    assert alias.declaration is not None
    requested = requested_alignment(alias.declaration.attributes, alias.scope)
    if requested == complete(type_, alias.token).alignment:
        return
    is_only_name = isinstance(type_, Class) and type_.record.name.startswith("(")
    if not isinstance(type_, Class) or not is_only_name or type_.size % requested:
        raise unsupported(alias.token, "a typedef that changes an alignment is")
    type_.record.alignment = requested


def _complete_record(record: Record, use: Token) -> None:
    scope = classes.members(record, use)
    if record.is_complete:  # a static_assert among the members asked for its size
        return
    if record.closure:
        lambdas.seal(record, use)
    if record.is_being_completed:
        raise SourceError(use, f"'{record.qualified_name}' would contain itself")
    record.is_being_completed = True
    try:
        with scope.unit.instantiating(use, record):
            if record.error:
                raise record.error
            _Layout(record, scope).run()
    finally:
        record.is_being_completed = False


class _Layout:
    def __init__(self, record: Record, scope: Scope) -> None:
        self._record = record
        self._scope = scope
        self._bits_used = 0
        self._size = 0
        self._empties: set[tuple[Record, int]] = set()  # two of a class cannot share an address
        self._packing = _UNPACKED
        for attribute in record.declaration.attributes:
            if attribute.name == "pack":
                self._packing = evaluator.integer(attribute.arguments, scope, attribute.token)

    def run(self) -> None:
        record = self._record
        for index, part in enumerate(record.subobjects):
            part.index = index
        # What holds the pointer to the table of virtual functions comes first.
        first = next(filter(_has_table, record.subobjects)) if record.is_polymorphic else None
        for part in sorted(record.subobjects, key=lambda each: each is not first):
            self._place(part)
        held = _classes_of(record.subobjects)
        sketched = (p for p in record.subobjects if any(c.sketch for c in _classes_of([p])))
        is_bare_sketch = record.is_of_host and not record.subobjects
        record.sketch = record if is_bare_sketch else next(sketched, None)
        if record.sketch and record.sketch is first:
            record.sketch = record.subobjects[0]
        record.part_count = len(record.subobjects) + sum(each.part_count for each in held)
        if record.part_count > limits.SUBOBJECTS:
            message = (
                f"a class has more than {limits.SUBOBJECTS:,} members, with those of its members"
            )
            raise LimitError(record.token, message)
        if self._size > limits.OBJECT_BYTES:
            raise _too_large(record.type, record.token)
        attributes = record.declaration.attributes
        record.alignment = max(record.alignment, requested_alignment(attributes, self._scope))
        has_no_data = self._bits_used == 0 and all(
            each.bit_width == 0 or each.may_overlap for each in record.fields
        )
        record.is_empty = self._size == 0 or has_no_data
        record.size = round_up(max(self._size, 1), record.alignment)
        keeps_padding = not record.is_empty and special_members.is_plain_old_data(record)
        record.data_size = record.size if keeps_padding else 0 if record.is_empty else self._size
        if quirk := self._quirk():
            raise unsupported(record.token, f"the layout of {quirk} is")
        record.is_complete = True

    def _quirk(self) -> str | None:
        """Where host compilers follow rules of their own, which we do not copy."""
        record = self._record
        is_packed, has_pragma = (
            record.declaration.has_attribute("packed"),
            self._packing < _UNPACKED,
        )
        empty_bases = [each for each in _classes_of(record.bases) if each.is_empty]
        held = _classes_of(record.fields)
        is_plain = not record.bases and not held and all(f.bit_width is None for f in record.fields)
        if is_packed and has_pragma and not (is_plain and self._packing == 1):
            return "a class with both '#pragma pack' and 'packed'"
        if has_pragma and any(each.alignment > 1 for each in empty_bases):
            return "an aligned empty base under '#pragma pack'"
        if (is_packed or has_pragma) and any(each.may_overlap for each in record.fields):
            return "a packed class with a 'no_unique_address' member"
        if is_packed and empty_bases and held:
            return "a packed class with an empty base and a member of class type"
        unpacked = [each for each in held if not special_members.is_plain_old_data(each)]
        if is_packed and any(_classes_of(each.subobjects) for each in unpacked):
            return "a packed class around nested classes with constructors"
        if self._size == 0 and any(each.bit_width is None for each in record.fields):
            return "a class of nothing but empty arrays"
        return None

    def _place(self, part: Field) -> None:
        type_ = classes.type_of_field(part)
        if isinstance(type_, Array) and type_.bound is None:  # a flexible last member
            type_ = type_.element.array(0)
        complete(type_, part.token)
        written = part.declaration
        attributes = written.attributes if written else []
        is_packed = (written and written.has_attribute("packed")) or (
            self._record.declaration.has_attribute("packed") and not part.is_base and _packs(type_)
        )
        requested = requested_alignment(attributes, part.scope)
        alignment = min(max(1 if is_packed else type_.alignment, requested), self._packing)
        part.alignment = alignment
        start = 0 if self._record.is_union else self._bits_used
        if written and written.bit_width:
            may_straddle = bool(is_packed) or self._packing < _UNPACKED
            start = round_up(start, 8 * requested) if requested > 1 else start
            end = self._place_bits(part, type_, start, may_straddle)
            alignment = alignment if part.name else 1
        else:
            end = self._place_bytes(part, type_, start, alignment)
        self._bits_used = max(self._bits_used, end)
        self._size = max(self._size, round_up(end, 8) // 8)
        self._record.alignment = max(self._record.alignment, alignment)

    def _place_bytes(self, part: Field, type_: Type, start: int, alignment: int) -> int:
        base = type_.record if part.may_overlap and isinstance(type_, Class) else None
        after_data = round_up(start, 8 * alignment) // 8
        part.offset = 0 if base and base.is_empty else after_data
        while not self._record.is_union and self._empties & _empty_parts(type_, part.offset):
            part.offset = max(part.offset + alignment * (part.offset >= after_data), after_data)
        self._empties |= _empty_parts(type_, part.offset)
        if base and base.is_empty:
            self._size = max(self._size, part.offset + base.size)
            return 0
        return 8 * (part.offset + (base.data_size if base else type_.size))

    def _place_bits(self, part: Field, type_: Type, start: int, may_straddle: bool) -> int:
        assert part.declaration and part.declaration.bit_width
        width = evaluator.integer(part.declaration.bit_width, part.scope, part.token)
        unit = 8 * type_.size
        if not isinstance(type_, (Integer, Enum)) or not bool(part.name) <= width <= unit:
            raise SourceError(part.token, f"a bit-field of '{type_}' cannot be {width} bits wide")
        if width == 0 or (start % unit + width > unit and not may_straddle):
            start = round_up(start, unit)
        part.offset, part.bit_offset = divmod(start, 8)
        part.bit_width = width
        return start + width


def _has_table(part: Field) -> bool:
    is_base = part.is_base and isinstance(part.type, Class) and part.type.record.is_polymorphic
    return is_base or part.is_vtable_pointer


def _classes_of(parts: list[Field]) -> list[Record]:
    held = (types.innermost_element(part.type) for part in parts if part.type)
    return [each.record for each in held if isinstance(each, Class)]


def _packs(type_: Type) -> bool:
    """A packed class leaves a member aligned if that has constructors or the like of its own."""
    held = types.innermost_element(type_)
    if not isinstance(held, Class) or held.record.declaration.has_attribute("packed"):
        return True
    return special_members.is_plain_old_data(held.record)


def _empty_parts(type_: Type | None, offset: int) -> set[tuple[Record, int]]:
    type_ = type_ and types.innermost_element(type_)
    if not isinstance(type_, Class):
        return set()
    found = {(type_.record, offset)} if type_.record.is_empty else set()
    for part in type_.record.subobjects:
        found |= _empty_parts(part.type, offset + part.offset)
    return found
