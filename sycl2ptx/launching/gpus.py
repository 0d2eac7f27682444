"""Describes a real or a typical GPU by the limits that the launch check needs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..core.tuples import NamedTuple
from ..errors import OptionError
from ..nvptx.architectures import ARCHITECTURES, Architecture
from ..options import named_architecture

# Those of a well-known card (an H100 for sm_90). Only cooperative launches depend on the number.
_TYPICAL_MULTIPROCESSORS = {
    75: 40,
    80: 108,
    86: 82,
    89: 128,
    90: 132,
    100: 148,
    103: 148,
    120: 170,
    121: 48,
}
_EMBEDDED_MULTIPROCESSORS = 16

# The driver's device attributes that we read, named as in `cuda.h`.
ATTRIBUTES = (
    "compute_capability_major",
    "compute_capability_minor",
    "multiprocessor_count",
    "max_threads_per_multiprocessor",
    "max_blocks_per_multiprocessor",
    "max_shared_memory_per_multiprocessor",
    "cooperative_launch",
    "cluster_launch",
)


class Gpu(NamedTuple):
    name: str
    arch: Architecture
    multiprocessors: int
    has_clusters: bool
    has_cooperative_launch: bool = True


def typical_gpu(arch_name: str) -> Gpu:
    arch = named_architecture(arch_name)
    multiprocessors = _TYPICAL_MULTIPROCESSORS.get(arch.number, _EMBEDDED_MULTIPROCESSORS)
    return Gpu(arch.name, arch, multiprocessors, arch.has_clusters)


def described_gpu(attributes: Mapping[str, Any]) -> Gpu:
    """Builds a GPU from the driver's `ATTRIBUTES`. Only the compute capability is required."""
    if missing := [name for name in ATTRIBUTES[:2] if name not in attributes]:
        raise OptionError(f"the description of the device lacks {' and '.join(missing)}")
    number = 10 * attributes["compute_capability_major"] + attributes["compute_capability_minor"]
    # PTX runs on every later architecture, so a GPU newer than our table takes an older one's.
    older = [arch.number for arch in ARCHITECTURES.values() if arch.number <= number]
    typical = typical_gpu(f"sm_{max(older, default=number)}")
    get, arch = attributes.get, typical.arch
    arch = Architecture(
        arch.name,
        arch.number,
        get("max_threads_per_multiprocessor", arch.threads_per_multiprocessor),
        get("max_blocks_per_multiprocessor", arch.groups_per_multiprocessor),
        get("max_shared_memory_per_multiprocessor", arch.shared_per_multiprocessor),
    )
    return Gpu(
        get("name", f"sm_{number}"),
        arch,
        get("multiprocessor_count", typical.multiprocessors),
        bool(get("cluster_launch", typical.has_clusters)),
        bool(get("cooperative_launch", True)),
    )
