"""Rebuilds an object that the host compiler names as a template's argument."""

from __future__ import annotations

from collections.abc import Callable

from ....core import host_answers as host
from ....core.host_answers import HostType
from ...constants import arithmetic, evaluator, storage
from ...constants.storage import Stored
from ...errors import UndecidedError
from ...model import types
from ...model.entities import Binding, Scope
from ...model.types import Array, Class, Type, Unknown, Value
from ...names import layout
from ...source import Token
from ...templates import values


class Objects:
    def __init__(self, binding: Callable[[HostType], Binding], use: Token, scope: Scope) -> None:
        self._binding, self._use, self._scope = binding, use, scope

    def value_of(self, given: host.Object, type_: Type) -> Value:
        stored = self._stored(given, layout.exact(type_, self._use))
        return values.of_stored(stored, type_.plain, self._use, self._scope)

    def _stored(self, given: HostType, type_: Type) -> Stored:
        if not types.is_aggregate(type_):
            return self._scalar(given, type_.plain)
        if not isinstance(given, host.Object):
            raise self._unreadable(given)
        parts = storage.blank(type_, self._use, zero=True)  # the zeros at its end are left out
        assert isinstance(parts, list)
        if isinstance(type_, Array):
            slots = dict.fromkeys(range(type_.length), type_.element)
        else:
            assert isinstance(type_, Class)
            record, first = type_.record, given.elements[:1]
            fields = [each for each in record.subobjects if each.name or each.bit_width is None]
            if record.is_union and first and isinstance(first[0], host.Designated):
                fields = [each for each in fields if each.name == first[0].name]
                given = host.Object(given.type, (first[0].value,))
                parts = [
                    storage.blank(e.type or types.INT, self._use, False) for e in record.fields
                ]
            slots = {each.index: each.type or types.INT for each in fields}
        if len(given.elements) > len(slots):
            raise self._unreadable(given)
        for (index, part), element in zip(slots.items(), given.elements, strict=False):
            parts[index] = self._stored(element, part)
        return parts

    def _scalar(self, given: HostType, type_: Type) -> Stored:
        value = self._binding(given)
        if isinstance(value, Unknown):
            raise value.error
        if not isinstance(value, Value):
            raise self._unreadable(given)
        if isinstance(type_, (types.Integer, types.Floating, types.Enum)):
            return arithmetic.convert(value.number, type_)
        value = values.fit(value, type_, self._scope, self._use)
        return evaluator.evaluate(values.as_expression(value, self._use, self._scope))

    def _unreadable(self, given: HostType) -> UndecidedError:
        return UndecidedError(self._use, f"cannot read the host's value '{host.spelled(given)}'")
