"""C++'s arithmetic, exactly, on Python's numbers. What is undefined raises ArithmeticError."""

from __future__ import annotations

import math
import operator
import struct
from collections.abc import Callable

from ..model import types
from ..model.types import Floating, Integer, Type

Number = int | float
COMPARISONS: dict[str, Callable[[Number, Number], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_RING = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_BITWISE = {"&": operator.and_, "|": operator.or_, "^": operator.xor}
# Significant bits, and the exponents of the smallest subnormal and of the first overflow.
_FORMATS = {2: (11, -24, 16), 4: (24, -149, 128), 8: (53, -1074, 1024), 16: (64, -1074, 1024)}
_SURELY_A_FLOAT = 1e38


class Extended(float):
    """A `long double`: the nearest double, which also knows all 64 bits that x86 keeps."""

    ratio: tuple[int, int]

    def as_integer_ratio(self) -> tuple[int, int]:
        return self.ratio

    def __neg__(self) -> float:
        return round_ratio(-self.ratio[0], self.ratio[1], types.LONG_DOUBLE)


def exact(symbol: str, left: int, right: int, bits: int) -> int:
    """The mathematical result, before it is wrapped to its type."""
    if symbol in ("/", "%"):
        if right == 0:
            raise ArithmeticError("division by zero")
        quotient = abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)
        return quotient if symbol == "/" else left - quotient * right
    if symbol in ("<<", ">>"):
        if not 0 <= right < bits:
            raise ArithmeticError(f"a shift by {right} of a {bits}-bit value")
        return left << right if symbol == "<<" else left >> right
    result: int = (_RING.get(symbol) or _BITWISE[symbol])(left, right)
    return result


def binary(symbol: str, left: Number, right: Number, type_: Type) -> Number:
    """`type_` is that of the left operand."""
    if type_.plain is types.LONG_DOUBLE:
        return _extended(symbol, left, right)
    if symbol in COMPARISONS:
        return int(COMPARISONS[symbol](left, right))
    type_ = type_ if type(type_) is Integer else types.representation(type_)
    if isinstance(type_, Integer):
        result = exact(symbol, int(left), int(right), type_.bits)
        if type_.minimum <= result <= type_.maximum:
            return result
        if type_.signed and symbol != "<<":
            raise ArithmeticError(f"{result} overflows '{type_}'")
        return type_.wrap(result)
    if symbol != "/":
        return convert(_RING[symbol](left, right), type_)
    if right == 0:
        return left * math.copysign(math.inf, right)
    return convert(left / right, type_)


def _extended(symbol: str, left: Number, right: Number) -> Number:
    """Exact as long as it stays within the range of normal doubles."""
    if not all(each == 0 or 1e-150 < abs(each) < 1e150 for each in (left, right)):
        raise ArithmeticError("this 'long double' is too large or too small")
    (a, b), (c, d) = left.as_integer_ratio(), right.as_integer_ratio()
    if symbol in COMPARISONS:
        return int(COMPARISONS[symbol](a * d, c * b))
    if symbol == "/" and not c:
        raise ArithmeticError("division by zero")
    ratios = {"+": (a * d + c * b, b * d), "-": (a * d - c * b, b * d), "*": (a * c, b * d)}
    ratio = ratios.get(symbol) or (a * d * (1 if c > 0 else -1), b * abs(c))
    if not ratio[0]:  # doubles know the sign of a zero
        return binary(symbol, float(left), float(right), types.DOUBLE)
    return round_ratio(*ratio, types.LONG_DOUBLE)


def convert(value: Number, type_: Type) -> Number:
    if type(value) is int and type(type_) is Integer and type_.minimum <= value <= type_.maximum:
        return value
    type_ = types.representation(type_)
    if type_ is types.BOOL:
        return int(value != 0)
    if isinstance(value, Extended):
        numerator, denominator = value.ratio
        if isinstance(type_, Floating):
            return round_ratio(numerator, denominator, type_)
        assert isinstance(type_, Integer)
        if type_.wrap(whole := exact("/", numerator, denominator, 0)) == whole:
            return whole
        raise ArithmeticError(f"{value} does not fit '{type_}'")
    if isinstance(type_, Floating):
        if isinstance(value, float) and (type_.size >= 8 or not value or not math.isfinite(value)):
            return value
        if isinstance(value, float) and type_.size == 4 and abs(value) < _SURELY_A_FLOAT:
            return float(struct.unpack("f", struct.pack("f", value))[0])
        return round_ratio(*value.as_integer_ratio(), type_)
    assert isinstance(type_, Integer)
    if isinstance(value, float) and not type_.minimum - 1 < value < type_.maximum + 1:
        raise ArithmeticError(f"{value} does not fit '{type_}'")
    return type_.wrap(int(value))


def round_ratio(numerator: int, denominator: int, type_: Type) -> float:
    """Rounds once, to the nearest and on a tie to even. By way of a double would round twice."""
    precision, smallest, overflow = _FORMATS[type_.size]
    sign = -1.0 if numerator < 0 else 1.0
    numerator = abs(numerator)

    def scaled(exponent: int) -> tuple[int, int]:
        return numerator << max(-exponent, 0), denominator << max(exponent, 0)

    magnitude = numerator.bit_length() - denominator.bit_length()
    dividend, divisor = scaled(magnitude)
    if dividend >= divisor:
        magnitude += 1
    exponent = max(magnitude - precision, smallest)
    dividend, divisor = scaled(exponent)
    quotient, remainder = divmod(dividend, divisor)
    if 2 * remainder + quotient % 2 > divisor:
        quotient += 1
    if quotient.bit_length() + exponent > overflow:
        return sign * math.inf
    if type_.size <= 8 or not quotient or quotient.bit_length() + exponent == overflow:
        return sign * math.ldexp(quotient, exponent)
    result = Extended(sign * math.ldexp(quotient, exponent))
    result.ratio = int(sign) * quotient << max(exponent, 0), 1 << max(-exponent, 0)
    return result
