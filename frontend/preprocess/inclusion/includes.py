"""Finds and reads headers, within the limits, and knows which need not be read again."""

from __future__ import annotations

import os
from collections.abc import Container

from ....core.lazy import cached_property
from ....core.tuples import NamedTuple
from ... import limits
from ...errors import LimitError, SourceError
from ...source import Source, Token, Tokens, decode, spell
from ..expansion.macros import Expander
from ..gaps import MissingHeader
from ..lexer import lex_runs, too_many_tokens
from . import headers
from .file_system import FileSystem
from .search_path import Folders, SearchPath, search_path

_LONGEST_PATH = 4096
_LEAVE_NO_TOKENS = frozenset("if ifdef ifndef elif else endif undef include".split())


class Found(NamedTuple):
    path: str
    next_folder: int | None  # where its `#include_next` goes on; None is as for `#include`


class OpenFile(NamedTuple):
    source: Source
    next_folder: int | None = None


def header_name(directive: Token, line: Tokens, expander: Expander) -> tuple[str, bool]:
    """And whether it is quoted."""
    if line and line[0].kind == "NAME":
        line = expander.expand(line)
    written = spell(line)
    if line and line[0].kind == "<" and not line[0].origin:  # it may hold `//`, or two blanks
        text, start = line[0].source.text, line[0].offset
        written = text[start : start + _LONGEST_PATH].partition("\n")[0]
    if line and line[0].text.startswith('"') and line[0].kind == "STRING":
        return line[0].text[1:-1], True
    if written.startswith("<") and ">" in written:
        return written[1 : written.index(">")], False
    raise SourceError(directive, 'expected "FILE" or <FILE>')


class Includes:
    def __init__(self, folders: Folders, disk: FileSystem) -> None:
        self.files: list[str] = []
        self.open_files: list[OpenFile] = []
        self.missing: list[MissingHeader] = []
        self.disk = disk
        self._folders = folders
        self._once: set[str] = set()  # by identity
        self._guards: dict[str, str] = {}  # by path, the macro that empties the file
        self._lexed: dict[str, list[Tokens]] = {}  # by path
        self._bytes_read = self._tokens_read = 0

    @cached_property
    def _search_path(self) -> SearchPath:
        return search_path(self._folders, self.disk)

    def find(self, directive: Token, header: str, is_quoted: bool) -> Found | None:
        """None also for a header that we stand in for."""
        name = os.fsdecode(header.encode("utf-8", "surrogateescape"))  # whatever the locale
        if os.path.isabs(name):
            return Found(name, None) if self.disk.is_file(name) else None
        includer, first = self.open_files[-1]
        folders, angled_from, ours_at = self._search_path
        if first is None or not directive.text.endswith("_next"):
            beside = os.path.join(os.path.dirname(includer.name), name)
            if is_quoted and self.disk.is_file(beside):
                return Found(beside, 0)
            first = 0 if is_quoted else angled_from
        is_ours = headers.is_ours(header)
        for index in range(first, ours_at if is_ours else len(folders)):
            path = os.path.join(folders[index], name)
            if not self.disk.is_file(path):
                continue
            is_named = is_quoted and folders[index] in (*self._folders.quote, *self._folders.plain)
            if not is_ours or is_named or self._is_own(folders[index]):
                return Found(path, index + 1)
        return None

    def _is_own(self, folder: str) -> bool:
        """Whether a header in it that is named like one of ours is the project's own."""
        marks = (os.path.join(folder, mark) for mark in headers.IMPLEMENTATION_MARKS)
        return not any(map(self.disk.is_file, marks))

    def read_only_once(self, path: str) -> None:
        self._once.add(self.disk.ask("identity", path))

    def would_be_empty(self, path: str, macros: Container[str]) -> bool:
        if self._guards.get(path) in macros:
            return True
        return bool(self._once) and self.disk.ask("identity", path) in self._once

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
        is_header = source.name in self.files[-1:]
        if is_header and source.name in self._lexed:
            runs = [_repeated(run, source) for run in self._lexed[source.name]]
        else:
            runs = lex_runs(source, self._tokens_read)
            if is_header and not any(map(_renumbers, runs)):
                self._lexed[source.name] = runs
            if is_header and (guard := _include_guard(runs)):
                self._guards[source.name] = guard
        self._tokens_read += sum(map(len, runs)) + source.text.count("\n")
        if self._tokens_read > limits.SOURCE_TOKENS:
            raise too_many_tokens(source, len(source.text))
        return runs


def _repeated(run: Tokens, source: Source) -> Tokens:
    """For a header that is read again. Later phases write into tokens, and tell them by source."""
    if run[0].kind == "DIRECTIVE" and len(run) > 1 and run[1].text in _LEAVE_NO_TOKENS:
        return run
    return [Token(each.kind, each.text, source, each.offset, each.spaced) for each in run]


def _renumbers(run: Tokens) -> bool:
    """After a `#line`, the same `#if __LINE__` may stand on another line in each reading."""
    is_directive = run[0].kind == "DIRECTIVE" and len(run) > 1
    return is_directive and (run[1].text == "line" or run[1].kind == "NUMBER")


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
