"""How the front end gives up on a piece of source."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Self

from . import limits
from .source import Token

Note = tuple[Token, str]
TOO_DEEP = (
    "something here depends on itself, or nests too deeply:"
    f" following it takes more than {limits.STACK_FRAMES:,} stack frames"
)


class SourceError(Exception):
    """The source is not valid C++. While template arguments are tried, this drops the candidate."""

    def __init__(
        self,
        token: Token,
        message: str,
        notes: Iterable[Note] = (),
        candidates: Callable[[], Iterable[str]] | None = None,
    ) -> None:
        super().__init__(message)
        self.token = token
        self.message = message
        self.notes = list(notes)
        self.candidates = candidates  # names that a misspelt one may have meant

    def noting(self, token: Token, message: str) -> Self:
        if not any(text == message for _, text in self.notes):
            self.notes.append((token, message))
        return self


class UndecidedError(SourceError):
    """We cannot tell whether the source is valid, so no candidate may be dropped because of it."""


class UnknownNameError(UndecidedError):
    """The name may be declared in a header that we do not have."""


class LimitError(UndecidedError):
    """The source is larger or deeper than we are prepared to follow."""


class ExhaustedError(Exception):
    """A limit on a whole file's work. It is no `SourceError`, since nothing may go on after it."""

    def __init__(self, token: Token, message: str) -> None:
        super().__init__(message)
        self.error = LimitError(token, message)


def unsupported(token: Token, what: str) -> UndecidedError:
    return UndecidedError(token, f"{what} not supported in device code")
