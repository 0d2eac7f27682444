"""What makes an entry valid: its key, and the answers that it had from the file system."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from functools import cache

from ..core.own_files import spelled_stamps
from ..frontend.preprocess.questions import QUESTIONS
from . import stamps

try:
    from _blake2 import blake2b  # hashlib's own, without the wait for OpenSSL
except ImportError:
    from hashlib import blake2b

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

# A question of the preprocessor, mostly about a path, and the answer; contents are a digest.
Answer = tuple[str, str, bool | str]


def key_of(inputs: Callable[[], object]) -> str | None:
    """Every key holds our own files and Python's version. None where nothing is to be cached."""
    if os.environ.get("SYCL2PTX_CACHE") != "0" and stamps.STAMPS_AT_IMPORT:
        with suppress(OSError):
            return _digest(ascii((_compiler(), inputs())).encode())
    return None


def is_compiler_unchanged() -> bool:
    """Modules and headers load late, so after an edit a process may be a mix of two compilers."""
    return stamps.our_stamps() == stamps.STAMPS_AT_IMPORT


def names_a_file(ptxas_options: Sequence[str]) -> bool:
    """ptxas would read or write that file, which no entry can stand for."""
    return any("/" in flag or os.sep in flag for flag in ptxas_options)


def answers(probes: Iterable[tuple[str, str, bool | str | bytes]]) -> list[Answer]:
    return [
        (question, path, _digest(answer) if isinstance(answer, bytes) else answer)
        for question, path, answer in dict.fromkeys(probes)
    ]


def still_hold(earlier: Iterable[Answer]) -> bool:
    """Raises OSError."""
    return all(_ask(question, path) == answer for question, path, answer in earlier)


def _ask(question: str, path: str) -> bool | str | None:
    if question in QUESTIONS:
        return QUESTIONS[question](path)
    if question == "read" and os.path.isfile(path):  # a pipe can be read only once
        with open(path, "rb") as file:
            contents = blake2b(digest_size=32)
            while block := file.read(1 << 16):
                contents.update(block)
            return contents.hexdigest()
    return None


@cache
def _compiler() -> str:
    return _digest(sys.version.encode() + spelled_stamps())


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=32).hexdigest()
