"""Source files and the tokens cut from them. Lines and columns are worked out only when printed."""

from __future__ import annotations

import codecs
import errno
import re
from bisect import bisect_right
from itertools import islice
from operator import itemgetter
from typing import BinaryIO

from ..core.lazy import cached_property
from . import limits

_SPLICE = re.compile(r"\\[ \t]*\n")
_ENCODING_BY_MARK = {
    **dict.fromkeys((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    **dict.fromkeys((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
}
_READ_AT_ONCE = 1 << 16


def read_limited(file: BinaryIO) -> bytes:
    """All that is left of a file. One that is too large, or endless, raises `OSError`."""
    data = bytearray()
    while piece := file.read(_READ_AT_ONCE):
        data += piece
        if len(data) > limits.SOURCE_BYTES:
            raise OSError(errno.EFBIG, f"it has more than {limits.SOURCE_BYTES:,} bytes, the limit")
    return bytes(data)


def decode(data: bytes) -> str:
    """The text, in the encoding that a byte-order mark names, or else UTF-8. The mark is dropped.

    Bytes that are not UTF-8 survive, since a comment or a string may hold any.
    """
    encoding = _ENCODING_BY_MARK.get(data[:4]) or _ENCODING_BY_MARK.get(data[:2])
    if encoding:
        return data.decode(encoding, "replace")
    return data.removeprefix(codecs.BOM_UTF8).decode("utf-8", "surrogateescape")


class Source:
    """One file. Offsets count in `text`, which has its continuation lines joined."""

    def __init__(self, name: str, text: str, is_library: bool = False) -> None:
        self.name = name
        self.is_library = is_library
        self.written = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        self.text = _SPLICE.sub("", self.written)
        self.macro_calls: dict[int, int] = {}  # from the name to the arguments' last token
        self._renumberings = [(1, 1, name)]  # from this line on: its number, and the file's name

    def renumber(self, line: int, number: int, name: str | None) -> None:
        """For `#line`."""
        self._renumberings.append((line, number, name or self._renumberings[-1][2]))

    def presumed(self, line: int) -> tuple[str, int]:
        """The file and the line that `#line` makes of this one."""
        index = bisect_right(self._renumberings, line, key=itemgetter(0)) - 1
        first, number, name = self._renumberings[index]
        return name, number + line - first

    @property
    def splices(self) -> list[int]:
        """The offsets at which lines were joined."""
        return self._splices[0][1:] if len(self.text) < len(self.written) else []

    @cached_property
    def _splices(self) -> tuple[list[int], list[int]]:
        """Where text was cut out, and how much had been cut by then."""
        offsets, removed = [0], [0]
        for splice in _SPLICE.finditer(self.written):
            offsets.append(splice.start() - removed[-1])
            removed.append(removed[-1] + len(splice[0]))
        return offsets, removed

    @cached_property
    def _line_starts(self) -> list[int]:
        newlines = islice(re.finditer("\n", self.written), limits.SOURCE_TOKENS + 1)
        return [0, *(newline.end() for newline in newlines)]

    def written_offset(self, offset: int) -> int:
        offsets, removed = self._splices
        return offset + removed[bisect_right(offsets, offset) - 1]

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both counted from 1."""
        if len(self.text) < len(self.written):
            offset = self.written_offset(offset)
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def line_text(self, line: int) -> str:
        start = self._line_starts[line - 1]
        end = self.written.find("\n", start)
        return self.written[start : end if end >= 0 else None]


class Token:
    """`kind` is NAME, NUMBER, STRING, CHARACTER or STRAY; or the text of a symbol or keyword."""

    __slots__ = (
        "is_painted", "kind", "offset", "order", "origin", "source", "spaced", "text", "width"
    )  # fmt: skip

    def __init__(self, kind: str, text: str, source: Source, offset: int, spaced: bool) -> None:
        self.kind = kind
        self.text = text
        self.source = source
        self.offset = offset
        self.spaced = spaced
        self.is_painted = False  # met inside its own macro, so never to be expanded
        self.origin: Token | None = None  # the macro use that produced it
        self.order = 0  # its place in the translation unit: only earlier declarations are visible
        self.width = 1  # for an opening bracket, the tokens up to and including its partner

    def respelled(self, kind: str, text: str | None = None) -> Token:
        """Another token at the same place."""
        token = Token(kind, kind if text is None else text, self.source, self.offset, self.spaced)
        token.is_painted, token.origin, token.order = self.is_painted, self.origin, self.order
        return token

    @property
    def written_at(self) -> Token:
        """The token in the user's text: this one, or the outermost macro use behind it."""
        token = self
        while token.origin is not None:
            token = token.origin
        return token

    @property
    def line(self) -> int:
        token = self.written_at
        return token.source.locate(token.offset)[0]

    def __repr__(self) -> str:
        return f"Token({self.text!r})"


Tokens = list[Token]


def spell(tokens: Tokens) -> str:
    return "".join(" " * token.spaced + token.text for token in tokens).lstrip()
