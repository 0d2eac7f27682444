"""Measures each kernel with its actual bounds: registers, spills, memory and occupancy."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import prod

from ..bounds.selectors import budget_of
from ..bounds_file import Budget
from ..compiling.labels import Label
from ..core.description import Sizes
from ..launching.range_groups import choose_group
from ..launching.request import Launch
from ..launching.resources import Resources
from ..launching.sizes import by_dimension
from ..lowering.annotations import tightest_maximum
from ..lowering.dimensions import flip
from ..nvptx.architectures import MAX_BLOCK, MAX_THREADS_PER_GROUP, WARP_SIZE, architecture
from ..nvptx.entries import Directives, spelled
from ..nvptx.occupancy import largest_group
from .inputs.subject import Subject
from .records import VERSION, Bound, KernelReport, Largest, LaunchCase, LocalMemory, Report
from .what_if import code_of, explore, residency

_DIRECTIVES = {
    "max_work_group_size": "maxntid",
    "max_linear_work_group_size": "maxntid",
    "reqd_work_group_size": "reqntid",
    "min_work_groups_per_cu": "minnctapersm",
    "max_work_groups_per_mp": "maxclusterrank",
    "max_registers": "maxnreg",
}
_LARGE_RANGE = 2**20
_MOST_PTXAS_AT_ONCE = 16


def measure(subjects: Sequence[Subject], with_what_if: bool) -> Report:
    # Threads are enough: the work is in ptxas's processes.
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_PTXAS_AT_ONCE))
    try:
        reports = list(pool.map(_as_compiled, subjects))
        if with_what_if:
            tables = explore(subjects, reports, pool)
            reports = [each._replace(what_if=t) for each, t in zip(reports, tables, strict=True)]
    finally:
        pool.shutdown(cancel_futures=True)  # after an error or Ctrl-C, start no more runs
    return Report(VERSION, tuple(reports))


def _as_compiled(subject: Subject) -> KernelReport:
    kernel, arch = subject.label, architecture(subject.arch)
    usage, directives, warnings, caveats = subject.measured()
    memory = LocalMemory(usage.static_shared, kernel.dynamic_bytes, kernel.sized_at_launch)
    resources = Resources(usage.static_shared, lambda: usage.registers)
    largest = _largest(subject, usage.registers, memory, resources)
    launches = []
    for size, origin in _local_sizes(kernel, resources).items():
        occupancy = residency(arch, usage.registers, prod(size), memory)
        if problem := _problem(subject, size, memory, resources):
            reasons = occupancy.limited_by if not occupancy.work_groups else ("launch",)
            occupancy = occupancy._replace(work_groups=0, percent=0.0, limited_by=reasons)
        launches.append(LaunchCase(size, origin, occupancy, problem))
    sizes: Sequence[int] = range(WARP_SIZE, largest.work_items + 1, WARP_SIZE)
    if largest.work_items and (kernel.bounds.reqd_work_group_size or not sizes):
        sizes = [largest.work_items]
    return KernelReport(
        name=kernel.name,
        symbol=kernel.symbol,
        file=kernel.file,
        line=kernel.line,
        kind=kernel.kind,
        dimensions=kernel.dimensions,
        arch=subject.arch,
        bounds=tuple(_bounds(kernel, directives)),
        code=code_of(usage),
        local_memory=memory,
        largest_work_group=largest,
        launches=tuple(launches),
        occupancy_by_size=tuple(residency(arch, usage.registers, n, memory) for n in sizes),
        what_if=(),
        ptxas_warnings=warnings,
        source=kernel.source,
        calls=tuple(sorted(set(_calls(kernel)))),
        budget=_budget(subject),
        caveats=caveats,
        identity=kernel.identity._replace(source="", file=""),
    )


def _calls(kernel: Label) -> Iterator[str]:
    for path, arguments, is_direct in kernel.identity.callees or ():
        if is_direct:
            yield path[-1] + f"<{', '.join(arguments)}>" * bool(arguments)


def _budget(subject: Subject) -> Budget:
    by_name, *others = (budget_of(identity, subject.options) for identity in subject.identities)
    given = {key: v for each in others for key, v in each._asdict().items() if v is not None}
    return by_name._replace(**given)


def _bounds(kernel: Label, directives: Directives) -> Iterator[Bound]:
    # Of two maximum sizes, only the tighter becomes `.maxntid`.
    is_flat = tightest_maximum(kernel.bounds) != kernel.bounds.max_work_group_size
    unused = "max_work_group_size" if is_flat else "max_linear_work_group_size"
    for name, value in kernel.bounds.items():
        key = _DIRECTIVES.get(name, "")
        directive = spelled(key, directives[key]) if key in directives and name != unused else None
        cuda_order = tuple(flip(value)) if isinstance(value, tuple) else None
        yield Bound(name, value, cuda_order, kernel.origins[name], directive)


def _largest(
    subject: Subject, registers: int, memory: LocalMemory, resources: Resources
) -> Largest:
    kernel, bounds, arch = subject.label, subject.label.bounds, architecture(subject.arch)
    if kernel.kind == "single_task":
        limits = {"single_task": 1}
    elif bounds.reqd_work_group_size:
        limits = {"reqd_work_group_size": prod(bounds.reqd_work_group_size)}
    else:
        limits = {"hardware": MAX_THREADS_PER_GROUP}
        if (most := largest_group(registers)) < MAX_THREADS_PER_GROUP:
            limits["registers"] = most
        if bounds.max_work_group_size:
            # A size in a dimension that the kernel lacks allows nothing.
            sides = by_dimension(flip(bounds.max_work_group_size), kernel.dimensions)
            hardware = by_dimension(MAX_BLOCK, kernel.dimensions)
            limits["max_work_group_size"] = prod(map(min, sides, hardware))
        if bounds.max_linear_work_group_size:
            limits["max_linear_work_group_size"] = bounds.max_linear_work_group_size
    if memory.known_bytes > arch.max_shared_per_group:
        return Largest(0, ("local_memory",))
    if _problem(subject, _required_size(kernel) or (1,) * kernel.dimensions, memory, resources):
        return Largest(0, ("launch",))
    least = min(limits.values())
    return Largest(least, tuple(name for name, limit in limits.items() if limit == least))


def _required_size(kernel: Label) -> Sizes | None:
    required = kernel.bounds.reqd_work_group_size
    return by_dimension(flip(required), kernel.dimensions) if required else None


def _local_sizes(kernel: Label, resources: Resources) -> dict[Sizes, str]:
    """Returns the local sizes at which to report occupancy, each with its origin."""
    bounds = kernel.bounds
    if kernel.kind == "single_task":
        return {(1,): "single_task"}
    sizes = {size: "launch" for size in kernel.local_sizes if size}
    if sizes and all(kernel.local_sizes):
        return sizes
    if required := _required_size(kernel):
        return sizes | {required: sizes.get(required, "reqd_work_group_size")}

    # The source does not say, so take the size that a `range` launch would get.
    origin, preferred = "default" if kernel.kind == "range" else "assumed", None
    if bounds.work_group_size_hint:
        origin = "work_group_size_hint"
    elif kernel.kind != "range" and (
        bounds.max_work_group_size or bounds.max_linear_work_group_size
    ):
        origin, preferred = "maximum", MAX_THREADS_PER_GROUP
    size = choose_group((_LARGE_RANGE,) * kernel.dimensions, bounds, resources, preferred, None)
    return sizes | {size: sizes.get(size, origin)}


def _problem(
    subject: Subject, size: Sizes, memory: LocalMemory, resources: Resources
) -> str | None:
    """Returns why a single work-group of this size cannot launch, or None."""
    launch = Launch(size, size, (1,) * len(size), None, True, memory.dynamic_bytes)
    return next(subject.problems(launch, resources), None)
