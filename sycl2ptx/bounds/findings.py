"""How outside bounds that reach no kernel, or too many, are reported."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from ..core.diagnostics import Diagnostic

if TYPE_CHECKING:
    from ..options import Options

_FLAG = "unmatched-bounds"
_MAX_NAMES_SHOWN = 12


def warning(message: str, file: str, options: Options, line: int = 0) -> Iterator[Diagnostic]:
    if _FLAG not in options.disabled_warnings:
        severity = "error" if _FLAG in options.fatal_warnings else "warning"
        yield Diagnostic(severity, message, file, line, min(line, 1), _FLAG)


def listed(names: Collection[str]) -> str:
    return ", ".join([*names][:_MAX_NAMES_SHOWN] + ["..."] * (len(names) > _MAX_NAMES_SHOWN))
