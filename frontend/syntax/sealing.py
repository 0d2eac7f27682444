"""Turns the preprocessor's output into the tokens that every later phase works on.

Keywords get their kinds, pragmas become attributes, `>>` becomes two tokens (it may close two
template argument lists), and each bracket learns how far away its partner is. From here on a
piece of source is simply a slice of the token list.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from .. import limits
from ..dialects import CPP20, KEYWORDS_SINCE_CPP20
from ..errors import LimitError, SourceError
from ..preprocess.lexer import OPERATOR_WORDS, lex_at
from ..preprocess.strays import refuse_pasted
from ..source import Token, Tokens
from .keywords import CLASS_KEYS, KEYWORDS, OTHER_SPELLINGS
from .packing import Packing, may_define_class

_KINDS = {keyword: keyword for keyword in KEYWORDS} | OTHER_SPELLINGS | OPERATOR_WORDS
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
SECOND_HALF = ""  # the text of the second `>` of a `>>`


def seal(tokens: Tokens, first_order: int = 0, standard: int = CPP20) -> Tokens:
    sealed = list(_normalise(tokens))
    if standard < CPP20:
        _as_cpp17(sealed)
    open_brackets: list[int] = []
    for index, token in enumerate(sealed):
        token.order = first_order + index
        if token.kind in _CLOSERS:
            open_brackets.append(index)
            if len(open_brackets) > limits.BRACKET_DEPTH:
                raise LimitError(token, f"brackets nest deeper than {limits.BRACKET_DEPTH}")
        elif token.kind in (")", "]", "}"):
            if not open_brackets:
                raise SourceError(token, f"'{token.kind}' closes nothing")
            start = open_brackets.pop()
            opening = sealed[start]
            if _CLOSERS[opening.kind] != token.kind:
                notes = [(opening, f"to match this '{opening.kind}'")]
                raise SourceError(token, f"expected '{_CLOSERS[opening.kind]}'", notes)
            opening.width = index - start + 1
    if open_brackets:
        opening = sealed[open_brackets[-1]]
        raise SourceError(opening, f"this '{opening.kind}' is never closed")
    return sealed


def _as_cpp17(tokens: Tokens) -> None:
    for index, token in enumerate(tokens):
        if token.kind in KEYWORDS_SINCE_CPP20:
            token.kind = "NAME"
        elif token.kind in ("STRING", "CHARACTER") and token.text.startswith("u8"):
            tokens[index] = plain = token.respelled(token.kind, token.text[2:])  # of `char`
            plain.offset += 2


def _normalise(tokens: Tokens) -> Iterator[Token]:
    packing = Packing()
    stream = enumerate(tokens)
    for index, token in stream:
        if token.kind == "NAME":
            token.kind = _KINDS.get(token.text, "NAME")
            yield token
            if packing.size and token.kind in CLASS_KEYS and may_define_class(tokens, index):
                yield from lex_at(token, f"[[sycl2ptx::pack({packing.size})]]")
        elif token.kind == ">>":
            yield token.respelled(">", ">>")
            second = token.respelled(">", SECOND_HALF)
            second.spaced = False
            yield second
        elif token.kind == "::" and index + 1 < len(tokens) and tokens[index + 1].kind == "*":
            next(stream)
            yield token.respelled("::*")
        elif token.kind == "STRAY":
            refuse_pasted([token])
            yield token
        elif token.kind != "PRAGMA":
            yield token
        else:
            rest = (each for _, each in stream)
            operands = list(itertools.takewhile(lambda each: each.kind != "END_PRAGMA", rest))
            if token.text.endswith("pack"):
                packing.update(token, operands)
                continue
            yield from lex_at(token, "[[clang::loop_unroll(" + "1" * ("nounroll" in token.text))
            yield from _normalise(operands)
            yield from lex_at(token, ")]]")
