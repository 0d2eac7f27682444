"""Turns the preprocessor's output into the tokens that every later phase works on.

Keywords get their kinds, pragmas become attributes, `>>` becomes two tokens (it may close two
template argument lists), and each bracket learns how far away its partner is. From here on a
piece of source is simply a slice of the token list.
"""

from __future__ import annotations

import itertools

from .. import limits
from ..dialects import CPP20, KEYWORDS_SINCE_CPP20
from ..errors import LimitError, SourceError
from ..preprocess.lexer import OPERATOR_WORDS, lex_at
from ..preprocess.strays import refuse_pasted
from ..source import Tokens
from .keywords import CLASS_KEYS, KEYWORDS, OTHER_SPELLINGS
from .packing import Packing, may_define_class

_KINDS = {keyword: keyword for keyword in KEYWORDS} | OTHER_SPELLINGS | OPERATOR_WORDS
_KINDS_IN_CPP17 = {word: kind for word, kind in _KINDS.items() if kind not in KEYWORDS_SINCE_CPP20}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_BRACKETS = frozenset("()[]{}")
_MAY_CHANGE = frozenset((">>", "::", "STRING", "CHARACTER", "STRAY", "PRAGMA"))
SECOND_HALF = ""  # the text of the second `>` of a `>>`


def seal(tokens: Tokens, first_order: int = 0, standard: int = CPP20) -> Tokens:
    sealed = _normalised(tokens, standard < CPP20)
    open_brackets: list[int] = []
    for index, token in enumerate(sealed):
        token.order = first_order + index
        if token.kind not in _BRACKETS:
            continue
        if token.kind in _CLOSERS:
            open_brackets.append(index)
            if len(open_brackets) > limits.BRACKET_DEPTH:
                raise LimitError(token, f"brackets nest deeper than {limits.BRACKET_DEPTH}")
        else:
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


def _normalised(tokens: Tokens, is_cpp17: bool) -> Tokens:
    result: Tokens = []
    packing, kinds = Packing(), _KINDS_IN_CPP17 if is_cpp17 else _KINDS
    stream = enumerate(tokens)
    for index, token in stream:
        result.append(token)
        if token.kind == "NAME":
            if token.text in kinds:
                token.kind = kinds[token.text]
                if packing.size and token.kind in CLASS_KEYS and may_define_class(tokens, index):
                    result += lex_at(token, f"[[sycl2ptx::pack({packing.size})]]")
        elif token.kind not in _MAY_CHANGE:
            continue
        elif token.kind == ">>":
            result[-1:] = token.respelled(">", ">>"), token.respelled(">", SECOND_HALF)
            result[-1].spaced = False
        elif token.kind == "::" and index + 1 < len(tokens) and tokens[index + 1].kind == "*":
            next(stream)
            result[-1] = token.respelled("::*")
        elif token.kind == "STRAY":
            refuse_pasted([token])
        elif is_cpp17 and token.text.startswith("u8"):
            result[-1] = token.respelled(token.kind, token.text[2:])  # of `char`
            result[-1].offset += 2
        elif token.kind == "PRAGMA":
            result.pop()
            rest = (each for _, each in stream)
            operands = list(itertools.takewhile(lambda each: each.kind != "END_PRAGMA", rest))
            if token.text.endswith("pack"):
                packing.update(token, operands)
                continue
            result += lex_at(token, "[[clang::loop_unroll(" + "1" * ("nounroll" in token.text))
            result += _normalised(operands, is_cpp17) + lex_at(token, ")]]")
    return result
