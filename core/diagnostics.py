"""Errors and warnings as plain records, and how they are printed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from .tuples import NamedTuple

# Every warning, and whether it is on by default.
WARNINGS = {
    "baseline": True,
    "comment": True,
    "deprecated-attributes": True,
    "dimension-order": True,
    "hardware-limits": True,
    "ignored-attributes": True,
    "launch": True,
    "macro-redefined": True,
    "missing-header": True,
    "portability": False,
    "return-type": True,
    "sub-group-size": True,
    "undefined-symbols": True,
    "uninstantiated-kernel": True,
    "unknown-attributes": True,
    "unknown-macro": True,
    "unmatched-bounds": True,
    "warning-directive": True,
}
# These tell of our gaps rather than of the source's faults, so plain -Werror leaves them warnings.
NOT_THE_SOURCES_FAULT = ("baseline", "missing-header", "unknown-macro", "unmatched-bounds")

_MAX_EXCERPT = 160
_CONTROLS = dict.fromkeys((*range(0x20), *range(0x7F, 0xA0)), "?")
_COLOURS = {"error": "1;31", "warning": "1;35", "note": "1;36"}
_LONGEST_MISSPELT_NAME = 200


@dataclass(frozen=True)
class Diagnostic:
    """One message. Notes follow the error or warning that they belong to."""

    severity: str
    message: str
    file: str
    line: int = 0
    column: int = 0
    flag: str | None = None
    source_line: str = ""
    length: int = 1

    def render(self, colour: bool = False) -> str:
        def paint(code: str, text: str) -> str:
            return f"\x1b[{code}m{text}\x1b[0m" if colour else text

        file = self.file.translate(_CONTROLS)
        place = f"{file}:{self.line}:{self.column}" if self.line else file
        message = _printable(self.message) + (f" [-W{self.flag}]" if self.flag else "")
        severity = paint(_COLOURS[self.severity], f"{self.severity}:")
        heading = f"{paint('1', f'{place}:')} {severity} {paint('1', message)}"
        if not self.source_line:
            return heading
        start = max(0, self.column - 1 - _MAX_EXCERPT // 2) * (len(self.source_line) > _MAX_EXCERPT)
        excerpt = self.source_line[start : start + _MAX_EXCERPT]
        at = self.column - 1 - start
        left, right = (_display_width(_printable(excerpt[:end])) for end in (at, at + self.length))
        caret = " " * left + paint("1;32", "^" + "~" * (right - left - 1))
        gutter = f"{self.line:5}"
        return f"{heading}\n{gutter} | {_printable(excerpt)}\n{' ' * len(gutter)} | {caret}"

    def __str__(self) -> str:
        return self.render()


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text.expandtabs())


def _display_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


class Span(NamedTuple):
    """A stretch of one line of the user's text. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    length: int
    source_line: str
    presumed: tuple[str, int] | None = None  # the file and the line, where `#line` gives others


def diagnostic_at(span: Span, severity: str, message: str, flag: str | None = None) -> Diagnostic:
    file, line = span.presumed or (span.file, span.line)
    return Diagnostic(
        severity, message, file, line, span.column, flag, span.source_line, span.length
    )


def proposal(name: str, known: Iterable[str]) -> str:
    """The tail of a message about a misspelt name; empty if nothing is close."""
    import difflib

    name = name[:_LONGEST_MISSPELT_NAME]
    close = difflib.get_close_matches(name, sorted(set(known) - {name}), n=1, cutoff=0.78)
    return f"; did you mean '{close[0]}'?" if close else ""


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(each.severity == "error" for each in diagnostics)
