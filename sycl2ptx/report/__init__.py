"""Reports each kernel's registers, spills and occupancy, and how other bounds would change them.

`measure` and `what_if` run ptxas and fill the `records`. `terminal` and `page` show them, and
`gate` checks them for `--fail-on`. `patch` writes bounds into the source. Every command imports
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

__all__ = ["CONDITIONS", "Condition", "build_report", "failures", "parse_conditions", "render"]


def build_report(kernels: Sequence[Kernel], what_if: bool = True) -> Report:
    """Measures the kernels. Raises ToolError if ptxas is missing or refuses one."""
    from .measure import measure

    return measure(kernels, what_if)


def render(report: Report, format: str, *, colour: bool = False, width: int | None = None) -> str:
    """Formats a report as "text", "json" or "html". `colour` and `width` apply only to text."""
    match format:
        case "text":
            from .terminal import as_text

            return as_text(report, colour, width)
        case "json":
            from .records import as_json

            return as_json(report)
        case "html":
            from .page import as_html

            return as_html(report)
    raise OptionError(f"unknown report format '{format}'; choose text, json or html")
