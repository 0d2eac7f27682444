"""The cache of whole runs: the same command on the same files writes what it wrote before.

A hit costs little more than starting Python, because this imports almost nothing.
"""

from __future__ import annotations

import marshal
import os
import sys

from ..cache import keys
from ..cache.store import Disk
from ..core import stamps
from ..nvptx import toolkit
from . import files


class Run:
    def __init__(self, arguments: list[str]) -> None:
        is_off = "--no-cache" in arguments
        self._key = None if is_off else keys.key_of(lambda: (arguments, _surroundings()))

    def replay(self) -> bool:
        """False leaves the run to the compiler, which also says what is wrong with an output."""
        try:
            entry = self._key and Disk().read(self._key)
            answers, contents, messages = marshal.loads(entry or b"")
            inputs = [path for question, path, _ in answers if question == "read"]
            if not keys.still_hold(answers) or files.clash(contents, inputs):
                return False
            files.write_all(contents)
        except BrokenPipeError:
            raise
        except (OSError, EOFError, TypeError, ValueError):
            return False
        if messages and sys.stderr is not None:
            sys.stderr.write(messages)
        return True

    def remember(
        self, answers: list[keys.Answer], contents: dict[str, bytes], messages: str
    ) -> None:
        """For a run that succeeded, and that depended on nothing but `answers` and its key."""
        if self._key and keys.is_compiler_unchanged():
            Disk().write(self._key, marshal.dumps((answers, contents, messages)))


def _surroundings() -> list[object]:
    found: list[object] = [os.getcwd(), os.isatty(1), os.isatty(2)]
    found += [os.environ.get(name) for name in ("NO_COLOR", "TERM")]
    found += [stamps.of_lark(), stamps.of_llvmlite()]
    tools = map(toolkit.locate, (toolkit.LIBDEVICE, toolkit.PTXAS))
    return found + [path and stamps.of_file(path) for path in tools]
