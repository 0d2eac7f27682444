"""Finds and reads headers, within the limits, and knows which need not be read again."""

from __future__ import annotations

import os
from collections.abc import Container, Sequence

from .. import limits
from ..errors import LimitError, SourceError
from ..source import Source, Token, Tokens, decode
from . import headers
from .file_system import FileSystem
from .lexer import lex_runs, too_many_tokens


class Includes:
    def __init__(self, folders: Sequence[str]) -> None:
        self.files: list[str] = []
        self.disk = FileSystem()
        self._folders = folders
        self._once: set[str] = set()
        self._guards: dict[str, str] = {}  # by path, the macro that empties the file
        self._bytes_read = self._tokens_read = 0

    def find(self, directive: Token, header: str, is_quoted: bool) -> str | None:
        includer = directive.source.name
        folders = [os.path.dirname(includer)] if is_quoted else []
        folders += self._folders or [""] * os.path.isabs(header)
        name = os.fsdecode(header.encode("utf-8", "surrogateescape"))  # whatever the locale
        paths = [os.path.join(folder, name) for folder in folders]
        if directive.text == "include_next" and includer in paths:
            paths = paths[len(paths) - paths[::-1].index(includer) :]
        found = filter(self.disk.is_file, paths)
        if headers.is_ours(header) and not is_quoted:
            return next((path for path in found if self._is_own(path.removesuffix(name))), None)
        return next(found, None)

    def _is_own(self, folder: str) -> bool:
        """Whether a header in it that is named like one of ours is the project's own."""
        marks = (os.path.join(folder, mark) for mark in headers.IMPLEMENTATION_MARKS)
        return not any(map(self.disk.is_file, marks))

    def read_only_once(self, source: Source) -> None:
        self._once.add(self.disk.real_path(source.name))

    def would_be_empty(self, path: str, macros: Container[str]) -> bool:
        if self._guards.get(path) in macros:
            return True
        return bool(self._once) and self.disk.real_path(path) in self._once

    def read(self, path: str, use: Token) -> Source:
        if len(self.files) >= limits.INCLUDE_COUNT:
            raise LimitError(use, f"more than {limits.INCLUDE_COUNT:,} files are included")
        try:
            data = self.disk.read(path)
        except OSError as error:
            raise SourceError(use, f"cannot read '{path}': {error.strerror}") from None
        self._bytes_read += len(data)
        if self._bytes_read > limits.SOURCE_BYTES:
            raise LimitError(use, f"the headers have more than {limits.SOURCE_BYTES:,} bytes")
        self.files.append(path)
        return Source(path, decode(data))

    def runs_of(self, source: Source) -> list[Tokens]:
        runs = lex_runs(source)
        self._tokens_read += sum(map(len, runs)) + source.text.count("\n")
        if self._tokens_read > limits.SOURCE_TOKENS:
            raise too_many_tokens(source, len(source.text))
        if source.name in self.files[-1:] and (guard := _include_guard(runs)):
            self._guards[source.name] = guard
        return runs


def _include_guard(runs: list[Tokens]) -> str | None:
    """The macro of an `#ifndef` that holds the whole file."""
    if not runs or [token.text for token in runs[0][:2]] != ["#", "ifndef"]:
        return None
    depth = 0
    for run in runs:
        name = run[1].text if run[0].kind == "DIRECTIVE" and len(run) > 1 else ""
        depth += name.startswith("if") - (name == "endif")
        if depth == 0 or (depth == 1 and name.startswith("el")):
            return runs[0][2].text if run is runs[-1] and not depth and runs[0][2:] else None
    return None
