"""Preprocessed tokens as text that reads back as the same tokens."""

from __future__ import annotations

from ..source import Token, Tokens
from . import gaps
from .lexer import lex_at


def _would_fuse(left: Token, right: Token) -> bool:
    were_adjacent = left.source is right.source and left.offset + len(left.text) == right.offset
    if were_adjacent and left.origin is right.origin:
        return False
    return [t.text for t in lex_at(left, left.text + right.text)] != [left.text, right.text]


def as_text(tokens: Tokens) -> str:
    lines: list[list[str]] = []
    previous, place, in_pragma = None, None, False
    for token in tokens:
        if token.kind == "END_PRAGMA":
            previous, in_pragma = None, False
            continue
        if gaps.is_gap(token):
            lines += [[token.text]] * gaps.is_header(token)
            previous = None
            continue
        written = token.written_at
        line, column = written.source.locate(written.offset)
        starts_line = token.kind == "PRAGMA" or (place != (written.source, line) and not in_pragma)
        if previous is None or starts_line:
            lines.append(["" if token.kind == "PRAGMA" else " " * (column - 1)])
        elif token.spaced or (previous.kind != "PRAGMA" and _would_fuse(previous, token)):
            lines[-1].append(" ")
        lines[-1].append(token.text)
        previous, place = token, (written.source, line)
        in_pragma |= token.kind == "PRAGMA"
    return "".join("".join(line) + "\n" for line in lines)
