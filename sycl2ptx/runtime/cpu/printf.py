"""A kernel's printf, written to `sys.stdout`."""

from __future__ import annotations

import ctypes
import math
import re
import struct
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from ...lowering.targets.cpu.state import PRINTF_FAILED
from .regions import Regions, Viewpoint

_CONVERSION = re.compile(
    r"%(?P<flags>[-+ #0]*)(?P<width>\d+|\*)?(?:\.(?P<precision>\*|\d*))?"
    r"(?P<length>hh|h|ll|l|z|j|t|L)?(?P<kind>[diuoxXcspfFeEgGaA%])"
)
_INTEGER_BITS = {"hh": 8, "h": 16, None: 32}
_WIDEST_FIELD = 2**24
_Callback = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_size_t] * 4)


class Printer:
    """`address` is a function like CUDA's `vprintf`, which is also told the caller's viewpoint."""

    def __init__(self, regions: Regions | None) -> None:
        self.errors: dict[Viewpoint, Exception] = {}  # a callback cannot raise them
        self._callback = _Callback(partial(_print, regions, self.errors))
        self.address = ctypes.cast(self._callback, ctypes.c_void_p).value


def _print(
    regions: Regions | None,
    errors: dict[Viewpoint, Exception],
    format_address: int,
    arguments_address: int,
    team: int,
    private: int,
) -> int:
    if not format_address:
        return -1
    reader = Reader(regions, Viewpoint(team, private))
    arguments = _Arguments(reader, arguments_address)
    try:
        template = reader.string(format_address).decode("latin-1")
        text = _CONVERSION.sub(lambda each: _convert(each, arguments.take, reader), template)
        sys.stdout.write(text.encode("latin-1").decode(errors="replace"))
    except Exception as error:
        errors[reader.viewpoint] = error
        return PRINTF_FAILED
    return arguments.taken


class Reader(NamedTuple):
    """Reads what a work-item may read. Without `regions`, that is anything."""

    regions: Regions | None
    viewpoint: Viewpoint

    def room_at(self, address: int) -> int:
        return self.regions.room_at(address, self.viewpoint) if self.regions else sys.maxsize

    def string(self, address: int, precision: int | None = None) -> bytes:
        """With a precision, it need not end in a zero."""
        if address < 2**16:  # null, or a number given for `%s`
            return b"(null)"
        room = self.room_at(address)
        limit = room if precision is None else min(room, precision)
        text = bytes((ctypes.c_char * limit).from_address(address).value)
        if len(text) == room and room != precision:
            problem = "runs past the end of its array" if room else "lies in no array"
            raise ValueError(f"the string at {address:#x} {problem}")
        return text

    def text(self, address: int) -> str:
        """For a message."""
        try:
            return self.string(address).decode(errors="replace")
        except ValueError:
            return "?"


class _Arguments:
    """Packed one after another, each aligned to its size."""

    def __init__(self, reader: Reader, address: int) -> None:
        self.taken = 0
        self._address, self._offset, self._room = address, 0, reader.room_at(address)

    def take(self, code: str) -> Any:
        if not self._address:
            return 0
        size = struct.calcsize(code)
        start = self._offset + -self._offset % size
        self._offset, self.taken = start + size, self.taken + 1
        if self._offset > self._room:
            raise ValueError("its format asks for more values than it was given")
        return struct.unpack(code, ctypes.string_at(self._address + start, size))[0]


def _convert(conversion: re.Match[str], take: Callable[[str], Any], reader: Reader) -> str:
    """Python's `%` differs from C's in many corners, so this spells out sign, prefix and digits."""
    flags, kind = conversion["flags"], conversion["kind"]
    if kind == "%":
        return "%"
    width = take("i") if conversion["width"] == "*" else int(conversion["width"] or 0)
    written = conversion["precision"]
    asked = take("i") if written == "*" else -1 if written is None else int(written or 0)
    precision = None if asked < 0 else asked
    if abs(width) > _WIDEST_FIELD or (asked > _WIDEST_FIELD and kind != "s"):
        raise ValueError(f"`{conversion[0]}` asks for more than {_WIDEST_FIELD:,} characters")
    prefix, may_pad_with_zeros = "", False
    if kind == "c":
        digits = chr(take("i") % 256)
    elif kind == "s":
        digits = reader.string(take("Q"), precision).decode("latin-1")
    elif kind == "p":
        address = take("Q")
        digits = hex(address) if address else "(nil)"
    elif kind in "diuoxX":
        bits = _INTEGER_BITS.get(conversion["length"], 64)
        value = take("Q" if bits == 64 else "I") % 2**bits
        prefix, digits = _integer(value, bits, kind, flags, precision)
        may_pad_with_zeros = precision is None
    else:
        number = float(take("d"))
        prefix, digits = _floating(number, kind, flags, precision)
        may_pad_with_zeros = math.isfinite(number)
    if "-" in flags or width < 0:
        return (prefix + digits).ljust(abs(width))
    if "0" in flags and may_pad_with_zeros:
        return prefix + digits.rjust(width - len(prefix), "0")
    return (prefix + digits).rjust(width)


def _sign(is_negative: bool, flags: str) -> str:
    return "-" if is_negative else "+" if "+" in flags else " " if " " in flags else ""


def _integer(
    value: int, bits: int, kind: str, flags: str, precision: int | None
) -> tuple[str, str]:
    prefix = ""
    if kind in "di":
        is_negative = value >= 2 ** (bits - 1)
        prefix, value = _sign(is_negative, flags), 2**bits - value if is_negative else value
    digits = format(value, kind if kind in "oxX" else "d").lstrip("0")
    digits = digits.rjust(1 if precision is None else precision, "0")
    if "#" in flags and kind in "xX" and value:
        prefix = f"0{kind}"
    if "#" in flags and kind == "o" and not digits.startswith("0"):
        digits = f"0{digits}"
    return prefix, digits


def _floating(number: float, kind: str, flags: str, precision: int | None) -> tuple[str, str]:
    sign = _sign(math.copysign(1, number) < 0, flags)
    if kind in "aA" and math.isfinite(number):
        digits = _hexadecimal(abs(number), precision, "#" in flags)
        return (f"{sign}0x", digits) if kind == "a" else (f"{sign}0X", digits.upper())
    alternate, kind = "#" * ("#" in flags), {"a": "f", "A": "F"}.get(kind, kind)
    return sign, format(abs(number), f"{alternate}.{6 if precision is None else precision}{kind}")


def _hexadecimal(number: float, precision: int | None, keeps_point: bool) -> str:
    significand, exponent = number.hex().removeprefix("0x").split("p")
    whole, fraction = significand.split(".")
    if precision is None:
        fraction = fraction.rstrip("0")
    elif precision >= len(fraction):
        fraction = fraction.ljust(precision, "0")
    else:
        rounded = round(int(whole + fraction, 16) / 16 ** (len(fraction) - precision))
        digits = f"{rounded:0{precision + 1}x}"
        whole, fraction = digits[0], digits[1:]
    return f"{whole}{'.' if fraction or keeps_point else ''}{fraction}p{exponent}"
