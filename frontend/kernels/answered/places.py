"""Finds the tokens that the host compiler means by a line and a column."""

from __future__ import annotations

import os
from collections import defaultdict

from ....core.host_answers import Place
from ...source import Token, Tokens

_KEYS = ("struct", "class", "union", "enum")


class Openings:
    """Each `[` that may open a lambda, and each name that follows `struct` or its like."""

    def __init__(self, tokens: Tokens) -> None:
        self._by_line: dict[tuple[str, int], list[tuple[int, Token]]] = defaultdict(list)
        self.class_names: dict[str, list[Token]] = defaultdict(list)
        for before, token in zip(tokens, tokens[1:], strict=False):
            if token.kind == "[" and before.kind not in ("NAME", "]", "["):
                closing = tokens[token.order + token.width - 1]  # g++ gives this one's place
                for file, line, column in (*_places_of(token), *_places_of(closing)):
                    self._by_line[file, line].append((column, token))
            elif token.kind == "NAME" and before.kind in _KEYS:
                self.class_names[token.text].append(token)

    def of_lambdas(self, place: Place) -> list[Token]:
        """Several if they come from one macro, or share a line and the compiler gives no column."""
        on_line = self._by_line.get((place.file, place.line), [])
        exact = [token for column, token in on_line if column == place.column]
        return [*dict.fromkeys(exact or [token for _, token in on_line])]


def is_on_line(token: Token, place: Place) -> bool:
    return any(each[:2] == place[:2] for each in _places_of(token))


def _places_of(token: Token) -> list[Place]:
    """Compilers differ on a macro's argument: it is where it is written, or where the macro is."""
    token = token.written_at
    source, places = token.source, []
    calls = [start for start, end in source.macro_calls.items() if start < token.offset <= end]
    for offset in (token.offset, *calls):
        line, column = source.locate(offset)
        before = source.line_text(line)[: column - 1].encode(errors="surrogateescape")
        file, number = source.presumed(line)
        places.append(Place(os.path.basename(file), number, len(before) + 1))
    return places
