"""Splits IR into tokens, and reads the phrases that all lines share: types, values, attributes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache

TOKEN = re.compile(
    r"[%@][-\w.$]+|,"
    r"|(?:align|cc) \d+|ptr addrspace\(\d+\)|[\[<]\d+ x \w+[\]>]"  # common phrases, for speed
    r'|[%@!$c]?"[^"]*"(?:="[^"]*")?'
    r"|!\{|[-+\w.$!#\\]+\(?"  # a word, with the bracket of `byval(`
    r"|;.*|\S"
)
_OPENING = frozenset("([{<")
_CLOSING = frozenset(")]}>")
_PLAIN_TYPES = frozenset(
    "void ptr i1 i8 i16 i32 i64 half bfloat float double fp128 x86_fp80 ppc_fp128 x86_amx "
    "label token metadata".split()
)
_SIZES = {"half": 2, "float": 4, "double": 8, "ptr": 8}
_LITERALS = frozenset("true false null none undef poison zeroinitializer".split())
# Each is followed by flags, and by its operands in parentheses.
CONSTANT_EXPRESSIONS = frozenset(
    "getelementptr bitcast addrspacecast ptrtoint ptrtoaddr inttoptr trunc add sub xor "
    "extractelement insertelement shufflevector splat ptrauth".split()
)


class UnreadableError(RuntimeError):
    """For IR in a form that the reader does not know."""


def names_in(text: str) -> list[str]:
    """The `%local` and `@global` names in a value, or in any other piece of IR."""
    return [token for token in TOKEN.findall(text) if token[0] in "%@"]


def globals_in(text: str) -> list[str]:
    """The names of the functions and globals that many lines of IR mention, without their `@`."""
    lines = "\n".join([line for line in text.split("\n") if "@" in line])
    return [token[1:] for token in TOKEN.findall(lines) if token[0] == "@"]


def with_tokens_replaced(text: str, replacements: Mapping[str, str]) -> str:
    return TOKEN.sub(lambda token: replacements.get(token[0], token[0]), text)


def starts_type(token: str) -> bool:
    if token in _PLAIN_TYPES:
        return True
    return token.startswith(("[", "<", "{", "%", "ptr ", "target(")) or (
        token[:1] == "i" and token[1:].isdigit()
    )


@lru_cache(maxsize=256)
def size_of(type: str) -> int | None:
    """The bytes of a number, a pointer, or an array, a vector or a packed struct of those."""
    if type.startswith("<{") and "{" not in (members := type[2:-2]):
        sizes = [size_of(each.strip()) for each in members.split(",") if each.strip()]
        return None if None in sizes else sum(filter(None, sizes))
    if type[0] in "[<" and type[1].isdigit():
        count, _, element = type[1:-1].partition(" x ")
        size = size_of(element)
        return None if size is None else int(count) * size
    if type[0] == "i" and type[1:].isdigit():
        return (int(type[1:]) + 7) // 8
    return _SIZES.get(type)


class Tokens:
    """The tokens of one line. `ahead` ends with the next one, and starts with "" for the end."""

    __slots__ = ("ahead", "comment", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        ahead: list[str] = TOKEN.findall(text)
        self.comment = ahead.pop() if ahead and ahead[-1][0] == ";" else ""
        ahead += ("", "")
        ahead.reverse()
        self.ahead = ahead

    def error(self, expected: str) -> UnreadableError:
        found = f"'{self.ahead[-1]}'" if self.ahead[-1] else "the end"
        return UnreadableError(f"expected {expected}, found {found} in: {self.text.strip()}")

    def accept(self, token: str) -> bool:
        if self.ahead[-1] != token:
            return False
        self.ahead.pop()
        return True

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self.error(f"'{token}'" if token else "the end")

    def word(self) -> str:
        """The next token. If that opens a bracket, all up to its end, spaced as by LLVM."""
        ahead = self.ahead
        if not ahead[-1] or ahead[-1] in _CLOSING:
            raise self.error("more")
        text = ahead.pop()
        if text[-1] not in _OPENING:
            return text
        opening = text
        while ahead[-1] not in _CLOSING:
            is_joined = ahead[-1] in (",", ":") or (text is opening and text != "{")
            text += self.word() if is_joined else " " + self.word()
        return text + (" " if opening == "{" and text != "{" else "") + ahead.pop()

    def flags(self) -> tuple[str, ...]:
        """The words before a type."""
        flags: tuple[str, ...] = ()
        while not starts_type(self.ahead[-1]):
            flags += (self.word(),)
        return flags

    def type(self) -> str:
        ahead = self.ahead
        if ahead[-1] in _PLAIN_TYPES:
            return ahead.pop()
        if not starts_type(ahead[-1]):
            raise self.error("a type")
        return self.word()

    def attributes(self) -> tuple[str, ...]:
        """The words between a type and its value, if one follows."""
        attributes: tuple[str, ...] = ()
        while (token := self.ahead[-1]) not in ("", ",", ")") and not _starts_value(token):
            attributes += (self.word(),)
        return attributes

    def value(self) -> str:
        token = self.ahead[-1]
        if not token or not _starts_value(token):
            raise self.error("a value")
        words = [self.word()]
        if token in CONSTANT_EXPRESSIONS:
            while words[-1][0] != "(":
                words.append(self.word())
        elif token in ("dso_local_equivalent", "no_cfi"):
            words.append(self.word())
        return " ".join(words)

    def metadata(self) -> str:
        """A node, or a typed value in the place of one."""
        words = [self.word()]
        while self.ahead[-1] not in ("", ",", ")"):
            words.append(self.word())
        return " ".join(words)


def _starts_value(token: str) -> bool:
    return (
        token[0] in "%@-0123456789[<{"
        or token in _LITERALS
        or token in CONSTANT_EXPRESSIONS
        or token.startswith(('c"', "u0x", "s0x", "blockaddress(", "dso_local_equivalent", "no_cfi"))
    )
