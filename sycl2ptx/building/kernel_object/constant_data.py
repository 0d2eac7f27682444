"""Writes Python values as constants in LLVM IR, laid out as C++ reads them.

| Python | C++ |
|---|---|
| `int`, `bool`, `None` | one word |
| `str`, `bytes` | a pointer to them, with a zero behind |
| tuple | a struct, or an array, in place |
| list | a `stored_list` |
| `Stored`, `Symbol`, `Placeholder` | a pointer |
"""

from __future__ import annotations

import re
from dataclasses import dataclass

_NEEDS_ESCAPE = re.compile(rb'[^ -~\n\t]|["\\]')


@dataclass(frozen=True)
class Stored:
    value: object


@dataclass(frozen=True)
class Symbol:
    """Of another object."""

    name: str
    stand_in: bytes | None = None  # its value, if it is to be defined where no object does


@dataclass(frozen=True)
class Placeholder:
    """An address that only placeholders of the same identity share."""

    identity: str


class ConstantData:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._names: dict[bytes | Symbol | Placeholder, str] = {}

    @property
    def ir(self) -> str:
        return "\n".join(self._lines)

    def define(self, value: object, name: str = "") -> str:
        """Returns the constant's name in IR. Given a name, other objects can refer to it."""
        words = self._words(value)
        types = ", ".join(word[:3] for word in words)
        definition = f"constant {{{types}}} {{{', '.join(words)}}}, align 8"
        return self._add(definition if name else f"private {definition}", name)

    def _words(self, value: object) -> list[str]:
        match value:
            case None | int():
                return [f"i64 {int(value or 0)}"]
            case str():
                return self._words(value.encode(errors="surrogateescape"))
            case tuple():
                return [word for member in value for word in self._words(member)]
            case list():
                return self._words((Stored(tuple(value)) if value else None, len(value)))
            case Stored():
                return [f"ptr {self.define(value.value)}"]
            case bytes() | Symbol() | Placeholder():
                if value not in self._names:
                    self._names[value] = self._new(value)
                return [f"ptr {self._names[value]}"]
        raise TypeError(f"a {type(value).__name__} cannot be stored")

    def _new(self, value: bytes | Symbol | Placeholder) -> str:
        if isinstance(value, Symbol) and (data := value.stand_in):
            spelled = f'c"{_escaped(data)}"' if any(data) else "zeroinitializer"
            return self._add(f"weak global [{len(data)} x i8] {spelled}, align 128", value.name)
        if isinstance(value, Symbol):
            return self._add("external global i8", value.name)
        if isinstance(value, Placeholder):
            return self._add("private global i8 0")
        return self._add(f'private constant [{len(value) + 1} x i8] c"{_escaped(value)}\\00"')

    def _add(self, definition: str, name: str = "") -> str:
        spelled = f'@"{_escaped(name.encode())}"' if name else f"@.{len(self._lines)}"
        self._lines.append(f"{spelled} = {definition}")
        return spelled


def _escaped(data: bytes) -> str:
    return _NEEDS_ESCAPE.sub(lambda found: b"\\%02X" % found[0][0], data).decode()
