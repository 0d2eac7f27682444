"""The preprocessor's one way to the disk. It keeps every answer, since each shapes the result."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from ..source import read_limited

_Answer = TypeVar("_Answer")


class Probe(NamedTuple):
    question: str  # a method of `FileSystem`
    path: str
    answer: bool | str | bytes


class FileSystem:
    def __init__(self) -> None:
        self.probes: list[Probe] = []

    def is_file(self, path: str) -> bool:
        self.probes.append(Probe("is_file", path, answer := os.path.isfile(path)))
        return answer

    def real_path(self, path: str) -> str:
        self.probes.append(Probe("real_path", path, answer := os.path.realpath(path)))
        return answer

    def read(self, path: str) -> bytes:
        with open(path, "rb") as file:
            self.probes.append(Probe("read", path, answer := read_limited(file)))
        return answer


class Snapshot(NamedTuple):
    """The disk as an earlier run saw it."""

    probes: Sequence[tuple[str, str, Any]]
    folder: str  # which was the current one


class Replay(FileSystem):
    """Repeats the answers of a snapshot. Only what is new goes to the disk, and into `probes`."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__()
        self._answers = {(question, path): answer for question, path, answer in snapshot.probes}
        self._folder = snapshot.folder

    def is_file(self, path: str) -> bool:
        return self._answer("is_file", path, super().is_file)

    def real_path(self, path: str) -> str:
        return self._answer("real_path", path, super().real_path)

    def read(self, path: str) -> bytes:
        return self._answer("read", path, super().read)

    def _answer(self, question: str, path: str, ask: Callable[[str], _Answer]) -> _Answer:
        known: _Answer | None = self._answers.get((question, path))
        return ask(os.path.join(self._folder, path)) if known is None else known
