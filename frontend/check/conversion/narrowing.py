"""The conversions that braces do not allow."""

from __future__ import annotations

from ...constants import arithmetic, evaluator
from ...errors import SourceError
from ...model import tree
from ...model.tree import Braced, Expression
from ...model.types import BOOL, Floating, Integer, Pointer, Type, decayed
from . import conversions


def refuse(source: Expression, target: Type, braced: Braced) -> None:
    """g++ lets a variable that might not fit pass, except where that decides an overload."""
    given, target = decayed(source.type), target.plain
    are_numbers = isinstance(given, (Integer, Floating)) and isinstance(target, (Integer, Floating))
    is_tested = braced.is_unevaluated and isinstance(given, Pointer) and target is BOOL
    if is_tested or (
        are_numbers and given is not target and _narrows(source, target, braced.is_unevaluated)
    ):
        raise SourceError(source.token, f"braces do not narrow this '{given}' to '{target}'")


def _narrows(source: Expression, target: Type, is_strict: bool) -> bool:
    given = source.type.plain
    if isinstance(given, Floating) and isinstance(target, Integer):
        return True
    # Only a literal is worth evaluating where a variable would pass anyway.
    operands = list(source.children()) or [source]
    is_literal = all(isinstance(each, tree.Constant) for each in operands)
    if _holds_all(target, given) or not (is_literal or is_strict):
        return False
    try:
        number = evaluator.evaluate(conversions.value(source))
    except SourceError:
        return is_strict
    assert isinstance(number, (int, float))
    if isinstance(given, Floating) or arithmetic.convert(number, target) == number:
        return False
    return is_strict or not isinstance(target, Floating)


def _holds_all(target: Type, given: Type) -> bool:
    if isinstance(target, Integer) and isinstance(given, Integer):
        return target.minimum <= given.minimum and given.maximum <= target.maximum
    return isinstance(given, Floating) and given.size <= target.size
