"""Says what went wrong in a kernel on the CPU, in the user's lines and SYCL's order."""

from __future__ import annotations

import ctypes
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ...errors import LaunchError
from ...lowering.dimensions import AXES, CudaOrder, axis_of
from ...lowering.targets.cpu.state import WAIT_SHIFT, Fault, Item, Space, Wait, Worker
from .printf import Printer, Reader
from .regions import Region, Regions, Viewpoint

_MOST_RUNS_LISTED = 4
# The scope and what is waited for.
_MEETINGS = {
    Wait.SOME_LANES: ("non-uniform group", "sub-group operation"),
    Wait.SHUFFLE: ("sub-group", "sub-group operation"),
    Wait.BALLOT: ("sub-group", "sub-group operation"),
    Wait.SUB_GROUP: ("sub-group", "barrier"),
    Wait.GROUP: ("work-group", "barrier"),
    Wait.CLUSTER: ("cluster", "barrier"),
    Wait.ROOT: ("root group", "barrier"),
}


class LocalMemoryError(LaunchError):
    """An access that was meant for local memory, and missed it."""


class Explainer(NamedTuple):
    sites: Sequence[str]
    regions: Regions | None  # with checks
    printer: Printer | None
    block: CudaOrder
    dimensions: int
    notes_indices: bool

    def error(self, worker: Worker) -> LaunchError:
        error = LaunchError(self._fault(worker))
        if self.regions and worker.fault in (Fault.BAD_READ, Fault.BAD_WRITE):
            region, _ = _target(worker, self.regions)
            if region and region.space is Space.LOCAL:
                return LocalMemoryError(*error.args)
        if worker.fault == Fault.BAD_PRINTF and self.printer:
            error.__cause__ = self.printer.errors[_viewpoint(worker)]
        return error

    def _fault(self, worker: Worker) -> str:
        fault = Fault(worker.fault)
        if fault is Fault.SKIPPED_BARRIER:
            return self.skipped_barrier(items_at(worker.first, worker.second))
        if fault is Fault.ASSERTION:
            read = Reader(self.regions, _viewpoint(worker)).text
            place = f"{read(worker.second)}:{worker.third}: "
            return f"{place}assertion `{read(worker.first)}` failed in {self._who(worker)}"
        if fault is Fault.NOT_COOPERATIVE:
            return f"{self._place(worker.site)}a root-group barrier needs cooperative=True"
        return f"{self._place(worker.site)}{self._who(worker)} {self._deed(fault, worker)}"

    def skipped_barrier(self, items: Sequence[Item]) -> str:
        """`items` all had to meet, and are in linear order."""
        awaited = min(item.wait for item in items)
        kind = Wait(awaited >> WAIT_SHIFT)
        scope, meeting = _MEETINGS[kind]
        if kind is Wait.SOME_LANES:
            members = next(item.members for item in items if item.wait == awaited)
            items = [item for lane, item in enumerate(items) if members >> lane & 1]
        missing = defaultdict(list)
        for index, item in enumerate(items):
            if item.wait != awaited and (kind >= Wait.SUB_GROUP or not _has_returned(item.wait)):
                missing[item.wait].append(index)
        group = f"work-group {self._point(items[0].group_id)}"
        whole = {
            "non-uniform group": f"a non-uniform group of {group}",
            "sub-group": f"a sub-group of {group}",
            "work-group": group,
            "cluster": f"the cluster of {group}",
            "root group": "the root group",
        }[scope]
        whereabouts = [
            f"{self._runs(items, indices)} {self._state(wait)}" for wait, indices in missing.items()
        ]
        return (
            f"{self._place(awaited)}this {meeting} is skipped by {sum(map(len, missing.values()))} "
            f"of the {len(items)} work-items in {whole}: {'; '.join(whereabouts)}"
        )

    def _deed(self, fault: Fault, worker: Worker) -> str:
        first, second = worker.first, worker.second
        match fault:
            case Fault.TRAP:
                return "ran into a trap"
            case Fault.DIVISION_BY_ZERO:
                return "divided an integer by zero"
            case Fault.NO_SUCH_GROUP:
                return f"asked for the local memory of work-group {first} in a cluster of {second}"
            case Fault.NOT_LOCAL:
                return "mapped a pointer that is not into local memory to another work-group"
            case Fault.MATRIX_SHORT_SUB_GROUP:
                return f"used a joint_matrix in a sub-group of {first} work-items; it needs all 32"
            case Fault.MATRIX_MISALIGNED:
                return (
                    "loaded or stored a joint_matrix whose address or stride is not a multiple of "
                    f"{first} bytes"
                )
            case Fault.BAD_PRINTF if self.printer:
                return f"called printf, which failed: {self.printer.errors[_viewpoint(worker)]}"
        assert self.regions
        return _bad_access(worker, self.regions)

    def _state(self, wait: int) -> str:
        if _has_returned(wait):
            return "returned"
        scope, meeting = _MEETINGS[Wait(wait >> WAIT_SHIFT)]
        name = f"{scope} barrier" if meeting == "barrier" else meeting
        return f"went to the {name} at {self._site(wait) or 'another place'}"

    def _runs(self, items: Sequence[Item], indices: list[int]) -> str:
        """Neighbours within one work-group are given as a range."""
        runs = []
        for _, run in groupby(
            enumerate(indices), lambda pair: (pair[1] - pair[0], bytes(items[pair[1]].group_id))
        ):
            members = [items[index] for _, index in run]
            ends = dict.fromkeys([self._global_id(members[0]), self._global_id(members[-1])])
            runs.append(" to ".join(ends))
            if len(runs) > _MOST_RUNS_LISTED:
                runs[-1] = "..."
                break
        return f"work-item{'s' * (len(indices) > 1)} {', '.join(runs)}"

    def _who(self, worker: Worker) -> str:
        if self.notes_indices:
            return f"work-item {_shown(worker.culprit.index[: self.dimensions])}"
        return f"work-item {self._global_id(worker.culprit)}"

    def _global_id(self, item: Item) -> str:
        axes = zip(item.group_id, self.block, item.local_id, strict=True)
        return self._point([group * size + local for group, size, local in axes])

    def _point(self, cuda_order: Sequence[int]) -> str:
        axes = (axis_of(dimension, self.dimensions) for dimension in range(self.dimensions))
        return _shown([cuda_order[AXES.index(axis)] for axis in axes])

    def _site(self, site_or_wait: int) -> str:
        return self.sites[site_or_wait % (1 << WAIT_SHIFT)]

    def _place(self, site_or_wait: int) -> str:
        site = self._site(site_or_wait)
        return site and f"{site}: "


