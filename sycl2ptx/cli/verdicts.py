"""The gate: judges the kernels of all modules by `--fail-on`, their budgets and `--baseline`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..core.diagnostics import Diagnostic
from ..report import failures
from .arguments import Request

if TYPE_CHECKING:
    from ..report.records import Report
    from .products import Product


def read_baseline(request: Request) -> Report | None:
    """Raises `CompileError`."""
    if request.baseline is None:
        return None
    from ..report.stored import read_report

    return read_report(request.baseline)


def judge(
    products: Sequence[Product], request: Request, baseline: Report | None
) -> list[Diagnostic]:
    if not (reports := [each.report for each in products if each.report]):
        return []
    from ..report.baseline import regressions
    from ..report.records import joined

    report = joined(reports)
    verdicts = failures(report, request.fail_on)
    return verdicts + (regressions(report, baseline, request.options) if baseline else [])
