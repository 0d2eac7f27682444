"""The report as one HTML page, which loads nothing and runs no script."""

from __future__ import annotations

import html
from collections.abc import Iterable, Iterator
from importlib.resources import files

from ...nvptx.architectures import MAX_THREADS_PER_GROUP
from .. import comparison, wording
from ..records import KernelReport, Report, Trial, WhatIf
from . import plots

_HEAD = """\
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">\
"""
_LEGEND = (
    "A cell has registers, occupancy and bytes of spill stores; a bar marks the first that spills. "
    "A minimum that is left out changes nothing; a dash is more than a multiprocessor holds."
)
_SIZE_CAPTION = "Occupancy by size. The ring is the size above; shaded sizes cannot launch."
_REGISTER_CAPTION = (
    "Occupancy by registers. The ring is as compiled; dots are what-ifs, red ones spill."
)


class _Markup(str):
    """Text that is already HTML. All other text is escaped when it is put into an element."""


def _tag(name: str, *children: str, **attributes: str) -> _Markup:
    opening = "".join(
        f' {key.rstrip("_")}="{html.escape(value)}"' for key, value in attributes.items() if value
    )
    content = "".join(
        child if isinstance(child, _Markup) else html.escape(wording.printable(child))
        for child in children
    )
    return _Markup(f"<{name}{opening}>{content}</{name}>" + "\n" * (name in ("tr", "section")))


def as_html(report: Report) -> str:
    title = "Kernel report: " + ", ".join(dict.fromkeys(each.file for each in report.kernels))
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    body = [_tag("h1", "Kernel report")]
    if report.comparison is not None:
        body += _comparison(report)
    elif len(report.kernels) > 1:
        body.append(_overview(report))
    for number, kernel in enumerate(report.kernels, 1):
        body.append(_tag("section", *_kernel(kernel), id=f"kernel-{number}"))
    parts = [_HEAD, _tag("title", title), _tag("style", _Markup(style)), _tag("body", *body)]
    return "\n".join([*parts, "</html>\n"])


def _table(headers: Iterable[str], rows: Iterable[Iterable[_Markup]], style: str = "") -> _Markup:
    head = _tag("thead", _tag("tr", *(_tag("th", header) for header in headers)))
    body = _tag("tbody", *(_tag("tr", *row) for row in rows))
    return _tag("div", _tag("table", head, body, class_=style), class_="scrolls")


def _comparison(report: Report) -> Iterator[_Markup]:
    for kernel, headers, rows in comparison.sheets(report):
        cells = (
            [_tag("th", label), _tag("td", before), _tag("td", after, class_="bad" * is_worse),
             _tag("td", change, class_="bad" * is_worse)]
            for label, before, after, change, is_worse in rows
        )  # fmt: skip
        title = _tag("h2", kernel.name), _tag("p", wording.subtitle(kernel), class_="aside")
        yield _tag("section", *title, _table(headers, cells, "compared"))
    yield from (_tag("p", sentence) for sentence in comparison.unpaired(report))
    yield _tag("h1", "Each kernel in full")


def _overview(report: Report) -> _Markup:
    def row(number: int, kernel: KernelReport) -> Iterator[_Markup]:
        is_refused = any(launch.problem for launch in kernel.launches)
        lowest = min(launch.occupancy.percent for launch in kernel.launches)
        occupancy = "cannot launch" if is_refused else wording.percent(lowest)
        yield _tag("td", _tag("a", kernel.name, href=f"#kernel-{number}"), class_="name")
        yield _tag("td", kernel.arch)
        yield _tag("td", str(kernel.code.registers))
        yield _tag("td", str(kernel.code.spill_store_bytes), class_="bad" * kernel.code.spills)
        yield _tag("td", str(kernel.largest_work_group.work_items))
        yield _tag("td", occupancy, class_="bad" * is_refused)

    headers = (
        "Kernel",
        "For",
        "Registers",
        "Bytes of spill stores",
        "Largest work-group",
        "Occupancy",
    )
    return _table(headers, (row(*each) for each in enumerate(report.kernels, 1)), "figures")


def _kernel(kernel: KernelReport) -> Iterator[_Markup]:
    yield _tag("h2", kernel.name)
    yield _tag("p", wording.subtitle(kernel), class_="aside")
    if kernel.bounds:
        rows = ([_tag("td", cell) for cell in wording.bound_row(b)] for b in kernel.bounds)
        yield _table(wording.BOUND_COLUMNS, rows)
    facts = (
        element
        for label, text, is_bad in wording.facts(kernel)
        for element in (_tag("dt", label), _tag("dd", text, class_="bad" * is_bad))
    )
    yield _tag("dl", *facts)
    if kernel.kind != "single_task":
        yield _tag("div", *_figures(kernel), class_="plots")
    if kernel.what_if:
        yield _tag("h3", f"What if it had this maximum size and this {wording.MINIMUM}?")
        yield _what_if(kernel.what_if)
        yield _tag("p", _LEGEND, class_="aside")


def _figures(kernel: KernelReport) -> Iterator[_Markup]:
    def figure(svg: str, caption: str) -> _Markup:
        return _tag("figure", _Markup(svg), _tag("figcaption", caption, class_="aside"))

    if all(bound.name != "reqd_work_group_size" for bound in kernel.bounds):
        yield figure(plots.by_size(kernel), _SIZE_CAPTION)
    for size in sorted({launch.occupancy.work_items for launch in kernel.launches}):
        if 0 < size <= MAX_THREADS_PER_GROUP:
            yield figure(plots.by_registers(kernel, size), _REGISTER_CAPTION)


def _what_if(columns: tuple[WhatIf, ...]) -> _Markup:
    rows = [
        [_tag("th", label), *map(_cell, columns, row)]
        for label, row in wording.what_if_rows(columns)
    ]
    rows.append([_tag("th", "Spills at"), *(_tag("td", wording.spills_from(c)) for c in columns)])
    return _table(
        ["Minimum", *(f"Size {column.work_items}" for column in columns)], rows, "what-if"
    )


def _cell(column: WhatIf, trial: Trial | None) -> _Markup:
    if trial is None:
        return _tag("td", "\N{EN DASH}", class_="aside")
    code = trial.code
    figures = [str(code.registers), wording.percent(trial.occupancy.percent)]
    figures += [f"{code.spill_store_bytes} B"] * code.spills
    return _tag(
        "td",
        *(_tag("span", figure) for figure in figures),
        class_="spills" * code.spills + " first" * wording.starts_spilling(column, trial),
        title=f"limited by {wording.limits(trial.occupancy.limited_by)}",
    )
