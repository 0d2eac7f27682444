"""Cuts a file into preprocessing tokens with one regular expression."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice, pairwise

from .. import limits
from ..errors import LimitError, SourceError
from ..source import Source, Token, Tokens

_TOKEN = re.compile(
    r"""
    (?:[ \t\f\v]+ | //[^\n]* | /\*(?s:.*?)\*/)*+
    (?: (?P<STRING> (?:u8|[uUL])? (?: R"(?P<fence>[^\s()\\]{0,16})\((?s:.*?)\)(?P=fence)"
                                    | "(?:[^"\\\n]|\\.)*+" ))
      | (?P<CHARACTER> (?:u8|[uUL])? '(?:[^'\\\n]|\\.)++' )
      | (?P<open_string> (?:u8|[uUL])? R"[^\s()\\]{0,16}\( )
      | (?P<NAME> (?:[^\W\d]|\$) [\w$\u0300-\u036f]*+ (?!\\[uU]) )
      | (?P<NUMBER> \.?[0-9] (?:[eEpP][+-] | '\w | [\w.])* )
      | (?P<open_comment> /\* )
      | (?P<digraph> %:(?:%:)? | <% | %> | :> | <:(?!:[^:>]) )
      | (?P<punctuation> [(){}\[\];,?~] | \.\.\. | <=> | <<= | >>= | ->\*? | \.\*? | ::? | \#\#?
                       | \+\+ | -- | << | >> | && | \|\| | [-+*/%^&|<>=!]=? )
      | (?P<newline> \n | \x1a?\Z )
      | (?P<universal> [\w$]*+ (?: \\(?:u|U000[0-9a-fA-F])[0-9a-fA-F]{4} [\w$]*+ )++ | [^\W\d]\w* )
      | (?P<STRAY> ".*" | '.*' | . )  # as far as may be, or open quotes take quadratic time
    )""",
    re.VERBOSE,
)

_COMMENT = r"(?P<line>//[^\n]*)|/\*(?s:.*?)\*/"
_CONTINUED_COMMENT = r"(?m)^(?>.*?//).*\\[ \t]*$"
_UNIVERSAL = r"\\[uU]((?<=u)\w{4}|\w{8})"
_DIGRAPHS = {"%:": "#", "%:%:": "##", "<%": "{", "%>": "}", "<:": "[", ":>": "]"}
_UNTERMINATED = {"open_comment": "/* comment", "open_string": "raw string"}
OPERATOR_WORDS = {
    "and": "&&", "or": "||", "not": "!", "xor": "^", "bitand": "&", "bitor": "|", "compl": "~",
    "not_eq": "!=", "and_eq": "&=", "or_eq": "|=", "xor_eq": "^=",
}  # fmt: skip


def lex_runs(source: Source) -> list[Tokens]:
    """The file as runs of tokens: each directive is a run, and so is the text between two."""
    if source.written.count("\n") > limits.SOURCE_TOKENS:
        raise too_many_tokens(source, 0)
    runs: list[Tokens] = []
    run: Tokens = []
    at_line_start, in_directive = True, False
    matches = _TOKEN.finditer(source.text)
    for match in islice(matches, limits.SOURCE_TOKENS):
        kind = match.lastgroup
        assert kind is not None
        if kind == "newline":
            if in_directive:
                runs.append(run)
                run, in_directive = [], False
            at_line_start = True
            continue
        text, offset = match[kind], match.start(kind)
        if kind == "digraph":
            kind, text = "punctuation", _DIGRAPHS[text]
        if kind == "punctuation":
            kind = text
            if at_line_start and text == "#":
                if run:
                    runs.append(run)
                kind, run, in_directive = "DIRECTIVE", [], True
        elif kind == "universal":  # a name with `\u` in it
            kind, text = "NAME", re.sub(_UNIVERSAL, lambda each: chr(int(each[1], 16)), text)
        elif kind in _UNTERMINATED:
            opening = Token(kind, text, source, offset, False)
            raise SourceError(opening, f"unterminated {_UNTERMINATED[kind]}")
        run.append(Token(kind, text, source, offset, at_line_start or offset > match.start()))
        at_line_start = False
    if beyond := next(matches, None):
        raise too_many_tokens(source, beyond.start())
    return [*runs, run] if run else runs


def continued_comments(source: Source, runs: list[Tokens]) -> Iterator[Token]:
    """The backslashes that join a line of code to a `//` comment, which is seldom meant."""
    text, splices = source.text, source.splices
    if not splices or not re.search(_CONTINUED_COMMENT, source.written):
        return
    comments = re.compile(_COMMENT)
    tokens = [token for run in runs for token in run]
    starts = [0, *(token.offset + len(token.text) for token in tokens)]
    for start, end in zip(starts, [*(token.offset for token in tokens), len(text)], strict=True):
        for comment in comments.finditer(text, start, end):
            within = splices[slice(*(bisect_left(splices, at) for at in comment.span()))]
            for at, following in pairwise([*within, comment.end()] if comment["line"] else ()):
                if at > comment.start() and text[at:following].strip()[:2] not in ("", "//"):
                    yield Token("STRAY", "", source, at - 1, False)


def too_many_tokens(source: Source, offset: int) -> LimitError:
    place = Token("STRAY", "", source, offset, False)
    return LimitError(place, f"the source has more than {limits.SOURCE_TOKENS:,} tokens and lines")


def lex_at(place: Token, text: str) -> Tokens:
    """Tokens for text that stands in no file, such as a pasted name. They are blamed on `place`."""
    tokens = []
    for match in _TOKEN.finditer(text):
        if (kind := match.lastgroup) and kind != "newline":
            spelled = _DIGRAPHS[match[kind]] if kind == "digraph" else match[kind]
            token = place.respelled(
                spelled if kind in ("punctuation", "digraph") else kind, spelled
            )
            token.spaced = match.start(kind) > match.start()
            tokens.append(token)
    return tokens