def items_at(address: int, count: int) -> list[Item]:
    return [Item.from_address(address + n * ctypes.sizeof(Item)) for n in range(count)]


def _viewpoint(worker: Worker) -> Viewpoint:
    return Viewpoint(worker.culprit.team_memory or 0, worker.culprit.private_memory or 0)


def _shown(point: Sequence[int]) -> str:
    return str(point[0] if len(point) == 1 else tuple(point))


def _target(worker: Worker, regions: Regions) -> tuple[Region | None, int]:
    """The region that a bad access was meant for, and its offset there."""
    number, offset, viewpoint = worker.first, worker.second, _viewpoint(worker)
    if number:
        return regions.of_origin(number), offset
    if found := regions.around(worker.root, viewpoint):
        return found[0], found[1] + offset
    return regions.around((worker.root + offset) % 2**64, viewpoint) or (None, 0)


def _bad_access(worker: Worker, regions: Regions) -> str:
    (region, offset), size = _target(worker, regions), worker.third % 2**64
    address, writes = (worker.root + worker.second) % 2**64, worker.fault == Fault.BAD_WRITE
    access = f"{'writes' if writes else 'reads'} {_bytes(size)}"
    if region is None:
        pointer = "a null" if address < 2**16 else "an invalid"
        text = f"{access} through {pointer} pointer (address {address:#x})"
        return text if pointer == "a null" else f"{text}, which lies in none of the launch's arrays"
    if offset < 0 or offset + size > region.size:
        return f"{access} at offset {offset} of {region.name}, which has {_bytes(region.size)}"
    if writes and region.is_read_only:
        return f"{access} at offset {offset} of {region.name}, which is read-only"
    return f"accessed address {address:#x}, which is not aligned to {worker.alignment} bytes"


def _has_returned(wait: int) -> bool:
    return wait >> WAIT_SHIFT == Wait.DONE


def _bytes(count: int) -> str:
    return f"{count} byte{'s' * (count != 1)}"
