"""The report as text, and as a picture of that text.

Every cell is a `Text`, so that no name is read as rich's markup.
"""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from .. import comparison, wording
from ..records import KernelReport, Report, Trial, WhatIf

_DEFAULT_WIDTH, _LEAST_WIDTH = 100, 40
_INDENT = 2
_LABEL_WIDTH, _CELL_WIDTH = 9, 17  # of the what-if table's columns
_BAD = "red"
_LEGEND = (
    "A cell has registers, occupancy and bytes of spill stores; > marks the first that spills. "
    "A minimum that is left out changes nothing; - is more than a multiprocessor holds."
)
# In place of rich's template, which fetches a font.
_SVG = """\
<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>
.{unique_id}-matrix {{ font: {char_height}px Menlo, Consolas, "DejaVu Sans Mono", monospace; }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">
{backgrounds}
<g class="{unique_id}-matrix">{matrix}</g>
</g>
</svg>
"""


def as_text(report: Report, colour: bool, width: int | None) -> str:
    output = io.StringIO()
    _print(report, _console(output, colour, width))
    return "\n".join(line.rstrip() for line in output.getvalue().splitlines()).rstrip() + "\n"


def as_svg(report: Report) -> str:
    console = _console(io.StringIO(), False, None)
    console.record = True
    console.print(Text.from_ansi(as_text(report, True, None).rstrip()), overflow="fold")
    return console.export_svg(title="", code_format=_SVG, unique_id="report")


def _console(output: io.StringIO, colour: bool, width: int | None) -> Console:
    # The caller has decided on colour, so the environment must not.
    return Console(
        file=output,
        width=max(width or _DEFAULT_WIDTH, _LEAST_WIDTH),
        height=1,
        color_system="standard" if colour else None,
        force_terminal=colour,
        force_jupyter=False,
        no_color=False,
        legacy_windows=False,
    )


def _print(report: Report, console: Console) -> None:
    def show(kernel: KernelReport, sections: Iterable[RenderableType]) -> None:
        title = _text(kernel.name, "bold")
        console.print(Text.assemble(title, "  ", _text(wording.subtitle(kernel))), soft_wrap=True)
        console.print()
        for section in sections:
            console.print(Padding(section, (0, 0, 1, _INDENT), expand=False))

    if report.comparison is not None:
        for sheet in comparison.sheets(report):
            show(sheet.kernel, [_side_by_side(sheet)])
        for sentence in comparison.unpaired(report):
            console.print(_text(sentence), soft_wrap=True)
        return
    for kernel in report.kernels:
        show(kernel, _sections(kernel, console.width - _INDENT))
    if any(kernel.what_if for kernel in report.kernels):
        console.print(Text(_LEGEND, "dim"))


def _side_by_side(sheet: comparison.Sheet) -> Table:
    table = _table(*map(wording.printable, sheet.headers))
    for label, before, after, change, is_worse in sheet.rows:
        style = _BAD * is_worse
        # A directive is never broken in the middle.
        old, new = (Text("\n").join(map(_text, cell.split("; "))) for cell in (before, after))
        new.stylize(style)
        table.add_row(Text(label), old, new, Text(change, style))
    return table


def _text(text: str, style: str = "") -> Text:
    return Text(wording.printable(text), style)


def _table(*headers: str) -> Table:
    columns = [Column(Text(header), overflow="fold") for header in headers]
    rule = box.Box("    \n    \n -- \n    \n    \n -- \n    \n    \n", ascii=True)
    return Table(*columns, box=rule, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))


def _sections(kernel: KernelReport, width: int) -> Iterator[RenderableType]:
    if kernel.bounds:
        bounds = _table(*wording.BOUND_COLUMNS)
        for bound in kernel.bounds:
            bounds.add_row(*map(_text, wording.bound_row(bound)))
        yield bounds

    facts = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for label, text, is_bad in wording.facts(kernel):
        facts.add_row(Text(label), _text(text, _BAD * is_bad))
    yield facts

    if kernel.what_if:
        yield Text(f"What if it had this maximum size and this {wording.MINIMUM}?")
        # rich would squeeze the cells; a second table keeps them whole.
        at_once = max((width - _LABEL_WIDTH) // _CELL_WIDTH, 1)
        for start in range(0, len(kernel.what_if), at_once):
            yield _what_if(kernel.what_if[start : start + at_once])


def _what_if(columns: Sequence[WhatIf]) -> Table:
    table = _table("Minimum", *(f"size {column.work_items}\nregs occ. spill" for column in columns))
    for label, row in wording.what_if_rows(columns):
        table.add_row(Text(label), *map(_cell, columns, row))
    table.add_section()
    table.add_row(Text("Spills at"), *(Text(wording.spills_from(c)) for c in columns))
    return table


def _cell(column: WhatIf, trial: Trial | None) -> Text:
    if trial is None:
        return Text("   -", "dim")
    figures = f"{trial.code.registers:3} {wording.percent(trial.occupancy.percent):>4}"
    if not trial.code.spills:
        return Text(f" {figures}")
    mark, style = (">", f"bold {_BAD}") if wording.starts_spilling(column, trial) else (" ", _BAD)
    return Text(f"{mark}{figures} {trial.code.spill_store_bytes:5}", style)
