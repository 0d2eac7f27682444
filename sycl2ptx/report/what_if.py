"""Builds the what-if table: a kernel assembled for several sizes, with every possible minimum.

ptxas turns a minimum into a budget of registers. There are only about ten budgets, so cells with
the same code and the same budget share one run of ptxas. Without a minimum, ptxas picks its own
budget from the size, so each size needs one more run.
"""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Executor, Future
from math import prod

from ..lowering.annotations import tightest_maximum
from ..nvptx.architectures import (
    MAX_REGISTERS_PER_THREAD,
    MAX_THREADS_PER_GROUP,
    Architecture,
    architecture,
)
from ..nvptx.entries import Entry, with_directives
from ..nvptx.occupancy import occupancy
from ..nvptx.ptxas import Usage
from .inputs.subject import Assemblable, Subject
from .records import Code, KernelReport, LocalMemory, Residency, Trial, WhatIf

_USUAL_SIZES = (128, 256, 512, 1024)

_Runs = dict[int | None, Future[Code]]  # by minimum


def code_of(usage: Usage) -> Code:
    return Code(usage.registers, usage.spill_stores, usage.spill_loads, usage.stack)


def residency(
    arch: Architecture, registers: int, work_items: int, memory: LocalMemory
) -> Residency:
    if not work_items:
        return Residency(0, 0, 0.0, ("launch",))
    groups, fraction, limits = occupancy(arch, registers, work_items, memory.known_bytes)
    names = {"groups": "work_groups", "threads": "work_items", "shared_memory": "local_memory"}
    limited_by = tuple(names.get(limit, limit) for limit in limits)
    return Residency(work_items, groups, round(100 * fraction, 2), limited_by)


def explore(
    subjects: Sequence[Subject], reports: Sequence[KernelReport], pool: Executor
) -> list[tuple[WhatIf, ...]]:
    """Returns one table for each kernel. It starts all runs of ptxas before it waits for any."""
    started = [
        _start(each, _sizes(each, report), pool) if isinstance(each, Assemblable) else {}
        for each, report in zip(subjects, reports, strict=True)
    ]
    return [
        tuple(_column(report, size, runs) for size, runs in by_size.items())
        for report, by_size in zip(reports, started, strict=True)
    ]


def _sizes(subject: Subject, report: KernelReport) -> list[int]:
    kernel = subject.label
    if kernel.kind == "single_task":
        return []
    if required := kernel.bounds.reqd_work_group_size:
        sizes = {prod(required)}
    else:
        sizes = {*_USUAL_SIZES, *(prod(launch.local_size) for launch in report.launches)}
        if maximum := tightest_maximum(kernel.bounds):
            sizes.add(prod(maximum))
    return sorted(size for size in sizes if 0 < size <= MAX_THREADS_PER_GROUP)


def _start(subject: Assemblable, sizes: list[int], pool: Executor) -> dict[int, _Runs]:
    arch = architecture(subject.arch)
    shared: dict[tuple[str, int], Future[Code]] = {}
    by_size = {}
    for size in sizes:
        ptx, entry = subject.with_maximum(size)
        code = with_directives(ptx, entry, {})
        runs: _Runs = {None: pool.submit(_assemble, subject, ptx, entry, None)}
        for minimum in range(1, occupancy(arch, 0, size, 0).blocks_per_sm + 1):
            key = code, _register_budget(arch, size, minimum)
            if key not in shared:
                shared[key] = pool.submit(_assemble, subject, ptx, entry, minimum)
            runs[minimum] = shared[key]
        by_size[size] = runs
    return by_size


def _register_budget(arch: Architecture, work_items: int, minimum: int) -> int:
    return next(
        registers
        for registers in range(MAX_REGISTERS_PER_THREAD, 0, -1)
        if occupancy(arch, registers, work_items, 0).blocks_per_sm >= minimum
    )


def _assemble(subject: Assemblable, ptx: str, entry: Entry, minimum: int | None) -> Code:
    directives = {**entry.directives, **({"minnctapersm": (minimum,)} if minimum else {})}
    return code_of(subject.usage_in(with_directives(ptx, entry, directives)))


def _column(report: KernelReport, size: int, runs: _Runs) -> WhatIf:
    arch = architecture(report.arch)
    codes = {minimum: run.result() for minimum, run in runs.items()}
    trials = tuple(
        Trial(minimum, code, residency(arch, code.registers, size, report.local_memory))
        for minimum, code in codes.items()
    )
    spills_from = next((minimum or 0 for minimum, code in codes.items() if code.spills), None)
    return WhatIf(size, spills_from, trials)
