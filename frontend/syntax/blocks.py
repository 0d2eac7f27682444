"""Parses a block into its skeleton: statements whose conditions and leaves are still tokens."""

from __future__ import annotations

from collections.abc import Iterator

from ..errors import SourceError
from ..source import Token, Tokens
from .attributes import read_attributes
from .brackets import expect, find, group_at, kind_at
from .parser import Syntax, Terminal, parse

_WITH_PARENTHESES = frozenset(("if", "for", "while", "switch", "catch"))
_WITH_OPERAND = frozenset(("return", "break", "continue", "goto", "asm"))
_STATEMENT_STARTS = _WITH_PARENTHESES | _WITH_OPERAND | {"do", "try", "{", ";", "case", "default"}


def parse_block(braces: Tokens) -> list[Syntax]:
    return parse("block", list(_terminals(braces[1:-1])), braces[0]).children


def is_block(tokens: Tokens) -> bool:
    """Whether they are what the parentheses of GNU's `({ ...; })` hold."""
    is_braced = kind_at(tokens, 0) == "{" and tokens[0].width == len(tokens)
    return is_braced and find(tokens, (";",), 1) < len(tokens)


def without_semicolon(simple: Tokens) -> Tokens:
    if simple[-1].kind != ";":
        raise SourceError(simple[-1], "expected ';' at the end of this statement")
    return simple[:-1]


def _terminals(tokens: Tokens) -> Iterator[Terminal]:
    index = 0
    while index < len(tokens):
        token = tokens[index]
        kind = token.kind
        attributes, after_attributes = read_attributes(tokens, index)
        if attributes and (kind_at(tokens, after_attributes) or ";") in _STATEMENT_STARTS:
            if after_attributes < len(tokens):
                yield "ATTRIBUTES", attributes, token
            index = after_attributes
        elif kind == "{":
            yield "BRACES", group_at(tokens, index), token
            index += token.width
        elif kind in _WITH_PARENTHESES:
            yield kind, token, token
            index += 1
            if kind == "if" and kind_at(tokens, index) == "constexpr":
                yield "constexpr", token, token
                index += 1
            expect(tokens, index, "(")
            yield "PARENTHESES", group_at(tokens, index), tokens[index]
            index += tokens[index].width
        elif kind in ("else", "do", "try"):
            yield kind, token, token
            index += 1
        elif kind in ("case", "default") or (kind == "NAME" and kind_at(tokens, index + 1) == ":"):
            colon = find_colon(tokens, index)
            expect(tokens, colon, ":")
            yield ("LABEL" if kind == "NAME" else "CASE"), tokens[index:colon], token
            index = colon + 1
            if index == len(tokens):
                yield _empty_statement(token)
        else:
            if kind in _WITH_OPERAND:
                yield kind, token, token
                index += 1
            end = find(tokens, (";",), index) + 1
            yield "SIMPLE", tokens[index:end] or [token], token
            index = end


def _empty_statement(place: Token) -> Terminal:
    return "SIMPLE", [place.respelled(";")], place


def find_colon(tokens: Tokens, index: int = 0) -> int:
    """The first `:` that belongs to no `?`, or the end."""
    questions = 0
    while (index := find(tokens, ("?", ":"), index)) < len(tokens):
        questions += 1 if tokens[index].kind == "?" else -1
        if questions < 0:
            break
        index += 1
    return index


def clauses(parentheses: Tokens) -> list[Tokens]:
    """The parts between the semicolons of `( a; b; c )`."""
    tokens, parts, start = parentheses[1:-1], [], 0
    while start <= len(tokens):
        end = find(tokens, (";",), start)
        parts.append(tokens[start:end])
        start = end + 1
    return parts
