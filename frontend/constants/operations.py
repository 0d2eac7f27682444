"""The built-in operators and conversions, on the numbers and addresses of constant evaluation."""

from __future__ import annotations

from collections.abc import Callable

from ..check.conversion import ranking
from ..model import types
from ..model.entities import Function
from ..model.tree import Global
from ..model.types import Integer, Pointer, Type
from ..source import Token
from . import arithmetic
from .arithmetic import Number
from .storage import Address, NotConstantError, Stored

# Each takes the value as unsigned, and its width.
BIT_COUNTS: dict[str, Callable[[int, int], int]] = {
    "llvm.ctpop.$": lambda value, _: value.bit_count(),
    "llvm.ctlz.$": lambda value, bits: bits - value.bit_length(),
    "llvm.cttz.$": lambda value, bits: (value & -value).bit_length() - 1 if value else bits,
}


def convert(value: Stored, source: Type, target: Type, token: Token) -> Stored:
    if type(value) is int and type(target) is Integer:
        return arithmetic.convert(value, target)
    if target.plain is types.VOID:
        return None
    if isinstance(value, (Address, Function)):
        if target.plain is types.BOOL:
            return 1
        if _point_to_same_type(source, target):
            return value
    elif isinstance(target, Pointer) or target.plain is types.NULL_POINTER:
        if value == 0:
            return 0
    elif isinstance(value, (int, float)):
        try:
            return arithmetic.convert(value, target)
        except ArithmeticError as error:
            raise NotConstantError(token, f"not a constant: {error}") from None
    raise NotConstantError(token, f"a cast from '{source}' to '{target}' is not a constant")


def _point_to_same_type(first: Type, second: Type) -> bool:
    if not isinstance(first, Pointer) or not isinstance(second, Pointer):
        return False
    if isinstance(second.pointee, types.Signature):
        return ranking.is_function_of(first.pointee, second.pointee)
    return second.pointee.plain in (first.pointee.plain, types.VOID)


def unary(symbol: str, operand: Number, type_: Type, token: Token) -> Stored:
    if symbol == "!":
        return int(not operand)
    if isinstance(operand, float):
        return -operand
    if symbol == "~":
        return arithmetic.convert(~operand, type_)
    return binary("-", 0, operand, type_, token)


def binary(symbol: str, left: Stored, right: Stored, type_: Type, token: Token) -> Stored:
    is_number = type(type_) is not Pointer
    if is_number and isinstance(left, (int, float)) and isinstance(right, (int, float)):
        try:
            return arithmetic.binary(symbol, left, right, type_)
        except ArithmeticError as error:
            raise NotConstantError(token, f"not a constant: {error}") from None
    if isinstance(left, Address) and isinstance(right, Address) and left.cells is right.cells:
        return binary(symbol, left.position, right.position, types.LONG, token)
    if isinstance(left, Address) and isinstance(right, Address) and symbol in ("==", "!="):
        one, other = left.within, right.within
        if isinstance(one, Global) and isinstance(other, Global) and one.variable is other.variable:
            return binary(symbol, left.offset, right.offset, types.LONG, token)
    if isinstance(left, Address) and isinstance(right, int) and symbol in ("+", "-"):
        steps = right if symbol == "+" else -right
        assert isinstance(type_, Pointer)
        return left.moved(left.cells, left.position + steps, steps * type_.pointee.size)
    if symbol in ("==", "!=") and isinstance(type_, Pointer):
        are_equal = left is right if isinstance(left, Function) else left == 0 and right == 0
        return int(are_equal if symbol == "==" else not are_equal)
    raise NotConstantError(token, f"this '{symbol}' on '{type_}' is not a constant")
