"""Reads and amends the make rules that `-MD` has the host compiler write."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path

_WORD = re.compile(r"(?:\\.|[^\s\\])+")


def prerequisites(rule_file: str) -> list[str]:
    return [_unescaped(word) for word in _read(rule_file)[1]]


def amend(rule_file: str, added: Iterable[str], left_out: str, has_phony_targets: bool) -> None:
    """Adds the headers that only kernels read, and drops the files in the folder `left_out`."""
    targets, words = _read(rule_file)
    words = [word for word in words if not _unescaped(word).startswith(left_out + os.sep)]
    known = {os.path.realpath(_unescaped(word)) for word in words}
    words += [_escaped(path) for path in added if os.path.realpath(path) not in known]
    lines = [" \\\n ".join([f"{targets}:", *words])]
    lines += [f"{word}:" for word in words[1:] if has_phony_targets]
    Path(rule_file).write_bytes(os.fsencode("\n".join(lines) + "\n"))


def _read(rule_file: str) -> tuple[str, list[str]]:
    rule = os.fsdecode(Path(rule_file).read_bytes()).replace("\\\n", " ").partition("\n")[0]
    targets, _, rest = rule.partition(": ")
    return targets, _WORD.findall(rest)


def _escaped(path: str) -> str:
    return re.sub(r"([ #])", r"\\\1", path).replace("$", "$$")


def _unescaped(word: str) -> str:
    return re.sub(r"\\([ #])", r"\1", word).replace("$$", "$")
