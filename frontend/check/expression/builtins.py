"""The few functions that the compiler itself provides. The library is written over these."""

from __future__ import annotations

import math
from collections.abc import Callable

from ...constants import evaluator
from ...errors import SourceError, unsupported
from ...model import tree, types
from ...model.entities import Name, Scope
from ...model.tree import Constant, Expression, Intrinsic
from ...model.types import Class, Pointer, Type
from ...names import lookup
from ..conversion import conversions
from ..objects import special_members
from . import calls

Builtin = Callable[[Name, list[Expression], Scope], Expression]
_ADDRESS = types.VOID.pointer()
_CONST_ADDRESS = types.VOID.qualified(types.CONST | types.VOLATILE).pointer()


def check(name: Name, arguments: list[Expression], scope: Scope) -> Expression:
    return BUILTINS[name.text](name, arguments, scope)


def _take(name: Name, arguments: list[Expression], *taken: Type) -> list[Expression]:
    if len(arguments) != len(taken):
        raise SourceError(name.token, f"'{name.text}' takes {len(taken)} argument(s)")
    return [conversions.convert(each, type_) for each, type_ in zip(arguments, taken, strict=True)]


def _text(name: Name, arguments: list[Expression]) -> str:
    if not name.token.written_at.source.is_library and not name.token.source.is_library:
        raise SourceError(name.token, f"'{name.text}' is for the library's own use")
    assert isinstance(arguments[0], tree.String)
    return arguments[0].data.decode()


def _folded(expression: Expression) -> Expression:
    number = evaluator.evaluate(expression)
    assert isinstance(number, int)
    return Constant(expression.type, expression.token, number)


def _intrinsic(name: Name, arguments: list[Expression], scope: Scope) -> Expression:
    text = _text(name, arguments)
    assert name.arguments and isinstance(name.arguments[0], Type)
    return Intrinsic(
        name.arguments[0].plain, name.token, text, [*map(conversions.value, arguments[1:])]
    )


def _work_item(name: Name, arguments: list[Expression], scope: Scope) -> Expression:
    query = _text(name, arguments)
    dimensions, dimension = _take(name, arguments[1:], types.INT, types.INT)
    return Intrinsic(
        types.UNSIGNED, name.token, f"work_item {query}", [_folded(dimensions), dimension]
    )


def _static_local(name: Name, arguments: list[Expression], scope: Scope) -> Expression:
    sizes = _take(name, arguments, types.SIZE, types.SIZE)
    return Intrinsic(_ADDRESS, name.token, "static_local", [*map(_folded, sizes)])


def _memory(operation: str, second: Type) -> Builtin:
    def check_call(name: Name, arguments: list[Expression], scope: Scope) -> Expression:
        passed = _take(name, arguments, _ADDRESS, second, types.SIZE)
        return Intrinsic(_ADDRESS, name.token, operation, passed)

    return check_call


def _constant(type_: Type, value: float) -> Builtin:
    return lambda name, arguments, scope: Constant(type_, name.token, value)


def _expect(name: Name, arguments: list[Expression], scope: Scope) -> Expression:
    value, expected = _take(name, arguments, types.LONG, types.LONG)
    return tree.Sequence(types.LONG, name.token, expected, value)


def _hint(name: Name, arguments: list[Expression], scope: Scope) -> Expression:
    """Hints may be ignored, and their operands are not evaluated."""
    return tree.Convert(types.VOID, name.token, Constant(types.INT, name.token, 0))


def _element_of(name: Name, arguments: list[Expression], scope: Scope) -> Expression:
    """What the variable of a range-based `for` in host code is initialised from."""
    sequence, use = arguments[0], name.token
    error = unsupported(use, "the host's loop variable is")
    if isinstance(sequence, tree.Braced) and sequence.elements:
        return tree.HostValue(types.decayed(sequence.elements[0].type), use, error)
    if isinstance(sequence.type, Class):
        sequence = calls.call(
            "begin", lookup.member(sequence.type.record, "begin", use), sequence, [], use
        )
    pointer = types.decayed(sequence.type)
    if not isinstance(pointer, Pointer):
        raise conversions.cannot_convert(sequence, _ADDRESS)
    return calls.dereference(tree.HostValue(pointer, use, error))


BUILTINS: dict[str, Builtin] = {
    "__intrinsic": _intrinsic,
    "__work_item": _work_item,
    "__runs_code": lambda name, arguments, scope: Constant(
        types.BOOL, name.token, int(any(map(special_members.runs_code, arguments)))
    ),
    "__static_local": _static_local,
    "__element_of": _element_of,
    "__builtin_memcpy": _memory("memcpy", _CONST_ADDRESS),
    "__builtin_memmove": _memory("memmove", _CONST_ADDRESS),
    "__builtin_memset": _memory("memset", types.UNSIGNED_CHAR),
    "__builtin_inf": _constant(types.DOUBLE, math.inf),
    "__builtin_inff": _constant(types.FLOAT, math.inf),
    "__builtin_huge_val": _constant(types.DOUBLE, math.inf),
    "__builtin_huge_valf": _constant(types.FLOAT, math.inf),
    "__builtin_nan": _constant(types.DOUBLE, math.nan),
    "__builtin_nanf": _constant(types.FLOAT, math.nan),
    "__builtin_is_constant_evaluated": lambda name, arguments, scope: Intrinsic(
        types.BOOL, name.token, "is_constant_evaluated", _take(name, arguments)
    ),
    "__builtin_expect": _expect,
    "__builtin_assume": _hint,
    "__builtin_unreachable": _hint,
}
