"""Finds the tokens that the host compiler means by a line and a column."""

from __future__ import annotations

import os
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from ....core.host_answers import Place
from ...source import Source, Token, Tokens

_KEYS = ("struct", "class", "union", "enum")


class Openings:
    """Each `[` that may open a lambda, and each name that follows `struct` or its like."""

    def __init__(self, tokens: Tokens) -> None:
        self._by_line: dict[tuple[str, int], list[tuple[int, Token]]] = defaultdict(list)
        self.class_names: dict[str, list[Token]] = defaultdict(list)
        self._calls: dict[Source, _MacroCalls] = {}
        for before, token in zip(tokens, tokens[1:], strict=False):
            if token.kind == "[" and before.kind not in ("NAME", "]", "["):
                closing = tokens[token.order + token.width - 1]  # g++ gives this one's place
                for file, line, column in (*self._places_of(token), *self._places_of(closing)):
                    self._by_line[file, line].append((column, token))
            elif token.kind == "NAME" and before.kind in _KEYS:
                self.class_names[token.text].append(token)

    def of_lambdas(self, place: Place) -> list[Token]:
        """Several if they come from one macro, or share a line and the compiler gives no column."""
        on_line = self._by_line.get((place.file, place.line), [])
        exact = [token for column, token in on_line if column == place.column]
        return [*dict.fromkeys(exact or [token for _, token in on_line])]

    def is_on_line(self, token: Token, place: Place) -> bool:
        return any(each[:2] == place[:2] for each in self._places_of(token))

    def _places_of(self, token: Token) -> Iterator[Place]:
        """Compilers put a macro's argument either where it is written or where the macro is."""
        token = token.written_at
        if (source := token.source) not in self._calls:
            self._calls[source] = _MacroCalls(source)
        for offset in (token.offset, *self._calls[source].around(token.offset)):
            line, column = source.locate(offset)
            before = source.line_text(line)[: column - 1].encode(errors="surrogateescape")
            file, number = source.presumed(line)
            yield Place(os.path.basename(file), number, len(before) + 1)


class _MacroCalls:
    """Those of one file, each known by the offset of its name."""

    def __init__(self, source: Source) -> None:
        self._ends, self._starts = source.macro_calls, sorted(source.macro_calls)
        self._outer: dict[int, int | None] = {}
        for start in self._starts:
            self._outer[start] = next(self.around(start), None)

    def around(self, offset: int) -> Iterator[int]:
        """From the innermost on."""
        index = bisect_left(self._starts, offset)
        start = self._starts[index - 1] if index else None
        while start is not None:
            if offset <= self._ends[start]:
                yield start
            start = self._outer[start]
