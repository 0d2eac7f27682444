"""The memory that a checked launch may touch, as the kernel needs it and as a message names it."""

from __future__ import annotations

import ctypes
import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...lowering.targets.cpu.checks.origins import Kind, Origin, Origins
from ...lowering.targets.cpu.state import Extent, Launch, Space

_WORD = struct.Struct("=Q")
_BOUNDS = struct.Struct("=QQ")


class Given(NamedTuple):
    """At `offset` among the arguments lies a pointer to `size` bytes, or a local offset."""

    name: str
    offset: int
    size: int
    is_local: bool = False
    is_read_only: bool = False


class Region(NamedTuple):
    name: str  # as a message says it
    begin: int
    size: int
    space: Space
    is_read_only: bool = False

    @property
    def writable(self) -> int:
        return 0 if self.is_read_only else self.size


class Viewpoint(NamedTuple):
    """Where a work-item has its team's local memory, and its private memory."""

    team: int
    private: int


def own_regions(origins: Origins, constants_at: int) -> dict[int, Region]:
    """Those that are the same for every launch, by their origin's number."""
    addresses = (ctypes.c_uint64 * len(origins.constants)).from_address(constants_at)
    regions = {
        each.number: Region(name_of(each), address, each.size, Space.GLOBAL, True)
        for each, address in zip(origins.constants, addresses, strict=True)
    }
    for each in origins.all:
        if each.kind is Kind.LOCAL_BLOCK and each.place is not None:
            regions[each.number] = Region(name_of(each), each.place, each.size, Space.LOCAL)
        elif each.kind is Kind.VARIABLE and each.place is not None:
            regions[each.number] = _variable(each)
    return regions


def name_of(origin: Origin) -> str:
    """As a message says it. Empty for an argument, which only the launch can name."""
    match origin.kind:
        case Kind.CONSTANT:
            return "a string" if origin.name == "string" else f"the constant '{origin.name}'"
        case Kind.VARIABLE:
            is_named = origin.name not in ("", "temporary")
            return f"the private variable '{origin.name}'" if is_named else "a private object"
        case Kind.LOCAL_BLOCK:
            return "a group_local_memory block"
        case Kind.SCRATCH:
            return "the scratch memory"
    return ""


def _variable(origin: Origin) -> Region:
    return Region(name_of(origin), origin.place or 0, origin.size, Space.PRIVATE)


class Regions:
    """Of one launch."""

    def __init__(
        self,
        origins: Origins,
        own: dict[int, Region],
        given: Sequence[Given],
        arguments: memoryview,
        launch: Launch,
    ) -> None:
        """Writes the sizes of the arguments after `arguments`, and the table into `launch`."""
        self._origins, self._own, self._launch = origins, own, launch
        dynamic_part = origins.scratch.place or 0
        self._scratch = Region(
            name_of(origins.scratch), dynamic_part, launch.scratch_bytes, Space.LOCAL
        )
        self._given: dict[tuple[Kind, int | None], Region] = {}
        for name, offset, size, is_local, is_read_only in given:
            (value,) = _WORD.unpack_from(arguments, offset)
            if is_local:
                region = Region(f"'{name}'", dynamic_part + value, size, Space.LOCAL)
            else:
                region = Region(f"'{name}'", value, size, Space.GLOBAL, is_read_only)
            self._given[Kind.LOCAL_ACCESSOR if is_local else Kind.ARRAY, offset] = region
        for key, bounds_at in origins.bounds_at.items():
            bounds = (each.size, each.writable) if (each := self._given.get(key)) else (0, 0)
            _BOUNDS.pack_into(arguments, bounds_at, *bounds)
        if origins.are_searched:
            extents = [
                Extent(each.begin, each.size, each.writable, each.space) for each in self._all()
            ]
            self._table = (Extent * len(extents))(*extents)
            launch.regions, launch.region_count = ctypes.addressof(self._table), len(extents)

    def _all(self) -> Iterator[Region]:
        yield from self._given.values()
        if self._scratch.size:
            yield self._scratch
        yield from self._own.values()

    def of_origin(self, number: int) -> Region | None:
        """None for a pointer argument that was given no array."""
        origin = self._origins.all[number - 1]
        if origin.kind is Kind.VARIABLE:
            return _variable(origin)
        if origin.kind is Kind.SCRATCH:
            return self._scratch
        return self._own.get(number) or self._given.get((origin.kind, origin.place))

    def around(self, address: int, viewpoint: Viewpoint) -> tuple[Region, int] | None:
        """The region that holds an address, or else ends there, and the offset in it."""
        offsets = [(each, self._offset(address, each, viewpoint)) for each in self._all()]
        near = [(each, offset) for each, offset in offsets if 0 <= offset <= each.size]
        return max(near, key=lambda found: found[0].size - found[1], default=None)

    def room_at(self, address: int, viewpoint: Viewpoint) -> int:
        """How many bytes may be read from there on."""
        found = self.around(address, viewpoint)
        return found[0].size - found[1] if found else 0

    def _offset(self, address: int, region: Region, viewpoint: Viewpoint) -> int:
        if region.space is Space.PRIVATE:
            address -= viewpoint.private
        elif region.space is Space.LOCAL:
            address -= viewpoint.team
            if 0 <= address < self._launch.items_offset:
                address %= self._launch.local_stride
        return address - region.begin
