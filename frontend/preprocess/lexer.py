"""Cuts a file into preprocessing tokens with one regular expression."""

from __future__ import annotations

import re
import sys
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice, pairwise

from .. import limits
from ..errors import LimitError, SourceError
from ..source import Source, Token, Tokens

# Its groups: blanks and comments; the token; a raw string's fence; the token, if it is a stray.
_TOKEN = re.compile(
    r"""
    ( [ \t\f\v]*+ (?: (?: //[^\n]* | /\*(?s:.*?)\*/ ) [ \t\f\v]*+ )*+ )
    (?: ( [(){}\[\];,?~\n]
        | (?:u8|[uUL])? (?: R"([^\s()\\]{0,16})\((?s:.*?)\)\3" | "(?:[^"\\\n]|\\.)*+"
                          | '(?:[^'\\\n]|\\.)++' | R"[^\s()\\]{0,16}\( )
        | (?:[^\W\d]|\$) [\w$\u0300-\u036f]*+ (?!\\[uU])
        | \.?[0-9] (?:[eEpP][+-] | '\w | [\w.])*
        | /\* | %:(?:%:)? | <% | %> | :> | <:(?!:[^:>])
        | \.\.\. | <=> | <<= | >>= | ->\*? | \.\*? | ::? | \#\#?
        | \+\+ | -- | << | >> | && | \|\| | [-+*/%^&|<>=!]=?
        | [\w$]*+ (?: \\(?:u|U000[0-9a-fA-F])[0-9a-fA-F]{4} [\w$]*+ )++ | [^\W\d]\w* )
      | \x1a?\Z
      | ( ".*" | '.*' | . )  # as far as may be, or open quotes take quadratic time
    )""",
    re.VERBOSE,
)

_COMMENT = r"(?P<line>//[^\n]*)|/\*(?s:.*?)\*/"
_CONTINUED_COMMENT = r"(?m)^(?>.*?//).*\\[ \t]*$"
_UNIVERSAL = r"\\[uU]((?<=u)\w{4}|\w{8})"
_DIGRAPHS = {"%:": "#", "%:%:": "##", "<%": "{", "%>": "}", "<:": "[", ":>": "]"}
_SYMBOL_STARTS = frozenset("(){}[];,?~<>.:#+-*/%^&|=!")
_OPEN_COMMENT, _OPEN_STRING = "/* comment", "raw string"  # kinds of what is never closed
_KIND_BY_END = {'"': "STRING", "'": "CHARACTER", "(": _OPEN_STRING}
_NOTEWORTHY = frozenset(("", "\n", "#", _OPEN_COMMENT, _OPEN_STRING))
OPERATOR_WORDS = {
    "and": "&&", "or": "||", "not": "!", "xor": "^", "bitand": "&", "bitor": "|", "compl": "~",
    "not_eq": "!=", "and_eq": "&=", "or_eq": "|=", "xor_eq": "^=",
}  # fmt: skip


def _read(written: str) -> tuple[str, str]:
    """The kind and the text of a token. Without one, or for a newline, they are as written."""
    if written in ("", "\n"):
        return written, written
    if written.lstrip(".")[:1].isdigit() and written[0].isascii():
        return "NUMBER", written
    if written[0] in _SYMBOL_STARTS:
        symbol = sys.intern(_DIGRAPHS.get(written, written))
        return _OPEN_COMMENT if written == "/*" else symbol, symbol
    if kind := _KIND_BY_END.get(written[-1]):
        return kind, written
    if "\\" in written:
        written = re.sub(_UNIVERSAL, lambda each: chr(int(each[1], 16)), written)
    return "NAME", sys.intern(written)


def lex_runs(source: Source, read_before: int = 0) -> list[Tokens]:
    """The file as runs of tokens: each directive is a run, and so is the text between two."""
    _refuse_more_than(max(limits.SOURCE_TOKENS - read_before, 0), source)
    runs: list[Tokens] = []
    run: Tokens = []
    known: dict[str, tuple[str, str]] = {}
    at_line_start, in_directive, end = True, False, 0
    for blanks, written, _, stray in _TOKEN.findall(source.text):
        offset = end + len(blanks)
        end = offset + len(written or stray)
        kind, text = known.get(written) or known.setdefault(written, _read(written))
        if kind in _NOTEWORTHY:
            if stray:
                kind, text = "STRAY", stray
            elif kind in ("\n", ""):
                if in_directive:
                    runs.append(run)
                    run, in_directive = [], False
                at_line_start = True
                continue
            elif kind != "#":
                raise SourceError(Token(kind, text, source, offset, False), f"unterminated {kind}")
            elif at_line_start:
                if run:
                    runs.append(run)
                kind, run, in_directive = "DIRECTIVE", [], True
        run.append(Token(kind, text, source, offset, at_line_start or blanks != ""))
        at_line_start = False
    return [*runs, run] if run else runs


def _refuse_more_than(most: int, source: Source) -> None:
    """To count tokens takes no memory, and a third of the time that it takes to make them."""
    if source.written.count("\n") > limits.SOURCE_TOKENS:
        raise too_many_tokens(source, 0)
    if len(source.text) >= most:
        for beyond in islice(_TOKEN.finditer(source.text), most, None):
            raise too_many_tokens(source, beyond.start())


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
    for blanks, written, _, stray in _TOKEN.findall(text):
        kind, spelled = ("STRAY", stray) if stray else _read(written)
        if kind not in ("", "\n"):
            tokens.append(token := place.respelled(kind, spelled))
            token.spaced = blanks != ""
    return tokens
