"""The report's phrases and rows, which the terminal, the page and the gate share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import prod

from ..bounds_file import Budget
from .records import Bound, Code, KernelReport, Largest, LaunchCase, LocalMemory, Trial, WhatIf

BOUND_COLUMNS = ("Bound", "SYCL order", "PTX (CUDA order)", "From")
MINIMUM = "min_work_groups_per_cu"

_LIMITS = {
    "hardware": "the hardware",
    "launch": "a launch rule",
    "local_memory": "local memory",
    "single_task": "being a single_task",
    "work_groups": "work-group slots",
    "work_items": "work-item slots",
}
_SIZE_ORIGINS = {
    "launch": "as launched",
    "reqd_work_group_size": "required",
    "work_group_size_hint": "hinted",
    "maximum": "the maximum",
    "default": "a range kernel's default",
    "assumed": "assumed",
    "single_task": "a single_task",
}


def printable(text: str) -> str:
    """Escapes control characters and undecodable bytes, which names from the source may hold."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def subtitle(kernel: KernelReport) -> str:
    kind = kernel.kind + f"<{kernel.dimensions}>" * kernel.kind.endswith("range")
    return f"{kernel.file}{f':{kernel.line}' * bool(kernel.line)}, {kind}, {kernel.arch}"


def limits(names: Iterable[str]) -> str:
    return " and ".join(_LIMITS.get(name, name) for name in names)


def spills(code: Code) -> str:
    return f"{code.spill_store_bytes} bytes stored, {code.spill_load_bytes} loaded"


def largest(group: Largest) -> str:
    return f"{count(group.work_items, 'work-item')}, limited by {limits(group.limited_by)}"


def size(launch: LaunchCase) -> str:
    sides = launch.local_size
    items = f"{_sizes(sides)} work-items" if len(sides) > 1 else count(prod(sides), "work-item")
    return f"{items} ({_SIZE_ORIGINS.get(launch.origin, launch.origin)})"


def occupancy(launch: LaunchCase) -> str:
    _, _, share, limited_by = launch.occupancy
    return f"has an occupancy of {share:g}% at {size(launch)}, limited by {limits(limited_by)}"


def percent(value: float) -> str:
    return f"{int(value + 0.5)}%"


def bound_row(bound: Bound) -> tuple[str, str, str, str]:
    value = _sizes(bound.value) if isinstance(bound.value, tuple) else str(bound.value)
    no_directive = f"none; {_sizes(bound.cuda_order)}" if bound.cuda_order else "none"
    return bound.name, value, bound.directive or no_directive, bound.origin


def facts(kernel: KernelReport) -> Iterator[tuple[str, str, bool]]:
    """Yields the report's rows: a label, its text, and whether to highlight it as a problem."""
    code, group = kernel.code, kernel.largest_work_group
    if not kernel.bounds:
        yield "Bounds", "none", False
    yield "Registers", f"{code.registers} for each work-item", False
    yield "Spills", spills(code) if code.spills else "none", code.spills
    yield "Stack", f"{code.stack_bytes} bytes" if code.stack_bytes else "none", False
    yield "Local memory", _local_memory(kernel.local_memory), False
    yield "Largest work-group", largest(group), group.limited_by == ("registers",)
    at_most = "at most " * bool(kernel.local_memory.unknown)
    for launch in kernel.launches:
        if launch.problem:
            yield "Cannot launch", f"at {size(launch)}: {launch.problem}", True
        else:
            _, groups, share, limited_by = launch.occupancy
            resident = f"{count(groups, 'work-group')} resident, limited by {limits(limited_by)}"
            yield "Occupancy", f"{at_most}{percent(share)} at {size(launch)}: {resident}", False
    if budget := _budget(kernel.budget):
        yield "Budget", budget, False
    for warning in kernel.ptxas_warnings:
        yield "ptxas warns", warning, True
    for caveat in kernel.caveats:
        yield "Note", caveat, False


def what_if_rows(columns: Sequence[WhatIf]) -> Iterator[tuple[str, list[Trial | None]]]:
    """Yields a row for each minimum that changes a cell. None is a cell that cannot be resident."""
    for index in range(max(len(column.trials) for column in columns)):
        row = [column.trials[index] if index < len(column.trials) else None for column in columns]
        if not index or any(
            trial and trial.code != column.trials[index - 1].code
            for column, trial in zip(columns, row, strict=True)
        ):
            yield str(index or "none"), row


def starts_spilling(column: WhatIf, trial: Trial) -> bool:
    return column.spills_from == (trial.min_work_groups_per_cu or 0)


def spills_from(column: WhatIf) -> str:
    return "never" if column.spills_from is None else str(column.spills_from or "the start")


def _sizes(sizes: Sequence[int]) -> str:
    return f"({', '.join(map(str, sizes))})"


def _budget(budget: Budget) -> str:
    phrases = ("at most {} spilled bytes", "at most {} registers", "at least {:g}% occupancy")
    given = zip(phrases, budget, strict=True)
    return ", ".join(phrase.format(limit) for phrase, limit in given if limit is not None)


def _local_memory(memory: LocalMemory) -> str:
    parts = [f"{memory.static_bytes} bytes static"] * bool(memory.static_bytes)
    parts += [f"{memory.dynamic_bytes} bytes dynamic"] * bool(memory.dynamic_bytes)
    parts += [f"{', '.join(memory.unknown)} (sized at launch)"] * bool(memory.unknown)
    return " + ".join(parts) or "none"
