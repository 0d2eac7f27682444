"""Decides whether a cached result is still valid: by its key, and by the files that it read."""

from __future__ import annotations

import os
from contextlib import suppress

from ..core import stamps
from ..frontend.preprocess.inclusion.questions import QUESTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

# A question of the preprocessor, mostly about a path, and the answer; contents are a digest.
Answer = tuple[str, str, bool | str]


def key_of(inputs: Callable[[], object]) -> str | None:
    """None where nothing is to be cached."""
    if os.environ.get("SYCL2PTX_CACHE") != "0" and stamps.COMPILER_AT_IMPORT:
        with suppress(OSError):
            return stamps.key_of(inputs())
    return None


def is_compiler_unchanged() -> bool:
    """Modules and headers load late, so after an edit a process may be a mix of two compilers."""
    return stamps.of_compiler() == stamps.COMPILER_AT_IMPORT


def names_a_file(ptxas_options: Sequence[str]) -> bool:
    """ptxas would read or write that file, which no entry can stand for."""
    return any("/" in flag or os.sep in flag for flag in ptxas_options)


def answers(probes: Iterable[tuple[str, str, bool | str | bytes]]) -> list[Answer]:
    return [
        (question, path, stamps.digest(answer) if isinstance(answer, bytes) else answer)
        for question, path, answer in dict.fromkeys(probes)
    ]


def still_hold(earlier: Iterable[Answer]) -> bool:
    """Whether the disk would give the same answers now. Raises OSError."""
    return all(_ask(question, path) == answer for question, path, answer in earlier)


def _ask(question: str, path: str) -> bool | str | None:
    if question in QUESTIONS:
        return QUESTIONS[question](path)
    if question == "read" and os.path.isfile(path):  # a pipe can be read only once
        with open(path, "rb") as file:
            contents = stamps.new_hash()
            while block := file.read(1 << 16):
                contents.update(block)
            return contents.hexdigest()
    return None
