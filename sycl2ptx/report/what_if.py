"""Builds the what-if table: a kernel assembled for several sizes, with every possible minimum.

ptxas turns a minimum into a budget of registers. There are only about ten budgets, so cells with
the same code and the same budget share one run of ptxas. Without a minimum, ptxas picks its own
budget from the size, so each size needs one more run.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from concurrent.futures import Executor, Future
from dataclasses import replace
from math import prod

from ..compiling import pipeline
from ..kernel import Kernel
from ..lowering.annotations import tightest_maximum
from ..nvptx.architectures import (
    MAX_REGISTERS_PER_THREAD,
    MAX_THREADS_PER_GROUP,
    Architecture,
    architecture,
)
from ..nvptx.occupancy import occupancy
from ..nvptx.ptxas import Usage
from .records import Code, KernelReport, LocalMemory, Residency, Trial, WhatIf

_USUAL_SIZES = (128, 256, 512, 1024)
_SIZE_DIRECTIVE = re.compile(r"^(\.(?:max|req)ntid .*)", re.MULTILINE)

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
    kernels: Sequence[Kernel], reports: Sequence[KernelReport], pool: Executor
) -> list[tuple[WhatIf, ...]]:
    """Returns one table for each kernel. It starts all runs of ptxas before it waits for any."""
    started = [
        _start(kernel, _sizes(kernel, report), pool)
        for kernel, report in zip(kernels, reports, strict=True)
    ]
    return [
        tuple(_column(report, size, runs) for size, runs in by_size.items())
        for report, by_size in zip(reports, started, strict=True)
    ]


def _bounded(kernel: Kernel, work_items: int) -> Kernel:
    """Returns the kernel with this maximum and no minimum. Its other bounds stay."""
    bounds = replace(kernel.bounds, min_work_groups_per_cu=None)
    if not bounds.reqd_work_group_size:
        bounds = replace(bounds, max_work_group_size=None, max_linear_work_group_size=work_items)
    return kernel.with_bounds(bounds)


def _sizes(kernel: Kernel, report: KernelReport) -> list[int]:
    if kernel.kind == "single_task":
        return []
    if required := kernel.bounds.reqd_work_group_size:
        sizes = {prod(required)}
    else:
        sizes = {*_USUAL_SIZES, *(prod(launch.local_size) for launch in report.launches)}
        if maximum := tightest_maximum(kernel.bounds):
            sizes.add(prod(maximum))
    return sorted(size for size in sizes if 0 < size <= MAX_THREADS_PER_GROUP)


def _start(kernel: Kernel, sizes: list[int], pool: Executor) -> dict[int, _Runs]:
    arch = architecture(kernel.arch)
    shared: dict[tuple[str, int], Future[Code]] = {}
    by_size = {}
    for size in sizes:
        # LLVM makes use of the size, which limits the ids. A minimum it only prints.
        ptx = _bounded(kernel, size).ptx
        before, directive, after = _SIZE_DIRECTIVE.split(ptx, maxsplit=1)
        runs: _Runs = {None: pool.submit(_assemble, kernel, ptx)}
        for minimum in range(1, occupancy(arch, 0, size, 0).blocks_per_sm + 1):
            key = before + after, _register_budget(arch, size, minimum)
            if key not in shared:
                with_minimum = f"{before}{directive}\n.minnctapersm {minimum}{after}"
                shared[key] = pool.submit(_assemble, kernel, with_minimum)
            runs[minimum] = shared[key]
        by_size[size] = runs
    return by_size


def _register_budget(arch: Architecture, work_items: int, minimum: int) -> int:
    return next(
        registers
        for registers in range(MAX_REGISTERS_PER_THREAD, 0, -1)
        if occupancy(arch, registers, work_items, 0).blocks_per_sm >= minimum
    )


def _assemble(kernel: Kernel, ptx: str) -> Code:
    return code_of(pipeline.assemble(ptx, kernel.arch, kernel.options).entries[kernel.symbol])


def _column(report: KernelReport, size: int, runs: _Runs) -> WhatIf:
    arch = architecture(report.arch)
    codes = {minimum: run.result() for minimum, run in runs.items()}
    trials = tuple(
        Trial(minimum, code, residency(arch, code.registers, size, report.local_memory))
        for minimum, code in codes.items()
    )
    spills_from = next((minimum or 0 for minimum, code in codes.items() if code.spills), None)
    return WhatIf(size, spills_from, trials)
