"""Finds a program's source files and their flags, by asking make what it would run."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
from collections.abc import Iterator, Sequence
from glob import glob
from pathlib import Path
from typing import NamedTuple

_SOURCE_SUFFIXES = (".cpp", ".cc", ".cxx", ".C")
CUDA_SUFFIXES = (".cu",)
_MAKEFILES = ("GNUmakefile", "makefile", "Makefile")
_MAKE_SECONDS = 30
_FLAGS_WITH_VALUE = ("-include", "-isystem", "-I", "-D", "-U")
_NVCC_FLAGS = (
    "-use_fast_math",
    "--use_fast_math",
    "--expt-",
    "--extended-lambda",
    "-maxrregcount=",
)
_NOT_COMPILERS = ("ar", "cp", "echo", "ln", "mv", "printf", "rm", "sed", "touch")
_CHANGE_OF_FOLDER = re.compile(r"\S*make(?:\[\d+\])?: (Entering|Leaving) directory .(.*).$")

Flag = tuple[str, ...]  # with its value, if it takes one


class Unit(NamedTuple):
    """Source files that make one module, as their build compiles them."""

    folder: Path  # where the compiler runs
    sources: tuple[str, ...]
    flags: tuple[Flag, ...]

    def keywords(self) -> dict[str, list[str]]:
        """Its sources, and its flags as `compile_file` takes them."""

        def values(*names: str) -> list[str]:
            return [flag[1] for flag in self.flags if flag[0] in names and flag[1]]

        return {
            "sources": list(self.sources),
            "include_dirs": values("-I", "-isystem"),
            "defines": values("-D"),
        }


def _has_makefile(folder: Path) -> bool:
    return any((folder / name).is_file() for name in _MAKEFILES)


def programs_in(folders: Sequence[Path]) -> list[Path]:
    if len(folders) == 1 and not _has_makefile(folders[0]):
        entries = [path for path in sorted(folders[0].iterdir()) if not path.name.startswith(".")]
        if not any(path.suffix in _SOURCE_SUFFIXES for path in entries):
            folders = [path for path in entries if path.is_dir()]
    return list(dict.fromkeys(folder.resolve() for folder in folders))


def units_of(
    program: Path, uses_make: bool = True, suffixes: tuple[str, ...] = _SOURCE_SUFFIXES
) -> list[Unit]:
    """Returns what the Makefile compiles, or else every source file under the folder."""
    roots = build_folders(program) if uses_make else []
    planned = [unit for root in roots for unit in _units_in(_dry_run(root), root, suffixes)]
    by_path = {(unit.folder / unit.sources[0]).resolve(): unit for unit in planned}
    units = [unit for path, unit in by_path.items() if path.is_file()]
    return units or [
        Unit(program, (str(path.relative_to(program)),), (("-I", "."),))
        for path in sorted(program.rglob("*"))
        if path.suffix in suffixes and path.is_file()
    ]


def build_folders(folder: Path) -> list[Path]:
    """The topmost folders that have a Makefile."""
    if _has_makefile(folder):
        return [folder]
    inner = [each for each in sorted(folder.iterdir()) if each.is_dir() and not each.is_symlink()]
    return [found for each in inner for found in build_folders(each)]


def linked(units: list[Unit], program: Path) -> Unit:
    """All sources in one module, with the union of their flags."""

    def moved(unit: Unit, path: str) -> str:
        return os.path.relpath(unit.folder / path, program)

    flags = dict.fromkeys(
        (flag[0], moved(unit, flag[1])) if flag[0] in ("-I", "-isystem") else flag
        for unit in units
        for flag in unit.flags
    )
    sources = tuple(moved(unit, source) for unit in units for source in unit.sources)
    return Unit(program, sources, tuple(flags))


def _dry_run(program: Path) -> str:
    command = ["make", "--dry-run", "--always-make", "--keep-going", "--print-directory"]
    try:
        return subprocess.run(
            command,
            cwd=program,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=_MAKE_SECONDS,
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""


def _units_in(planned: str, program: Path, suffixes: tuple[str, ...]) -> Iterator[Unit]:
    folders = [program]
    for line in planned.replace("\\\n", " ").splitlines():
        if change := _CHANGE_OF_FOLDER.match(line):
            folders = [*folders, Path(change[2])] if change[1] == "Entering" else folders[:-1]
            continue
        folder = folders[-1] if folders else program
        for command in _commands_in(line):
            if command[0] == "cd":
                folder = folder / command[-1]
            elif command[0] not in _NOT_COMPILERS:
                # A SYCL compiler takes a .c file for C++.
                endings = suffixes + (".c",) * ("-fsycl" in command)
                flags, words = _split_flags(command[1:])
                patterns = [word for word in words if word.endswith(endings)]
                sources = [
                    path for each in patterns for path in sorted(glob(each, root_dir=folder))
                ]
                yield from (Unit(folder, (source,), flags) for source in sources)


def _commands_in(line: str) -> list[list[str]]:
    lexer = shlex.shlex(line, posix=True, punctuation_chars=";&|")
    lexer.whitespace_split = True
    commands: list[list[str]] = [[]]
    try:
        for word in lexer:
            if word in (";", "&&", "||", "|"):
                commands.append([])
            else:
                commands[-1].append(word)
    except ValueError:  # an open quote: not a line that runs a compiler
        return []
    return [command for command in commands if command]


def _split_flags(arguments: list[str]) -> tuple[tuple[Flag, ...], list[str]]:
    """Separates the flags that change device code from the words that are not flags."""
    flags: list[Flag] = []
    words = []
    remaining = iter(arguments)
    for argument in remaining:
        if argument == "-ffast-math" or argument.startswith(_NVCC_FLAGS):
            flags.append((argument,))
        elif flag := next(filter(argument.startswith, _FLAGS_WITH_VALUE), None):
            flags.append((flag, argument.removeprefix(flag) or next(remaining, "")))
        elif argument == "-o":
            next(remaining, None)
        elif not argument.startswith("-"):
            words.append(argument)
    return tuple(flags), words
