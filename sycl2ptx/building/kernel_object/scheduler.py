"""The part of the runtime that is made here: the CPU's scheduler, and the limits of a launch."""

from __future__ import annotations

from ...core.tuples import NamedTuple
from ...launching.gpus import typical_gpu
from ...launching.range_groups import DEFAULT_WORK_ITEMS
from ...lowering.targets.cpu.half import HELPERS
from ...lowering.targets.cpu.length import Length
from ...lowering.targets.cpu.module import scheduler_module
from ...nvptx import architectures as limits
from ...options import Options
from ...runtime.cpu import jit
from .constant_data import ConstantData
from .cpu_records import BASELINE, SHARED_FUNCTIONS
from .elf import Part, joined

_LIMITS, _IMITATED_GPUS = "sycl2ptx_hardware_limits", "sycl2ptx_imitated_gpus"
_FIRST_WITH_CLUSTERS = min(a.number for a in limits.ARCHITECTURES.values() if a.has_clusters)


class HardwareLimits(NamedTuple):
    """As in host/runtime/kernels/hardware_limits.hpp, like the next."""

    sub_group_size: int = limits.WARP_SIZE
    work_items_per_group: int = limits.MAX_THREADS_PER_GROUP
    block: tuple[int, int, int] = limits.MAX_BLOCK
    grid: tuple[int, int, int] = limits.MAX_GRID
    registers_per_group: int = limits.REGISTERS_PER_MULTIPROCESSOR
    private_bytes: int = limits.MAX_PRIVATE_BYTES
    static_local_bytes: int = limits.SHARED_WITHOUT_OPT_IN
    groups_per_cluster: int = limits.MAX_CLUSTER_SIZE
    first_with_clusters: int = _FIRST_WITH_CLUSTERS
    usual_work_items: int = DEFAULT_WORK_ITEMS
    usual_architecture: int = limits.architecture(Options.arch).number


class ImitatedGpu(NamedTuple):
    architecture: int
    multiprocessors: int
    threads_per_multiprocessor: int
    groups_per_multiprocessor: int
    local_bytes_per_multiprocessor: int
    reserved_local_bytes: int
    local_allocation_unit: int


def _imitated(arch: str) -> ImitatedGpu:
    gpu = typical_gpu(arch)
    return ImitatedGpu(
        gpu.arch.number,
        gpu.multiprocessors,
        gpu.arch.threads_per_multiprocessor,
        gpu.arch.groups_per_multiprocessor,
        gpu.arch.shared_per_multiprocessor,
        gpu.arch.reserved_shared_per_group,
        gpu.arch.shared_allocation_unit,
    )


def image() -> bytes:
    data = ConstantData()
    data.define(HardwareLimits(), _LIMITS)
    data.define([*map(_imitated, limits.ARCHITECTURES)], _IMITATED_GPUS)
    machine = jit.linkable_machine(BASELINE, 2)
    scheduler = jit.machine_code(scheduler_module(), machine, 2, False, Length.SHORT).image
    rest = jit.unoptimized_code("\n".join([data.ir, *HELPERS.values()]), machine)
    parts = [Part(each, SHARED_FUNCTIONS) for each in (scheduler, rest)]
    return joined(parts, exported={*SHARED_FUNCTIONS.values(), _LIMITS, _IMITATED_GPUS})
