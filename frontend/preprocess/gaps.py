"""Places where the real build may see text that we do not.

A header that is not found leaves a gap, and so does an `#if` on a macro whose value we cannot
know. Between declarations a gap only earns a warning. Inside a function, a class or an initializer
it stays among the tokens, where it cannot be parsed: so it is an error if a kernel reaches it.
"""

from __future__ import annotations

from ...core.tuples import NamedTuple
from ..diagnostics import Reporter
from ..errors import UndecidedError
from ..source import Source, Token, Tokens
from ..syntax.keywords import BASIC_TYPES

_INCLUDE, _CONDITION = "#include ", "#if "
_VALUE_WORDS = BASIC_TYPES - {"void", "auto"} | {"true", "false"}
_REMEDY = "-I adds a folder to search"
_STRUCTURE = frozenset(("STRAY", *"()[]{}"))
_BOUNDARIES = ("", ";", "{", "}")


class MissingHeader(NamedTuple):
    token: Token
    name: str
    is_quoted: bool


def for_header(header: MissingHeader) -> Token:
    written = f'"{header.name}"' if header.is_quoted else f"<{header.name}>"
    return header.token.respelled("STRAY", _INCLUDE + written)


def for_macro(name: Token) -> Token:
    return name.respelled("STRAY", _CONDITION + name.text)


def is_gap(token: Token) -> bool:
    return token.kind == "STRAY" and token.text.startswith("#")


def is_among(tokens: Tokens) -> bool:
    return any(is_gap(token) for token in tokens if token.kind == "STRAY")


def is_header(token: Token) -> bool:
    return token.kind == "STRAY" and token.text.startswith(_INCLUDE)


def error_at(gap: Token) -> UndecidedError:
    if is_header(gap):
        name = gap.text.removeprefix(_INCLUDE)[1:-1]
        return UndecidedError(gap, f"{not_found(name)}, and a kernel needs its text; {_REMEDY}")
    name = gap.text.removeprefix(_CONDITION)
    return UndecidedError(
        gap, f"a kernel depends on '{name}', whose value is unknown; give it with -D or -U"
    )


def not_found(header: str) -> str:
    return f"'{header}' was not found"


def may_declare(header: MissingHeader) -> str:
    """For a note on an unknown name."""
    return f"{not_found(header.name)}, and may declare it; {_REMEDY}"


def warn_of(missing: list[MissingHeader], reporter: Reporter, shows_kernel: bool) -> None:
    """A <header> is mostly of a library for the host, unless it is where the kernels are."""
    for header in missing:
        if (header.is_quoted or not shows_kernel) and not reporter.has_error_at(header.token):
            message = f"{not_found(header.name)}, so what it holds is left out; {_REMEDY}"
            reporter.warn("missing-header", header.token, message)


class Guesses:
    """The numbers and aliased types that are written under an `#if` whose answer is unknown."""

    def __init__(self) -> None:
        self._gaps: dict[tuple[Source, int], Token] = {}

    def add(self, run: Tokens, gap: Token) -> None:
        for token in run:
            if token.kind == "NUMBER" or token.text in _VALUE_WORDS:
                self._gaps[token.source, token.offset] = gap

    def marked(self, tokens: Tokens) -> Tokens:
        """With a gap before each of them, also where a macro has carried it elsewhere."""
        if not self._gaps:
            return tokens
        marked: Tokens = []
        for token in tokens:
            gap = self._gaps.get((token.source, token.offset))
            # Before any other type, a gap would hide what is being declared.
            is_aliased = bool(gap and marked) and marked[-1].text in ("=", "typedef")
            if gap and (is_aliased or token.text not in BASIC_TYPES):
                marked.append(gap.respelled(gap.kind, gap.text))
            marked.append(token)
        return marked


def settled(tokens: Tokens) -> Tokens:
    """Without the gaps that stand between declarations."""
    kept: Tokens = []
    is_namespace = [True]  # for each open bracket
    for token in tokens:
        if token.kind not in _STRUCTURE:
            kept.append(token)
            continue
        if is_gap(token):
            is_at_boundary = _last_kind(kept) in _BOUNDARIES
            if not (is_at_boundary and is_namespace[-1]):
                kept.append(token)
                if is_at_boundary:  # a statement of its own, which leaves the next one readable
                    kept.append(token.respelled(";"))
            continue
        if token.kind in ("(", "[", "{"):
            is_namespace.append(token.kind == "{" and is_namespace[-1] and _heads_namespace(kept))
        elif token.kind in (")", "]", "}") and len(is_namespace) > 1:
            is_namespace.pop()
        kept.append(token)
    return kept


def _last_kind(tokens: Tokens) -> str:
    return tokens[-1].kind if tokens and tokens[-1].kind != "END_PRAGMA" else ""


def _heads_namespace(tokens: Tokens) -> bool:
    """Whether a `{` after these opens a namespace, or an `extern "C"` block."""
    if _last_kind(tokens) == "STRING":
        return True
    for token in reversed(tokens):
        if token.text == "namespace" or token.kind in _BOUNDARIES:
            return token.text == "namespace"
    return False
