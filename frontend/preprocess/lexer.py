"""Cuts a file into preprocessing tokens with one regular expression."""

from __future__ import annotations

import re

from ..errors import SourceError
from ..source import Source, Token, Tokens

_TOKEN = re.compile(
    r"""
    (?:[ \t\f\v]+ | //[^\n]* | /\*(?s:.*?)\*/)*+
    (?: (?P<STRING> (?:u8|[uUL])? (?: R"(?P<fence>[^\s()\\]{0,16})\((?s:.*?)\)(?P=fence)"
                                    | "(?:[^"\\\n]|\\.)*+" ))
      | (?P<CHARACTER> (?:u8|[uUL])? '(?:[^'\\\n]|\\.)++' )
      | (?P<NAME> (?:[^\W\d]|\$) [\w$]* )
      | (?P<NUMBER> \.?[0-9] (?:[eEpP][+-] | '\w | [\w.])* )
      | (?P<open_comment> /\* )
      | (?P<punctuation> [(){}\[\];,?~] | \.\.\. | <=> | <<= | >>= | ->\*? | \.\*? | ::? | \#\#?
                       | \+\+ | -- | << | >> | && | \|\| | [-+*/%^&|<>=!]=? )
      | (?P<newline> \n | \Z )
      | (?P<STRAY> . )
    )""",
    re.VERBOSE,
)

OPERATOR_WORDS = {
    "and": "&&", "or": "||", "not": "!", "xor": "^", "bitand": "&", "bitor": "|", "compl": "~",
    "not_eq": "!=", "and_eq": "&=", "or_eq": "|=", "xor_eq": "^=",
}  # fmt: skip


def lex_runs(source: Source) -> list[Tokens]:
    """The file as runs of tokens: each directive is a run, and so is the text between two."""
    runs: list[Tokens] = []
    run: Tokens = []
    at_line_start, in_directive = True, False
    for match in _TOKEN.finditer(source.text):
        kind = match.lastgroup
        assert kind is not None
        if kind == "newline":
            if in_directive:
                runs.append(run)
                run, in_directive = [], False
            at_line_start = True
            continue
        text, offset = match[kind], match.start(kind)
        if kind == "punctuation":
            kind = text
            if at_line_start and text == "#":
                if run:
                    runs.append(run)
                kind, run, in_directive = "DIRECTIVE", [], True
        elif kind == "open_comment":
            raise SourceError(Token(kind, text, source, offset, False), "unterminated /* comment")
        run.append(Token(kind, text, source, offset, at_line_start or offset > match.start()))
        at_line_start = False
    return [*runs, run] if run else runs


def lex_at(place: Token, text: str) -> Tokens:
    """Tokens for text that stands in no file, such as a pasted name. They are blamed on `place`."""
    tokens = []
    for match in _TOKEN.finditer(text):
        if (kind := match.lastgroup) and kind != "newline":
            token = place.respelled(match[kind] if kind == "punctuation" else kind, match[kind])
            token.spaced = match.start(kind) > match.start()
            tokens.append(token)
    return tokens
