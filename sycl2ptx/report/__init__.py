"""Reports each kernel's registers, spills and occupancy, and how other bounds would change them.

`inputs` finds the kernels in a file of any kind. `measure` and `what_if` run ptxas and fill the
`records`, which `formats` shows and `stored` reads back. `gate` and `baseline` judge them, and
`comparison` sets two side by side. `patch` writes bounds into the source. Every command imports
this file, so the others are imported late.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..errors import OptionError
from .gate import CONDITIONS, Condition, failures, parse_conditions

if TYPE_CHECKING:
    from ..kernel import Kernel
    from .records import Report

__all__ = [
    "CONDITIONS",
    "Condition",
    "build_report",
    "failures",
    "format_of",
    "parse_conditions",
    "render",
]

SUFFIXES = {"text": ".txt", "json": ".json", "html": ".html", "svg": ".svg"}


def build_report(kernels: Sequence[Kernel], what_if: bool = True) -> Report:
    """Measures the kernels. Raises ToolError if ptxas is missing or refuses one."""
    from .inputs.subject import FromSource
    from .measure import measure

    return measure([*map(FromSource, kernels)], what_if)


def format_of(path: str) -> str:
    """The format that a file's suffix names, or else text."""
    name = path.lower() + "l" * path.lower().endswith(".htm")
    return next((format for format, suffix in SUFFIXES.items() if name.endswith(suffix)), "text")


def render(report: Report, format: str, *, colour: bool = False, width: int | None = None) -> str:
    """Formats a report as text, json, html or svg. `colour` and `width` apply only to text."""
    match format:
        case "text":
            from .formats.terminal import as_text

            return as_text(report, colour, width)
        case "json":
            from .records import as_json

            return as_json(report)
        case "html":
            from .formats.page import as_html

            return as_html(report)
        case "svg":
            from .formats.terminal import as_svg

            return as_svg(report)
    raise OptionError(f"unknown report format '{format}'; choose from {', '.join(SUFFIXES)}")
