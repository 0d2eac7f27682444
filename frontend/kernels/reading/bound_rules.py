"""Holds a kernel's bounds against each other, its dimensions and the hardware."""

from __future__ import annotations

from math import prod
from typing import Any

from ....core.description import Bounds, DeviceLimits, Sizes, padded
from ....core.tuples import NamedTuple
from ...diagnostics import Reporter
from ...errors import SourceError
from ...source import Token

# The same on every architecture that we compile for.
_SUB_GROUP_SIZE = 32
_MAX_WORK_GROUP_SIZE = 1024
_MAX_SLOWEST_SIZE = 64
_MAX_CLUSTER_SIZE = 16

_REQUIRED = "reqd_work_group_size"
_MAXIMUM = "max_work_group_size"
_LINEAR = "max_linear_work_group_size"
_HINT = "work_group_size_hint"
_MIN_GROUPS = "min_work_groups_per_cu"
_CLUSTER = "max_work_groups_per_mp"
_SUB_GROUP = "reqd_sub_group_size"
_PER_DIMENSION = (_REQUIRED, _MAXIMUM, _HINT)


class Written(NamedTuple):
    """One valid attribute or property."""

    bound: str  # the field of `Bounds` that it sets
    token: Token
    spelling: str
    values: tuple[int, ...]
    is_property: bool = False

    @property
    def sizes(self) -> Sizes:
        return padded(self.values)

    def __str__(self) -> str:
        opening, closing = "<>" if self.is_property else "()"
        return f"{self.spelling}{opening}{', '.join(map(str, self.values))}{closing}"


def bounds_in_force(
    written: dict[str, Written],
    dimensions: int,
    limits: DeviceLimits,
    reporter: Reporter,
    is_complete: bool,
) -> Bounds:
    """`is_complete` is false if some bound was refused: its absence is then no further fault."""
    _check_required_size_fits(written, reporter)
    for bound in _PER_DIMENSION:
        if bound in written:
            _check_dimensions(written[bound], max(dimensions, 1), reporter)
    kept = {bound: each for bound, each in written.items() if each.values != (0,)}
    group_sizes = [prod(kept[b].values) for b in (_REQUIRED, _MAXIMUM, _LINEAR) if b in kept]
    if _MIN_GROUPS in kept and not group_sizes:
        minimum = kept.pop(_MIN_GROUPS)
        if is_complete:
            message = f"'{minimum.spelling}' is ignored without a maximum or required size"
            reporter.warn("ignored-attributes", minimum.token, message + " of the work-group")
    if _CLUSTER in kept and not limits.has_clusters:
        cluster = kept.pop(_CLUSTER)
        message = f"'{cluster.spelling}' is ignored: {limits.name} has no clusters; use sm_90 or up"
        reporter.warn("ignored-attributes", cluster.token, message)
    for each in kept.values():
        for excess in _beyond_hardware(each, min(group_sizes, default=1), limits):
            reporter.warn("hardware-limits", each.token, f"'{each}' {excess}")
    if (sub_group := kept.get(_SUB_GROUP)) and sub_group.values != (_SUB_GROUP_SIZE,):
        message = (
            f"'{sub_group}' cannot be met: sub-groups on NVIDIA GPUs have only the size"
            f" {_SUB_GROUP_SIZE}, so this kernel cannot be launched"
        )
        reporter.warn("sub-group-size", sub_group.token, message)
    if is_complete:
        _check_portability(written, kept, reporter)
    fields: dict[str, Any] = {
        bound: each.values if bound in _PER_DIMENSION else each.values[0]
        for bound, each in kept.items()
    }
    return Bounds(**fields)


def _check_required_size_fits(written: dict[str, Written], reporter: Reporter) -> None:
    if (required := written.get(_REQUIRED)) is None:
        return

    def refuse(maximum: Written, reason: str) -> None:
        message = f"'{required}' conflicts with '{maximum}': {reason}"
        notes = [(maximum.token, "the maximum is here")]
        reporter.error(SourceError(required.token, message, notes))

    if maximum := written.get(_MAXIMUM):
        excess = [(r, m) for r, m in zip(required.sizes, maximum.sizes, strict=True) if r > m]
        are_properties = required.is_property and maximum.is_property
        if are_properties and len(required.values) != len(maximum.values):
            refuse(maximum, "they differ in their number of dimensions")
        elif excess:
            size, limit = excess[-1]
            refuse(maximum, f"{size} is above {limit} (sizes are compared from the right)")
    if (linear := written.get(_LINEAR)) and prod(required.values) > linear.values[0]:
        refuse(linear, f"it has {prod(required.values):,} work-items")


def _check_dimensions(written: Written, dimensions: int, reporter: Reporter) -> None:
    def fits(sizes: Sizes) -> bool:
        return all(size == 1 for size in sizes[:-dimensions])

    if fits(written.values):
        return
    message = (
        f"'{written}' has a size above 1 in a dimension that this {dimensions}-dimensional kernel"
        " does not have; in SYCL the last size is CUDA's x"
    )
    if fits(reversed_sizes := written.values[::-1]):
        message += f"; did you mean '{written._replace(values=reversed_sizes)}'?"
    reporter.warn("dimension-order", written.token, message)


def _beyond_hardware(written: Written, group_size: int, limits: DeviceLimits) -> list[str]:
    """What the bound asks for and the hardware cannot give, each as the rest of a sentence."""
    found = []
    number = prod(written.values)
    if written.bound in (_REQUIRED, _MAXIMUM, _LINEAR):
        if number > _MAX_WORK_GROUP_SIZE:
            found.append(
                f"is {number:,} work-items, but a work-group holds at most {_MAX_WORK_GROUP_SIZE:,}"
            )
        if (slowest := written.sizes[0]) > _MAX_SLOWEST_SIZE:
            found.append(
                f"has {slowest:,} in SYCL dimension 0, which is CUDA's z and holds at most"
                f" {_MAX_SLOWEST_SIZE}"
            )
    elif written.bound == _MIN_GROUPS:
        # A work-group occupies whole sub-groups.
        occupied = -(-group_size // _SUB_GROUP_SIZE) * _SUB_GROUP_SIZE
        holds = f"but a multiprocessor of {limits.name} holds at most"
        if number > limits.groups_per_multiprocessor:
            found.append(
                f"asks for {number:,} work-groups, {holds} {limits.groups_per_multiprocessor}"
            )
        elif number * occupied > limits.threads_per_multiprocessor:
            found.append(
                f"asks for {number} x {occupied:,} = {number * occupied:,} resident threads,"
                f" {holds} {limits.threads_per_multiprocessor:,}"
            )
    elif written.bound == _CLUSTER and number > _MAX_CLUSTER_SIZE:
        found.append(f"is {number:,} work-groups, but a cluster holds at most {_MAX_CLUSTER_SIZE}")
    return found


def _check_portability(
    written: dict[str, Written], kept: dict[str, Written], reporter: Reporter
) -> None:
    """DPC++ keeps a count only if what it builds on was written before it."""
    chain = (_MAXIMUM, _MIN_GROUPS, _CLUSTER)
    honoured = {bound: each for bound, each in written.items() if not each.is_property}
    for position, bound in enumerate(chain):
        if (count := kept.get(bound)) is None:
            continue
        missing = [
            f"'intel::{needed}'"
            for needed in chain[:position]
            if needed not in honoured or honoured[needed].token.order > count.token.order
        ]
        if missing:
            message = f"DPC++ drops '{count.spelling}' unless it follows {' and '.join(missing)}"
            reporter.warn("portability", count.token, message)
            del honoured[bound]
