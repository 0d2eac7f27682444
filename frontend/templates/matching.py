"""Matches patterns, which hold placeholders, against real arguments."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from ..model import types
from ..model.entities import Argument, Binding
from ..model.types import Array, Class, Expansion, Placeholder, Pointer, Reference, Type, Value

Item = TypeVar("Item")


class Matcher:
    """Collects what the placeholders among one template's `bindings` must stand for."""

    def __init__(self, bindings: Sequence[Binding]) -> None:
        self._bindings = bindings
        self._open = {p for p in map(_placeholder_of, bindings) if p is not None}
        self.found: dict[Type, Binding] = {}
        self.conflict = ""

    def result(self) -> list[Binding | None]:
        if len(self.found) < len(self._open):
            self._deduce_from_types_of_values()
        return [*map(self._result_for, self._bindings)]

    def _deduce_from_types_of_values(self) -> None:
        """For `template <class T, T value>`."""
        for placeholder, value in [*self.found.items()]:
            assert isinstance(placeholder, Placeholder)
            if placeholder.value_type and isinstance(value, Value):
                more, pattern = Matcher(self._bindings), placeholder.value_type()
                actual = (
                    value.type
                    if isinstance(pattern, Reference)
                    else types.without_reference(value.type)
                )
                if more.match(pattern, actual.plain):
                    self.found = more.found | self.found

    def _result_for(self, binding: Binding) -> Binding | None:
        if not (placeholder := _placeholder_of(binding)):
            return binding
        found = self.found.get(placeholder)
        if isinstance(binding, list) and len(binding) > 1:  # its first elements were given
            return binding[:-1] + (found if isinstance(found, list) else [])
        return found

    def match(self, pattern: Argument, actual: Argument) -> bool:
        if not isinstance(pattern, Type) or not pattern.is_dependent:
            return _same(pattern, actual)
        if pattern.plain is types.NOT_DEDUCIBLE:
            return True
        if isinstance(pattern, Placeholder) and pattern.plain in self._open:
            if pattern.qualifiers:
                if not isinstance(actual, Type) or not types.covers(actual, pattern):
                    return False
                actual = actual.with_qualifiers(actual.qualifiers & ~pattern.qualifiers)
            return self._record(pattern.plain, actual)
        if not isinstance(actual, Type):
            return False
        if pattern.qualifiers != actual.qualifiers and not isinstance(pattern, Array):
            return False
        if isinstance(pattern, Pointer) and isinstance(actual, Pointer):
            return self.match(pattern.pointee, actual.pointee)
        if isinstance(pattern, types.MemberPointer) and isinstance(actual, types.MemberPointer):
            same_owner = self.match(pattern.owner, actual.owner)
            return same_owner and self.match(pattern.member, actual.member)
        if isinstance(pattern, Reference) and isinstance(actual, Reference):
            same_kind = pattern.is_rvalue == actual.is_rvalue
            return same_kind and self.match(pattern.referent, actual.referent)
        if isinstance(pattern, Array) and isinstance(actual, Array):
            same_bound = self._match_bound(pattern, actual)
            return same_bound and self.match(pattern.element, actual.element)
        if isinstance(pattern, types.Signature) and isinstance(actual, types.Signature):
            is_alike = pattern.has_ellipsis == actual.has_ellipsis
            return (
                is_alike
                and pattern.of_object == actual.of_object
                and pattern.is_noexcept <= actual.is_noexcept  # substitution will tell
                and self.match(pattern.result, actual.result)
                and self.match_all(pattern.parameters, actual.parameters)
            )
        if isinstance(pattern, Class) and isinstance(actual, Class):
            same_template = pattern.record.template is actual.record.template
            return same_template and self.match_all(
                pattern.record.arguments, actual.record.arguments
            )
        if isinstance(pattern, types.Applied) and isinstance(actual, Class):
            template, arguments = actual.record.template, actual.record.arguments
            if template is None or not self.match(pattern.template, template):
                return False
            left_out = template.parameters[len(pattern.arguments) :]
            if left_out and all(map(template.has_default, left_out)):
                arguments = _as_many(arguments, pattern.arguments)
            return self.match_all(pattern.arguments, arguments)
        if isinstance(pattern, types.Applied) and isinstance(actual, types.Applied):
            same_template = self.match(pattern.template, actual.template)
            arguments = _as_many(actual.arguments, pattern.arguments)
            return same_template and self.match_all(pattern.arguments, arguments)
        return pattern is actual

    def _match_bound(self, pattern: Array, actual: Array) -> bool:
        if not isinstance(pattern.bound, Type) or actual.bound is None:
            return pattern.bound == actual.bound
        bound = actual.bound
        return self.match(
            pattern.bound, Value(types.SIZE, bound) if isinstance(bound, int) else bound
        )

    def match_all(self, patterns: Sequence[Argument], actuals: Sequence[Argument]) -> bool:
        for index, pattern in enumerate(patterns):
            if isinstance(pattern, Expansion):
                rest = [a.pattern if isinstance(a, Expansion) else a for a in actuals[index:]]
                return self.match_each(pattern, rest, self.match)
            if index == len(actuals) or isinstance(actuals[index], Expansion):
                return False
            if not self.match(pattern, actuals[index]):
                return False
        return len(patterns) == len(actuals)

    def match_each(
        self, expansion: Expansion, items: Sequence[Item], match: Callable[[Type, Item], bool]
    ) -> bool:
        """Matches the expansion's pattern with each item, gathering what the packs stand for."""
        packs = [p for b in self._bindings if isinstance(b, list) and (p := _placeholder_of(b))]
        earlier = {pack: self.found.pop(pack) for pack in packs if pack in self.found}
        gathered: dict[Type, list[Argument]] = {}
        for item in items:
            if not match(expansion.pattern, item):
                return False
            for pack in packs:
                if (element := self.found.pop(pack, None)) and not isinstance(element, list):
                    gathered.setdefault(pack, []).append(element)
        self.found.update(earlier)
        return all(self._record(pack, elements) for pack, elements in gathered.items())

    def _record(self, placeholder: Type, binding: Binding) -> bool:
        earlier = self.found.setdefault(placeholder, binding)
        if not _same(earlier, binding):
            self.conflict = f"'{placeholder}' would be both '{earlier}' and '{binding}'"
        return _same(earlier, binding)


def _as_many(arguments: tuple[Argument, ...], patterns: Sequence[Argument]) -> tuple[Argument, ...]:
    """`F<T>` also fits a template whose other parameters have their defaults."""
    is_open = any(isinstance(each, Expansion) for each in (*patterns, *arguments))
    return arguments if is_open else arguments[: len(patterns)]


def _placeholder_of(binding: Binding) -> Type | None:
    if isinstance(binding, list):
        return binding[-1].pattern if binding and isinstance(binding[-1], Expansion) else None
    return binding if isinstance(binding, Placeholder) else None


def _same(first: Binding, second: Binding) -> bool:
    if isinstance(first, Value) and isinstance(second, Value):
        return first[1:] == second[1:]  # an array's bound may be deduced for any integer type
    return first == second


def is_as_specialized(
    patterns: Sequence[Argument], other_bindings: Sequence[Binding], other: Sequence[Argument]
) -> bool:
    """Whether all that `patterns` match is also matched by `other`."""
    return Matcher(other_bindings).match_all(other, patterns)
