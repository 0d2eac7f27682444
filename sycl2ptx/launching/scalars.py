"""Encodes Python numbers as C++ scalars. It rounds, but refuses any other change of value."""

from __future__ import annotations

import enum
import operator
import struct
from collections.abc import Callable
from numbers import Complex, Real
from typing import Any

import numpy as np

from ..core.description import Layout
from ..errors import LaunchError

_FLOAT_CODES = {2: "=e", 4: "=f", 8: "=d"}


def scalar_encoder(layout: Layout) -> Callable[[Any], bytes]:
    dtype, size = np.dtype(layout.dtype), layout.size
    if dtype.kind != "f":
        convert, is_signed = integer_converter(layout, 8 * size), dtype.kind == "i"
        return lambda value: convert(value).to_bytes(size, "little", signed=is_signed)
    pack = struct.Struct(_FLOAT_CODES[size]).pack

    def encode(value: Any) -> bytes:
        if type(value) is not float:
            if type(value) is dtype.type:
                return bytes(value.tobytes())  # keeps a NaN's payload
            if not isinstance(value := _plain(value), Real):
                raise LaunchError(f"expected a real number ({layout.type}), not {_brief(value)}")
        try:
            return pack(_odd_double(value) if size < 8 and type(value) is int else float(value))
        except OverflowError:
            raise LaunchError(f"{_brief(value)} is out of range for {layout.type}") from None

    return encode


def _odd_double(number: int) -> float:
    """Converts to a double by rounding to odd, so that narrowing it later rounds only once."""
    dropped = max(number.bit_length() - 53, 0)
    is_inexact = number % (1 << dropped) != 0
    return float((number >> dropped | is_inexact) << dropped)


def library_number(layout: Layout) -> Callable[[Any], Any] | None:
    """Returns a function from a number to the members of a `bfloat16` or a `complex`."""
    names = [member.name for member in layout.members]
    if names == ["bits"] and layout.type.rpartition("::")[2] == "bfloat16":
        return _bfloat16_members
    if names == ["re", "im"] and "complex<" in layout.type:
        return lambda value: (value.real, value.imag) if isinstance(value, Complex) else value
    return None


def _bfloat16_members(value: Any) -> dict[str, int]:
    """Encodes a bfloat16: the upper half of a float, rounded to nearest with ties to even."""
    encode = scalar_encoder(Layout("scalar", "bfloat16", 4, 4, "float32"))
    wide = int.from_bytes(encode(value), "little")
    magnitude, infinity = wide & 0x7FFFFFFF, 0x7F800000
    if infinity - 0x8000 <= magnitude < infinity:
        raise LaunchError(f"{_brief(value)} is out of range for bfloat16")
    return {"bits": 0x7FC0 if magnitude > infinity else (wide + 0x7FFF + (wide >> 16 & 1)) >> 16}


def integer_converter(layout: Layout, bits: int) -> Callable[[Any], int]:
    kind = np.dtype(layout.dtype).kind
    low = -(1 << bits - 1) if kind == "i" else 0
    high = 1 if kind == "b" else low + (1 << bits) - 1

    def convert(value: Any) -> int:
        try:
            number = value if type(value) is int else operator.index(_plain(value))
        except TypeError:
            raise LaunchError(f"expected an integer ({layout.type}), not {_brief(value)}") from None
        if not low <= number <= high:
            raise LaunchError(
                f"{_brief(number)} is out of range for {layout.type} ({low} to {high})"
            )
        return number

    return convert


def _plain(value: Any) -> Any:
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        return value.item()
    return value


def _brief(value: Any) -> str:
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length()} bits"
    return repr(value) if isinstance(value, int | float | None) else type(value).__name__
