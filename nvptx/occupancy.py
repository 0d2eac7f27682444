"""How many work-groups one multiprocessor holds at once, with the hardware's rounding."""

from __future__ import annotations

from ..core.alignment import round_up
from ..core.tuples import NamedTuple
from .architectures import (
    MAX_REGISTERS_PER_THREAD,
    MAX_THREADS_PER_GROUP,
    REGISTERS_PER_MULTIPROCESSOR,
    WARP_SIZE,
    Architecture,
)

# A multiprocessor has four register files. A warp lives in one, and takes whole units of it.
_REGISTER_FILES = 4
_REGISTER_UNIT = 256


class Occupancy(NamedTuple):
    blocks_per_sm: int
    fraction: float  # of the warps that a multiprocessor can hold
    limited_by: tuple[str, ...]  # of "groups", "threads", "registers" and "shared_memory"


def occupancy(arch: Architecture, registers: int, threads: int, shared_memory: int) -> Occupancy:
    """`registers` is per thread; `shared_memory` is a group's static and dynamic bytes together."""
    warps = round_up(threads, WARP_SIZE) // WARP_SIZE
    resident_warps = arch.threads_per_multiprocessor // WARP_SIZE
    limits = {
        "groups": arch.groups_per_multiprocessor,
        "threads": resident_warps // warps if threads <= MAX_THREADS_PER_GROUP else 0,
    }
    if registers:
        limits["registers"] = _warps_that_fit(registers) // warps
    if allocated := shared_memory + arch.reserved_shared_per_group:
        allocated = round_up(allocated, arch.shared_allocation_unit)
        limits["shared_memory"] = arch.shared_per_multiprocessor // allocated
    groups = min(limits.values())
    limited_by = tuple(name for name, limit in limits.items() if limit == groups)
    return Occupancy(groups, groups * warps / resident_warps, limited_by)


def largest_group(registers: int) -> int:
    """The most threads in a group of a kernel that uses so many registers."""
    return min(MAX_THREADS_PER_GROUP, _warps_that_fit(max(registers, 1)) * WARP_SIZE)


def registers_allocated(registers: int, threads: int) -> int:
    """What a group must find free in order to start."""
    warps = round_up(threads, WARP_SIZE * _REGISTER_FILES) // WARP_SIZE
    return warps * round_up(registers * WARP_SIZE, _REGISTER_UNIT)


def _warps_that_fit(registers: int) -> int:
    if registers > MAX_REGISTERS_PER_THREAD:
        return 0
    per_warp = round_up(registers * WARP_SIZE, _REGISTER_UNIT)
    return _REGISTER_FILES * (REGISTERS_PER_MULTIPROCESSOR // _REGISTER_FILES // per_warp)
