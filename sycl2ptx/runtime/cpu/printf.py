"""A kernel's printf, written to `sys.stdout`.

The C library formats each conversion, as it does for a GPU. It is never given the kernel's own
format or pointers, so `%s` reads only what the work-item may read, and `%n` writes nothing.
"""

from __future__ import annotations

import ctypes
import re
import sys
from functools import partial
from typing import Any, NamedTuple

from ...core.alignment import round_up
from ...lowering.targets.cpu.state import PRINTF_FAILED
from .regions import Regions, Viewpoint

# Its flags, width, precision, length and kind. Anything else, such as `%n`, is printed as it is.
_CONVERSION = re.compile(
    rb"%([-+ #0]*)(\d+|\*)?(\.\*|\.\d*)?(hh|h|ll|l|z|j|t|L)?([diuoxXcspfFeEgGaA%])"
)
_INTEGER_LENGTHS = {"": "", "h": "h", "hh": "hh"}  # the others all have 64 bits
_VALUE_TYPES: dict[str, Any] = {"p": ctypes.c_uint64, **dict.fromkeys("fFeEgGaA", ctypes.c_double)}
_WIDEST_FIELD = 2**24
_Callback = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_size_t] * 4)

_snprintf = ctypes.CDLL(None).snprintf
_snprintf.argtypes = ctypes.c_char_p, ctypes.c_size_t, ctypes.c_char_p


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
        template = reader.string(format_address)
        text = _CONVERSION.sub(lambda each: _convert(each, arguments, reader), template)
        sys.stdout.write(text.decode(errors="replace"))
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
        """A string for a message, or `?` if it cannot be read."""
        try:
            return self.string(address).decode(errors="replace")
        except ValueError:
            return "?"


class _Arguments:
    """A call's values, packed one after another, each aligned to its size."""

    def __init__(self, reader: Reader, address: int) -> None:
        self.taken = 0
        self._address, self._offset, self._room = address, 0, reader.room_at(address)

    def take(self, type: Any) -> Any:
        if not self._address:
            return 0
        size = ctypes.sizeof(type)
        start = round_up(self._offset, size)
        self._offset, self.taken = start + size, self.taken + 1
        if self._offset > self._room:
            raise ValueError("its format asks for more values than it was given")
        return type.from_address(self._address + start).value


def _convert(conversion: re.Match[bytes], arguments: _Arguments, reader: Reader) -> bytes:
    """The text of one conversion, such as `%5.2f`."""
    flags, width, precision, length, kind = (each.decode() for each in conversion.groups(b""))
    if kind == "%":
        return b"%"
    columns = arguments.take(ctypes.c_int) if width == "*" else int(width or 0)
    digits = -1  # as if there were no precision
    if precision:
        digits = arguments.take(ctypes.c_int) if precision == ".*" else int(precision[1:] or 0)
    if abs(columns) > _WIDEST_FIELD or (digits > _WIDEST_FIELD and kind != "s"):
        written = conversion[0].decode()
        raise ValueError(f"`{written}` asks for more than {_WIDEST_FIELD:,} characters")
    # A kernel has no `long double` and no wide characters, so only an integer keeps its length.
    length = _INTEGER_LENGTHS.get(length, "ll") if kind in "diuoxX" else ""
    value: object
    if kind == "s":
        value = reader.string(arguments.take(ctypes.c_uint64), None if digits < 0 else digits)
        digits = -1
    else:
        type = ctypes.c_uint64 if length == "ll" else _VALUE_TYPES.get(kind, ctypes.c_int)
        value = type(arguments.take(type))
    return _formatted(f"%{flags}*.*{length}{kind}".encode(), columns, digits, value)


def _formatted(template: bytes, *values: object) -> bytes:
    size = _snprintf(None, 0, template, *values)
    text = ctypes.create_string_buffer(size + 1)
    _snprintf(text, size + 1, template, *values)
    return text.raw[:size]
