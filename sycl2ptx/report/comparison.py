"""Sets the kernels of two reports side by side, as rows that the terminal and the page share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..nvptx.architectures import architecture
from . import wording
from .pairing import counterparts
from .records import KernelReport, Pair, Report
from .what_if import residency

_GUESSED = ("assumed", "default")  # origins of a local size


class Row(NamedTuple):
    label: str
    before: str
    after: str
    change: str = ""
    is_worse: bool = False


class Sheet(NamedTuple):
    """One pair of kernels."""

    kernel: KernelReport
    headers: tuple[str, str, str, str]
    rows: list[Row]


def compared(report: Report, others: Sequence[KernelReport], lists_rest: bool = True) -> Report:
    """`lists_rest` keeps those of `others` that are no kernel's counterpart."""
    found = counterparts(report.kernels, others)
    pairs = [Pair(n, others[found[n]] if n in found else None) for n in range(len(report.kernels))]
    paired = {(others[index].source, others[index].name) for index in found.values()}
    rest = [Pair(None, each) for each in others if (each.source, each.name) not in paired]
    return report._replace(comparison=(*pairs, *rest * lists_rest))


def sheets(report: Report) -> Iterator[Sheet]:
    for index, before in report.comparison or ():
        if index is not None and before is not None:
            after = report.kernels[index]
            sides = (before.source, after.source)
            sides = ("Before", "After") if before.source == after.source else sides
            yield Sheet(after, ("", *sides, "Change"), list(_rows(before, after)))


def unpaired(report: Report) -> Iterator[str]:
    """A sentence for each kernel that only one side has."""
    for index, before in report.comparison or ():
        if index is None and before is not None:
            yield f"Only in the compared input: {before.name} ({wording.subtitle(before)})"
        elif index is not None and before is None:
            kernel = report.kernels[index]
            yield f"Not in the compared input: {kernel.name} ({wording.subtitle(kernel)})"


def _rows(before: KernelReport, after: KernelReport) -> Iterator[Row]:
    if before.name != after.name:
        yield Row("Name", before.name, after.name)
    if before.arch != after.arch:
        yield Row("Architecture", before.arch, after.arch)
    yield Row("Bounds in PTX", _directives(before), _directives(after))
    old, new = before.code, after.code
    yield _row("Registers", old.registers, new.registers, 0)
    yield _row("Bytes of spill stores", old.spill_store_bytes, new.spill_store_bytes, 1)
    yield _row("Bytes of spill loads", old.spill_load_bytes, new.spill_load_bytes, 1)
    yield _row("Bytes of stack", old.stack_bytes, new.stack_bytes, 0)
    yield _local_memory(before, after)
    largest = (each.largest_work_group.work_items for each in (before, after))
    yield _row("Largest work-group", *largest, worse=-1)  # type: ignore[misc]
    launches = [*before.launches, *after.launches]
    known = [each for each in launches if each.origin not in _GUESSED] or launches
    for size in sorted({each.occupancy.work_items for each in known}):
        yield _occupancy(before, after, size)
    if before.caveats or after.caveats:
        yield Row("Note", *("; ".join(each.caveats) for each in (before, after)))  # type: ignore[arg-type]


def _row(label: str, before: int, after: int, worse: int) -> Row:
    """`worse` is the sign of a change for the worse, or 0."""
    change = f"{after - before:+}" * (after != before)
    return Row(label, str(before), str(after), change, (after - before) * worse > 0)


def _directives(kernel: KernelReport) -> str:
    return "; ".join(each.directive for each in kernel.bounds if each.directive) or "none"


def _local_memory(before: KernelReport, after: KernelReport) -> Row:
    old, new = before.local_memory, after.local_memory
    row = _row("Bytes of local memory", old.known_bytes, new.known_bytes, 0)
    return row._replace(
        before=row.before + " or more" * bool(old.unknown),
        after=row.after + " or more" * bool(new.unknown),
    )


def _occupancy(before: KernelReport, after: KernelReport, work_items: int) -> Row:
    def shown(kernel: KernelReport, share: float) -> str:
        at_most = "at most " * bool(kernel.local_memory.unknown)
        return at_most + wording.percent(share) if share else "cannot launch"

    old, new = _percent(before, work_items), _percent(after, work_items)
    points = int(new + 0.5) - int(old + 0.5)  # as the two are shown
    change = f"{points:+} points" * bool(points and old and new)
    return Row(
        f"Occupancy at {work_items}", shown(before, old), shown(after, new), change, new < old
    )


def _percent(kernel: KernelReport, work_items: int) -> float:
    """0 if it cannot launch with so many."""
    if own := [
        e.occupancy.percent for e in kernel.launches if e.occupancy.work_items == work_items
    ]:
        return min(own)
    largest = kernel.largest_work_group
    is_fixed = "reqd_work_group_size" in largest.limited_by
    if work_items > largest.work_items or (is_fixed and work_items != largest.work_items):
        return 0
    arch = architecture(kernel.arch)
    return residency(arch, kernel.code.registers, work_items, kernel.local_memory).percent
