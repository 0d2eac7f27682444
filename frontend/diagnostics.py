"""Collects the front end's errors and warnings, and finds each one's place in the user's text."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from ..core.diagnostics import WARNINGS, Diagnostic, Span, diagnostic_at
from . import limits
from .errors import LimitError, Note, SourceError
from .source import Source, Token

_MAX_SHOWN = {"error": limits.SHOWN_ERRORS, "warning": limits.SHOWN_WARNINGS}
_MAX_NOTES = 12
_MAX_MESSAGE = 4000


def span_of(token: Token) -> Span:
    source = token.source
    line, column = source.locate(token.offset)
    length = len(token.text) if source.text.startswith(token.text, token.offset) else 1
    presumed = source.presumed(line)
    renumbered = presumed if presumed != (source.name, line) else None
    return Span(source.name, line, column, length, source.line_text(line), renumbered)


def _at(token: Token, severity: str, message: str, flag: str | None = None) -> Diagnostic:
    if len(message) > _MAX_MESSAGE:
        message = f"{message[: _MAX_MESSAGE // 2]} ... {message[-_MAX_MESSAGE // 2 :]}"
    return diagnostic_at(span_of(token), severity, message, flag)


def _in_library(token: Token) -> bool:
    return token.written_at.source.is_library


class Reporter:
    """Collects one translation unit's diagnostics, each once, under the user's warning flags."""

    def __init__(
        self,
        enabled: Collection[str] = (),
        disabled: Collection[str] = (),
        fatal: Collection[str] = (),
    ) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.error_count = 0
        self.has_met_limit = False
        defaults = {name for name, is_on in WARNINGS.items() if is_on}
        self._active = defaults.union(enabled).difference(disabled)
        self._fatal = fatal
        self._blamed: set[tuple[Source, int]] = set()
        self._seen: set[tuple[object, ...]] = set()
        self._counts = dict.fromkeys(_MAX_SHOWN, 0)

    @property
    def shows_more_errors(self) -> bool:
        return self._counts["error"] < limits.SHOWN_ERRORS

    def error(self, error: SourceError) -> None:
        self._blamed.add((error.token.written_at.source, error.token.written_at.offset))
        self.has_met_limit |= isinstance(error, LimitError)
        self._report("error", error.token, error.message, error.notes, None)

    def has_error_at(self, token: Token) -> bool:
        return (token.written_at.source, token.written_at.offset) in self._blamed

    def severity_of(self, flag: str) -> str:
        return "error" if flag in self._fatal else "warning"

    def error_in_file(self, file: str, message: str) -> None:
        self.diagnostics.append(Diagnostic("error", message, file))
        self.error_count += 1

    def warn(self, flag: str, token: Token, message: str, notes: Iterable[Note] = ()) -> None:
        assert flag in WARNINGS
        if flag in self._active:
            self._report(self.severity_of(flag), token, message, list(notes), flag)

    def _report(
        self, severity: str, token: Token, message: str, notes: list[Note], flag: str | None
    ) -> None:
        notes = [note for note in notes if not _in_library(note[0])]
        if _in_library(token) and notes:
            # Our header is not the user's to mend: blame the call that led into it.
            token = notes.pop(0)[0]
        place = token.written_at
        self.error_count += severity == "error"
        if (key := (place.source.name, place.offset, severity, message)) in self._seen:
            return
        self._seen.add(key)
        self._counts[severity] += 1
        if (beyond := self._counts[severity] - _MAX_SHOWN[severity]) > 0:
            cut = f"only the first {_MAX_SHOWN[severity]:,} {severity}s are shown"
            self.diagnostics += [Diagnostic("note", cut, place.source.name)] * (beyond == 1)
            return
        expansions: list[Diagnostic] = []
        while token.origin is not None:
            if not token.source.is_library:
                expansions.append(_at(token, "note", f"expanded from macro '{token.origin.text}'"))
            token = token.origin
        explained = [_at(at.written_at, "note", text) for at, text in notes[:_MAX_NOTES]]
        diagnostic = _at(place, severity, message, flag)
        self.diagnostics += [diagnostic, *expansions[::-1][:_MAX_NOTES], *explained]
