"""Which of two function templates is the more specialised, and whether two are one and the same."""

from __future__ import annotations

from ...core.tuples import NamedTuple
from ..model import types
from ..model.entities import Argument, Binding, Template
from ..model.types import Expansion, Reference, Type
from ..source import Token
from ..syntax.declarations import CONSTRUCTOR, CONVERSION, FunctionDeclaration
from . import constraints, deduction
from .matching import Matcher, is_as_specialized


class Signature(NamedTuple):
    """A template's parameter types, with placeholders for its own parameters."""

    template: Template
    bindings: list[Binding]
    patterns: list[Argument]
    has_object: bool = False  # the first pattern is that of `*this`


def signature_of(template: Template, use: Token, is_reversed: bool = False) -> Signature:
    """`is_reversed` is for a comparison whose operands have changed places."""
    declaration, owner = template.declaration, template.owner
    assert isinstance(declaration, FunctionDeclaration)
    if template.name == CONVERSION:
        bindings, result = deduction.result_pattern(template, use)
        return Signature(template, bindings, [result])
    bindings, patterns = deduction.patterns_of(template, (), use)
    if owner is None or template.name == CONSTRUCTOR or "static" in declaration.specifiers:
        return Signature(template, bindings, patterns[::-1] if is_reversed else patterns)
    this = owner.type.qualified(types.CONST * ("const" in declaration.qualifiers))
    patterns = [this.reference("&&" in declaration.qualifiers), *patterns]
    return Signature(
        template, bindings, patterns[::-1] if is_reversed else patterns, not is_reversed
    )


def is_more_specialized(first: Signature, second: Signature, count: int) -> bool:
    """For a call with `count` operands, of which the object is one if there is any."""
    ones, others = first.patterns, second.patterns
    if first.template.name == CONVERSION:
        count = 1
    elif first.template.owner and second.template.owner and first.has_object + second.has_object:
        is_call = first.template.name != "operator==" or first.has_object == second.has_object
        if is_call:  # of two members, only the written parameters count
            ones, others, count = ones[first.has_object :], others[second.has_object :], count - 1
    used, other_used = ones[:count], others[:count]
    forward = _accepts(second, _stripped(other_used), _stripped(used))
    backward = _accepts(first, _stripped(used), _stripped(other_used))
    if not forward:
        return False
    pairs = [*zip(used, other_used, strict=False)]
    if not backward:  # a pair that ties can still speak against it
        return not any(_leaning(*pair) < 0 and _are_alike(first, second, *pair) for pair in pairs)
    if leanings := {_leaning(*pair) for pair in pairs} - {0}:
        return leanings == {1}
    if _ends_in_pack(ones) != _ends_in_pack(others):
        return _ends_in_pack(others)
    return constraints.is_stricter(first.template, second.template)


def _accepts(general: Signature, patterns: list[Argument], actuals: list[Argument]) -> bool:
    """Whether `actuals` fit the patterns, and tell every template parameter that those mention."""
    matcher = Matcher(general.bindings)
    if not matcher.match_all(patterns, actuals):
        return False
    template = general.template
    assert isinstance(template.declaration, FunctionDeclaration)
    written = template.declaration.parameters[: len(patterns)]
    mentioned = {token.text for parameter in written for token in parameter.type}
    return all(
        binding is not None or parameter.is_pack or parameter.name not in mentioned
        for parameter, binding in zip(template.parameters, matcher.result(), strict=True)
    )


def _are_alike(first: Signature, second: Signature, one: Argument, other: Argument) -> bool:
    """Whether a parameter of each fits the other's, apart from references and qualifiers."""
    ones, others = _stripped([one]), _stripped([other])
    is_forward = is_as_specialized(ones, second.bindings, others)
    return is_forward and is_as_specialized(others, first.bindings, ones)


def _stripped(patterns: list[Argument]) -> list[Argument]:
    def strip(pattern: Argument) -> Argument:
        if isinstance(pattern, Expansion):
            return Expansion(types.without_reference(pattern.pattern).plain)
        return types.without_reference(pattern).plain if isinstance(pattern, Type) else pattern

    return [strip(pattern) for pattern in patterns]


def _leaning(one: Argument, other: Argument) -> int:
    """For references to the same: 1 if the first is the more specialised, -1 if the second is."""
    one, other = (each.pattern if isinstance(each, Expansion) else each for each in (one, other))
    if not isinstance(one, Reference) or not isinstance(other, Reference):
        return 0
    if one.is_rvalue != other.is_rvalue:
        return other.is_rvalue - one.is_rvalue
    return types.covers(one.referent, other.referent) - types.covers(other.referent, one.referent)


def _ends_in_pack(patterns: list[Argument]) -> bool:
    return bool(patterns) and isinstance(patterns[-1], Expansion)


def are_redeclarations(first: Template, second: Template, use: Token) -> bool:
    """For two templates that have instances of the same type."""
    if first is second:
        return True
    packs = [[parameter.is_pack for parameter in each.parameters] for each in (first, second)]
    if packs[0] != packs[1] or not constraints.are_alike(first, second):
        return False
    one, other = deduction.patterns_of(first, (), use), deduction.patterns_of(second, (), use)
    deducible = [[each is not types.NOT_DEDUCIBLE for each in p] for _, p in (one, other)]
    if deducible[0] != deducible[1]:
        return False
    return is_as_specialized(one[1], *other) and is_as_specialized(other[1], *one)
