"""The macros whose value depends on where or when they are used, such as `__LINE__`."""

from __future__ import annotations

import itertools
import os
import time
from collections.abc import Callable

from ...errors import SourceError
from ...source import Token
from ..inclusion.includes import Includes
from ..inclusion.questions import date_in, time_in
from .macros import quote

_END_OF_9999 = 253402300799


def computed_macros(includes: Includes) -> dict[str, Callable[[Token], Token]]:
    counter, disk = itertools.count(), includes.disk

    def presumed(use: Token) -> tuple[str, int]:
        return use.written_at.source.presumed(use.line)

    def clock(use: Token, part: str) -> str:
        if not (seconds := disk.ask("variable", "SOURCE_DATE_EPOCH")):
            return disk.ask("now", part)
        if not (seconds.isdecimal() and len(seconds) < 20 and int(seconds) <= _END_OF_9999):
            raise SourceError(use, f"SOURCE_DATE_EPOCH is a number of seconds, not '{seconds}'")
        return (date_in if part == "date" else time_in)(time.asctime(time.gmtime(int(seconds))))

    def modified(use: Token) -> str:
        return disk.ask("modified", use.written_at.source.name) or "??? ??? ?? ??:??:?? ????"

    def text(value: Callable[[Token], str]) -> Callable[[Token], Token]:
        return lambda use: use.respelled("STRING", quote(value(use)))

    def number(value: Callable[[Token], int]) -> Callable[[Token], Token]:
        return lambda use: use.respelled("NUMBER", str(value(use)))

    return {
        "__FILE__": text(lambda use: presumed(use)[0]),
        "__FILE_NAME__": text(lambda use: os.path.basename(presumed(use)[0])),
        "__BASE_FILE__": text(lambda use: includes.open_files[0].source.name),
        "__DATE__": text(lambda use: clock(use, "date")),
        "__TIME__": text(lambda use: clock(use, "time")),
        "__TIMESTAMP__": text(modified),
        "__LINE__": number(lambda use: presumed(use)[1]),
        "__COUNTER__": number(lambda use: next(counter)),
        "__INCLUDE_LEVEL__": number(lambda use: len(includes.open_files) - 1),
    }
