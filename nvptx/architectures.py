"""The GPU architectures that we compile for, and their limits."""

from __future__ import annotations

import re

from ..core.tuples import NamedTuple

KIB = 1024

# The same on every architecture. Triples are in CUDA order.
WARP_SIZE = 32
MAX_THREADS_PER_GROUP = 1024
MAX_BLOCK = (1024, 1024, 64)
MAX_GRID = (2**31 - 1, 65535, 65535)
REGISTERS_PER_MULTIPROCESSOR = 65536
MAX_REGISTERS_PER_THREAD = 255
SHARED_WITHOUT_OPT_IN = 48 * KIB
PORTABLE_CLUSTER_SIZE = 8
MAX_CLUSTER_SIZE = 16
MAX_PRIVATE_BYTES = 512 * KIB
MAX_PARAMETER_BYTES = 32764
PARAMETER_BYTES_BEFORE_8_1 = 4096  # in earlier versions of PTX


class Architecture(NamedTuple):
    name: str
    number: int
    threads_per_multiprocessor: int
    groups_per_multiprocessor: int
    shared_per_multiprocessor: int

    @property
    def has_clusters(self) -> bool:
        return self.number >= 90

    @property
    def max_parameter_bytes(self) -> int:
        return MAX_PARAMETER_BYTES

    @property
    def reserved_shared_per_group(self) -> int:
        return KIB if self.number >= 80 else 0

    @property
    def max_shared_per_group(self) -> int:
        """After the opt-in."""
        return self.shared_per_multiprocessor - self.reserved_shared_per_group

    @property
    def shared_allocation_unit(self) -> int:
        return 128 if self.number >= 80 else 256


ARCHITECTURES = {
    f"sm_{number}": Architecture(f"sm_{number}", number, threads, groups, shared_kib * KIB)
    for number, threads, groups, shared_kib in (
        (75, 1024, 16, 64),
        (80, 2048, 32, 164),
        (86, 1536, 16, 100),
        (87, 1536, 16, 164),
        (88, 1536, 16, 100),
        (89, 1536, 24, 100),
        (90, 2048, 32, 228),
        (100, 2048, 32, 228),
        (103, 2048, 32, 228),
        (107, 1024, 16, 228),
        (110, 1536, 24, 228),
        (120, 1536, 24, 100),
        (121, 1536, 24, 100),
    )
}

# `a` unlocks the instructions of one architecture, `f` those of its family.
_OLDEST_WITH_SUFFIX = {"": 0, "a": 90, "f": 100}


def architecture(name: str) -> Architecture:
    """The architecture called `sm_90`, `sm_90a` and so on. Raises ValueError with the reason."""
    if match := re.fullmatch(r"(sm_([1-9][0-9]{1,2}))([af]?)", name):
        base, number, suffix = match[1], int(match[2]), match[3]
        if base in ARCHITECTURES and number >= _OLDEST_WITH_SUFFIX[suffix]:
            return ARCHITECTURES[base]._replace(name=name)
        if number < 75:
            raise ValueError(
                f"architecture '{name}' is too old: CUDA 13, whose ptxas and libdevice we use, "
                "starts at sm_75"
            )
    raise ValueError(f"unknown architecture '{name}'; choose one of {', '.join(ARCHITECTURES)}")
