"""The kinds of output that may cover several modules: JSON, a report and a patch."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from dataclasses import replace

from ..core.diagnostics import Diagnostic
from ..kernel import Kernel
from ..report import render
from .arguments import Request
from .files import STANDARD_STREAM
from .outputs import wants_colour
from .products import Product, encoded


def document(products: Sequence[Product], request: Request) -> tuple[bytes, list[Diagnostic]]:
    """The document, and the warnings of making it."""
    if request.kind == "patch":
        return _patch(products, request)
    text = _json(products) if request.kind == "json" else _report(products, request)
    return encoded(text), []


def _json(products: Sequence[Product]) -> str:
    import json

    def fields(record: object, names: str) -> dict[str, object]:
        return {name: getattr(record, name) for name in names.split()}

    kernels = [
        {
            **fields(kernel, "name symbol file line kind dimensions"),
            "parameters": [fields(each, "name type") for each in kernel.parameters],
            "bounds": dict(kernel.bounds),
            "origins": dict(kernel.origins),
        }
        for product in products
        for kernel in product.kernels
    ]
    diagnostics = [
        fields(each, "severity file line column message flag")
        for product in products
        for each in product.diagnostics
    ]
    return json.dumps({"kernels": kernels, "diagnostics": diagnostics}, indent=2) + "\n"


def _report(products: Sequence[Product], request: Request) -> str:
    from ..report.records import joined

    report = joined(each.report for each in products if each.report)
    if request.compared:
        from ..report.comparison import compared
        from ..report.files import kernels_to_compare

        options = request.settings[0].options
        others = kernels_to_compare(request.compared, report, options)
        report = compared(report, others, lists_rest=not options.kernels)
    stream = sys.stdout if request.output == STANDARD_STREAM else None
    columns = os.get_terminal_size(stream.fileno()).columns if stream and stream.isatty() else 0
    colour = wants_colour(request.colour, stream)
    return render(report, request.report_format, colour=colour, width=columns or None)


def _patch(products: Sequence[Product], request: Request) -> tuple[bytes, list[Diagnostic]]:
    from ..report.patch import make_patch

    kernels = [k for each in products for k in each.kernels if isinstance(k, Kernel)]
    text, warnings = make_patch(kernels)
    if request.options.is_quiet:
        warnings = []
    elif request.options.warnings_are_errors:
        warnings = [
            replace(w, severity="error") if w.severity == "warning" else w for w in warnings
        ]
    return encoded(text), warnings
