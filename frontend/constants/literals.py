"""The values and types of number, character and string literals."""

from __future__ import annotations

import re

from ..errors import SourceError, UndecidedError
from ..model import types
from ..model.types import Integer, Type
from ..source import Token, Tokens
from .arithmetic import round_ratio

_INTEGER = re.compile(r"(0x[0-9a-f]+|0b[01]+|0[0-7]*|[1-9][0-9]*)(u?(?:ll|l|z)?|(?:ll|l|z)u)")
_DECIMAL = re.compile(r"(?=[0-9]*[.e])([0-9]*)\.?([0-9]*)(?:e([+-]?[0-9]+))?(f|l|f16|)")
_HEXADECIMAL = re.compile(r"0x([0-9a-f]*)\.?([0-9a-f]*)p([+-]?[0-9]+)(f|l|f16|)")
_USER_SUFFIX = re.compile(r"([^_]+?)(_\w*|i[fl]?)")
_FLOATING = {"": types.DOUBLE, "f": types.FLOAT, "l": types.LONG_DOUBLE, "f16": types.HALF}
_CHARACTERS = {"u8": types.CHAR8, "u": types.CHAR16, "U": types.CHAR32, "L": types.WIDE_CHAR}
_ESCAPE = r"\\(?:([0-7]{1,3})|x([0-9a-fA-F]+)|(u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5})|(.))|([^\\]+)"
_SIMPLE_ESCAPES = dict(zip("abefnrtv", "\a\b\x1b\f\n\r\t\v", strict=True))
_LONGEST_NUMBER = 2000


def number(token: Token) -> tuple[int | float, Type]:
    text = token.text
    if len(text) < 10 and text.isascii() and text.isdigit() and (text[0] != "0" or text == "0"):
        return int(text), types.INT
    text = text.lower().replace("'", "")
    if len(text) > _LONGEST_NUMBER:
        raise SourceError(token, f"a number may have at most {_LONGEST_NUMBER} digits")
    if match := _INTEGER.fullmatch(text):
        return _integer(token, match[1], match[2])
    if match := _DECIMAL.fullmatch(text) or _HEXADECIMAL.fullmatch(text):
        whole, fraction, exponent, suffix = match.groups()
        base, radix, step = (16, 2, 4) if text.startswith("0x") else (10, 10, 1)
        power = max(-9000, min(int(exponent or 0) - step * len(fraction), 9000))
        numerator = int(whole + fraction or "0", base) * radix ** max(power, 0)
        type_ = _FLOATING[suffix]
        return round_ratio(numerator, radix ** max(-power, 0), type_), type_
    raise UndecidedError(token, f"'{token.text}' is not a valid number")


def with_user_suffix(token: Token) -> tuple[str, str] | None:
    """The digits and the suffix, if that is the program's own or the standard library's."""
    match = None if token.text.isdigit() else _USER_SUFFIX.fullmatch(token.text)
    return (match[1], match[2]) if match else None


def is_floating(digits: str) -> bool:
    return not _INTEGER.fullmatch(digits.lower().replace("'", ""))


def _integer(token: Token, digits: str, suffix: str) -> tuple[int, Type]:
    is_decimal = not digits.startswith("0")
    value = int(digits, 8 if digits.isdigit() and not is_decimal else 0)
    longs = suffix.count("l") + suffix.count("z")
    for signed in (types.INT, types.LONG, types.LONG_LONG)[longs:]:
        unsigned = types.UNSIGNED_OF[signed]
        if "u" not in suffix and value <= signed.maximum:
            return value, signed
        may_be_unsigned = "u" in suffix or not is_decimal or signed is types.LONG_LONG
        if may_be_unsigned and value <= unsigned.maximum:
            return value, unsigned
    raise SourceError(token, "this number is too large for any integer type")


def _encoded(text: str, size: int) -> list[int]:
    if size == 1:
        return [*text.encode("utf-8", "surrogateescape")]
    data = text.encode(f"utf-{8 * size}-le", "surrogatepass")
    return [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]


def _units(token: Token, text: str, size: int) -> list[int]:
    units: list[int] = []
    for octal, hexadecimal, universal, simple, plain in re.findall(_ESCAPE, text):
        if octal or hexadecimal:
            units.append(int(octal, 8) if octal else int(hexadecimal, 16))
            if units[-1] >> 8 * size:
                raise SourceError(token, "this escape sequence is out of range")
            continue
        piece = chr(int(universal[1:], 16)) if universal else _SIMPLE_ESCAPES.get(simple, simple)
        units += _encoded(piece or plain, size)
    return units


def character(token: Token) -> tuple[int, Integer]:
    prefix, _, rest = token.text.partition("'")
    type_ = _CHARACTERS.get(prefix, types.CHAR)
    units = _units(token, rest[:-1], type_.size)
    if len(units) == 1:
        return type_.wrap(units[0]), type_
    if prefix:
        raise SourceError(token, "a character literal with a prefix holds one character")
    return types.INT.wrap(int.from_bytes(bytes(units), "big")), types.INT


def character_of_string(tokens: Tokens) -> Integer:
    prefixes = {token.text.partition('"')[0].removesuffix("R") for token in tokens} - {""}
    if len(prefixes) > 1:
        raise SourceError(tokens[0], "strings with different prefixes cannot be joined")
    return _CHARACTERS[prefixes.pop()] if prefixes else types.CHAR


def string(tokens: Tokens) -> bytes:
    """Adjacent literals joined, without the final null."""
    size, units = character_of_string(tokens).size, []
    for token in tokens:
        prefix, _, rest = token.text.partition('"')
        if prefix.endswith("R"):
            rest = _with_continuations(token)
            units += _encoded(rest[rest.index("(") + 1 : rest.rindex(")")], size)
        else:
            units += _units(token, rest[:-1], size)
    return bytes(units) if size == 1 else b"".join(each.to_bytes(size, "little") for each in units)


def _with_continuations(raw: Token) -> str:
    """In a raw string, a backslash at the end of a line joins nothing."""
    source, last = raw.source, raw.offset + len(raw.text) - 1
    if not source.text.startswith(raw.text, raw.offset):
        return raw.text
    return source.written[source.written_offset(raw.offset) : source.written_offset(last)]
