"""Calls of `printf` whose format is a literal that a GPU can take.

Most are. The library's printf.hpp rewrites every other format as the kernel runs.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...errors import SourceError
from ...model import tree, types
from ...model.tree import Expression
from ...source import Token
from ..conversion import conversions

_MOST_VALUES = 32
_START = rb"%[-+ #0]*\d*(?:\.\d+)?"
_KNOWN_TO_A_GPU = re.compile(
    rb"(?:[^%]|%%|" + _START + rb"(?:(?:h|l|ll)?[diouxX]|l?[eEfgGaA]|[csp]))*+"
)
_WIDE_INTEGER = re.compile(rb"%%|(" + _START + rb")[zjt](?=[diouxX])")


def direct_call(arguments: Sequence[Expression], use: Token) -> Expression | None:
    """None if the call is left to the library."""
    written, *values = arguments
    if len(values) > _MOST_VALUES:
        message = f"a GPU's printf takes at most {_MOST_VALUES} values, not {len(values)}"
        raise SourceError(values[_MOST_VALUES].token, f"{message}; split it into several calls")
    passed = [_promoted(each) for each in values]
    if not isinstance(written, tree.String):
        return None
    text = _WIDE_INTEGER.sub(lambda each: each[1] + b"ll" if each[1] else each[0], written.data)
    if not _KNOWN_TO_A_GPU.fullmatch(text):
        return None
    character = types.CHAR.qualified(types.CONST)
    literal = tree.String(character.array(len(text) + 1), written.token, text)
    format_ = conversions.convert(literal, character.pointer())
    return tree.Intrinsic(types.INT, use, "printf unpacked", [format_, *passed])


def _promoted(value: Expression) -> Expression:
    value = conversions.to_scalar(value)
    if isinstance(value.type, types.Class) or not 0 < value.type.size <= 8:
        raise SourceError(value.token, f"printf cannot print a '{value.type}'")
    if isinstance(value.type, types.Floating):
        value = conversions.change_type(value, types.DOUBLE)
    return conversions.promote(conversions.change_type(value, types.representation(value.type)))
