"""Names the characters that have no place in C++, which mostly come from pasting."""

from __future__ import annotations

import re

from ..errors import UndecidedError
from ..source import Token, Tokens
from . import gaps

_FAMILIAR = {
    **dict.fromkeys("\u00a0\u202f", ("non-breaking space", "an ordinary space")),
    **dict.fromkeys("\u201c\u201d\u201e", ("curly quote", 'a straight one: "')),
    **dict.fromkeys("\u2018\u2019\u201a", ("curly quote", "a straight one: '")),
    **dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", ("dash", "'-'")),
}


def stray_error(token: Token) -> UndecidedError:
    if gaps.is_gap(token):
        return gaps.error_at(token)
    return UndecidedError(token, describe(token.text[0]))


def refuse_pasted(tokens: Tokens) -> None:
    """Even in host code, where such a character would hide a declaration or a directive."""
    for token in tokens:
        if token.kind == "STRAY" and _is_foreign(token.text[0]):
            raise stray_error(token)


def first_pasted(line: str, index: int) -> tuple[int, str] | None:
    """For a line that another parser gave up on at `index`: where and what such a character is."""
    word = re.compile(r"[ \t]*[^ \t]*").match(line, index)
    for at in range(*word.span()) if word else ():
        if line[at] != "\t" and _is_foreign(line[at]):
            return at, describe(line[at])
    return None


def _is_foreign(character: str) -> bool:
    if character.isascii():
        return not character.isprintable()
    return not f"a{character}".isidentifier()


def describe(character: str) -> str:
    import unicodedata

    if character in "\"'":
        return f"missing terminating {character} character"
    if character == "\0":
        return "stray null byte: this file is binary, or UTF-16 without a byte-order mark"
    code = f"U+{ord(character):04X}"
    if "\udc80" <= character <= "\udcff":
        byte = ord(character) - 0xDC00
        return f"stray byte 0x{byte:X}: outside comments and strings, write UTF-8"
    name = unicodedata.name(character, "").lower() or "character"
    if character == "\ufeff":
        name = "byte-order mark"
    if character in _FAMILIAR:
        familiar, remedy = _FAMILIAR[character]
        return f"stray {familiar} ({name}, {code}); write {remedy}"
    return f"stray {name} ({code})"
