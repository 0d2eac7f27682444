"""The records of a report. Their fields are the JSON's keys: a rename needs a new VERSION."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import NamedTuple

from ..bounds_file import Budget
from ..core.description import Identity, Sizes

VERSION = 1


class Bound(NamedTuple):
    name: str
    value: int | Sizes  # in SYCL order
    cuda_order: Sizes | None  # x, y and z of a size
    origin: str
    directive: str | None  # as in the PTX; None if the bound gives none


class Code(NamedTuple):
    """The registers, spills and stack that ptxas gives each work-item."""

    registers: int
    spill_store_bytes: int
    spill_load_bytes: int
    stack_bytes: int

    @property
    def spills(self) -> bool:
        return bool(self.spill_store_bytes or self.spill_load_bytes)


class LocalMemory(NamedTuple):
    """The local memory of one work-group."""

    static_bytes: int
    dynamic_bytes: int  # scratch memory and local accessors, as far as the source fixes them
    unknown: tuple[str, ...]  # those whose size only a launch tells

    @property
    def known_bytes(self) -> int:
        return self.static_bytes + self.dynamic_bytes


class Residency(NamedTuple):
    """How well work-groups of one size fill a multiprocessor."""

    work_items: int
    work_groups: int
    percent: float
    limited_by: tuple[str, ...]


class Largest(NamedTuple):
    work_items: int
    limited_by: tuple[str, ...]


class LaunchCase(NamedTuple):
    local_size: Sizes
    origin: str
    occupancy: Residency
    problem: str | None  # why the launch would be refused


class Trial(NamedTuple):
    min_work_groups_per_cu: int | None
    code: Code
    occupancy: Residency


class WhatIf(NamedTuple):
    """The kernel bounded to one work-group size: with no minimum, then with 1, 2 and so on."""

    work_items: int
    spills_from: int | None  # the least minimum that spills; 0 if it spills without one
    trials: tuple[Trial, ...]


class KernelReport(NamedTuple):
    name: str
    symbol: str
    file: str
    line: int
    kind: str
    dimensions: int
    arch: str
    bounds: tuple[Bound, ...]
    code: Code
    local_memory: LocalMemory
    largest_work_group: Largest
    launches: tuple[LaunchCase, ...]
    occupancy_by_size: tuple[Residency, ...]
    what_if: tuple[WhatIf, ...]
    ptxas_warnings: tuple[str, ...]
    # The first reports lack these.
    source: str = ""  # the file that was given to the compiler
    calls: tuple[str, ...] = ()  # the user's functions that its own text calls
    budget: Budget = Budget()
    caveats: tuple[str, ...] = ()  # where the figures cannot be exact
    identity: Identity | None = None  # to find its CUDA original by; not in the JSON


class Pair(NamedTuple):
    """A kernel and its counterpart in a compared input. Either may be missing."""

    kernel: int | None  # an index into the report's kernels
    other: KernelReport | None


class Report(NamedTuple):
    version: int
    kernels: tuple[KernelReport, ...]
    comparison: tuple[Pair, ...] | None = None


def joined(reports: Iterable[Report]) -> Report:
    return Report(VERSION, tuple(kernel for each in reports for kernel in each.kernels))


def as_json(report: Report) -> str:
    return json.dumps(_plain(report), indent=2) + "\n"


def _plain(value: object) -> object:
    if not isinstance(value, tuple):
        return value
    if fields := getattr(value, "_fields", None):
        return {name: _plain(getattr(value, name)) for name in fields if name != "identity"}
    return [_plain(each) for each in value]
