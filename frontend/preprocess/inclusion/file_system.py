"""The preprocessor's one way to the machine. It keeps each answer, for the caches."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

from ....core.tuples import NamedTuple
from ...source import read_limited
from .questions import ABOUT_PATHS, QUESTIONS


class Probe(NamedTuple):
    question: str  # "read", or a key of `QUESTIONS`
    subject: str  # mostly a path
    answer: bool | str | bytes


class Snapshot(NamedTuple):
    """The machine as an earlier run saw it."""

    probes: Sequence[tuple[str, str, Any]] = ()
    folder: str = ""  # which was the current one


class FileSystem:
    """Repeats the answers of a snapshot. Only what is new goes to the disk, and into `probes`."""

    def __init__(self, snapshot: Snapshot | None = None) -> None:
        known, self._folder = snapshot or Snapshot()
        self.probes: list[Probe] = []
        self._answers = {(question, subject): answer for question, subject, answer in known}

    def ask(self, question: str, subject: str) -> str:
        return str(self._answer(question, subject))

    def is_file(self, path: str) -> bool:
        return bool(self._answer("is_file", path))

    def read(self, path: str) -> bytes:
        return bytes(self._answer("read", path))

    def _answer(self, question: str, subject: str) -> Any:
        if (key := (question, subject)) not in self._answers:
            is_path = question == "read" or question in ABOUT_PATHS
            ask = _contents if question == "read" else QUESTIONS[question]
            self._answers[key] = ask(os.path.join(self._folder, subject) if is_path else subject)
            self.probes.append(Probe(*key, self._answers[key]))
        return self._answers[key]


def _contents(path: str) -> bytes:
    with open(path, "rb") as file:
        return read_limited(file)
