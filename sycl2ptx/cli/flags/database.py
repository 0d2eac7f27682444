"""`-p`: each file's flags, from the compile_commands.json of CMake, Meson or Bear.

Its commands are for other compilers, so we take the flags that shape device code and skip those
that cannot. One that we neither know nor can honour is a fault, if the file has kernels.
"""

from __future__ import annotations

import json
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Any

from ...compiling.inputs import read_bytes
from ...core.diagnostics import Diagnostic
from ...core.tuples import NamedTuple
from ...errors import CompileError, OptionError
from ...frontend.source import decode
from ...options import Options
from .reading import Flag, may_matter, read_flags

_CPP_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++", ".cp", ".C", ".CPP", ".sycl")
_DEFAULT_STANDARD = "-std=c++17"  # of DPC++, g++ and clang
_ARCH = "--arch="
_RESPONSE_FILE_DEPTH = 16
_WAY_OUT = "--ignore-flag skips it"


class BuildFlags(NamedTuple):
    words: list[str]  # in our spelling
    remarks: list[Diagnostic]  # for a file that has kernels


class _Entry(NamedTuple):
    folder: str
    file: str
    command: str | list[str]


class Database:
    """A fault of its file raises `CompileError`."""

    def __init__(self, path: str, ignored: Sequence[str] = ()) -> None:
        self.path = os.path.join(path, "compile_commands.json") if os.path.isdir(path) else path
        self._ignored = ignored  # globs of flags
        self._entries: dict[str, list[_Entry]] = {}
        try:
            listed = json.loads(decode(read_bytes(self.path)))
        except (ValueError, RecursionError) as error:
            raise self._fault(f"this is not JSON: {error}") from None
        if not isinstance(listed, list):
            raise self._fault("a compilation database is a list of commands")
        for entry in map(self._entry, listed):
            self._entries.setdefault(os.path.realpath(entry.file), []).append(entry)

    def sources(self) -> tuple[list[str], list[str]]:
        """The C++ files, and the others."""
        files = [entries[0].file for entries in self._entries.values()]
        if not (cpp := [file for file in files if file.endswith(_CPP_SUFFIXES)]):
            raise self._fault("it lists no C++ file")
        return cpp, [file for file in files if not file.endswith(_CPP_SUFFIXES)]

    def flags_for(self, paths: list[str]) -> BuildFlags:
        """Several files are those of one linked module."""
        first, *others = every = [self._flags(path) for path in paths]
        if any(flags.words != first.words for flags in others):
            raise OptionError(f"linked files need the same flags, and '{self.path}' varies them")
        return BuildFlags(first.words, [remark for each in every for remark in each.remarks])

    def _entry(self, item: Any) -> _Entry:
        match item:
            case {"directory": str(folder), "file": str(file)} if "\0" not in folder + file:
                command = item.get("arguments", item.get("command"))
                words = command if isinstance(command, list) else [command]
                if all(isinstance(word, str) and "\0" not in word for word in words):
                    folder = os.path.join(os.path.dirname(self.path), folder)
                    return _Entry(folder, os.path.join(folder, file), command)
        raise self._fault(f"this entry lacks a directory, a file or a command: {item!r:.100}")

    def _flags(self, path: str) -> BuildFlags:
        if (entries := self._entries.get(os.path.realpath(path))) is None:
            raise self._fault(f"it has no command for '{path}'")
        try:
            first, *others = [self._read(entry) for entry in entries]
        except ValueError as error:
            raise self._fault(f"cannot read the command for '{path}': {error}") from None
        remarks = [
            Diagnostic("error", f"{each.refusal}; it is in '{self.path}', and {_WAY_OUT}", path)
            for each in first
            if each.kind == "refused"
        ]
        every = [_words(each) for each in (*others, first)]
        if any(_without_architectures(each) != _without_architectures(every[-1]) for each in every):
            message = f"'{self.path}' builds this file in several ways; only the first is compiled"
            remarks.append(Diagnostic("warning", message, path))
        # The gate judges the architectures of all commands, and an output holds the last one.
        named = [[word for word in each if word.startswith(_ARCH)] for each in every]
        architectures = [word for each in named for word in each or [_ARCH + Options.arch]]
        return BuildFlags(
            [_DEFAULT_STANDARD, *_without_architectures(every[-1]), *architectures], remarks
        )

    def _read(self, entry: _Entry) -> list[Flag]:
        words = shlex.split(entry.command) if isinstance(entry.command, str) else entry.command
        if words and re.search(r"(?i)(^|[-/\\])cl(\.exe)?$", words[0]):
            words = [*words, "--driver-mode=cl"]
        unknown = "sycl2ptx does not know whether it changes what code means"
        return [
            flag._replace(kind="refused", reason=unknown) if flag.kind == "unknown" else flag
            for flag in read_flags(_expanded(words, entry.folder), entry.folder)
            if flag.kind != "run" and (flag.kind != "unknown" or may_matter(flag))
            if not any(fnmatchcase(flag.written, glob) for glob in self._ignored)
        ]

    def _fault(self, message: str) -> CompileError:
        return CompileError([Diagnostic("error", message, self.path)])


def _words(flags: list[Flag]) -> list[str]:
    return [word for flag in flags if flag.kind != "refused" for word in flag.respelled]


def _without_architectures(words: list[str]) -> list[str]:
    return [word for word in words if not word.startswith(_ARCH)]


def _expanded(words: list[str], folder: str, depth: int = 0) -> Iterator[str]:
    """With the words of its response files."""
    if depth > _RESPONSE_FILE_DEPTH:
        raise ValueError("its response files name each other without end")
    remaining = iter(words)
    for word in remaining:
        if word in ("--options-file", "-optf"):  # nvcc's
            word = "@" + next(remaining, "")
        if word.startswith("@"):
            text = decode(read_bytes(os.path.join(folder, word[1:])))
            yield from _expanded(shlex.split(text), folder, depth + 1)
        else:
            yield word
