"""The rules that a launch must meet. Each rule yields a message for what is wrong."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod

from ..compiling.compiled import CompiledKernel
from ..core.alignment import round_up
from ..core.description import Bounds, Sizes
from ..lowering.dimensions import flip
from ..nvptx import architectures as limits
from ..nvptx.occupancy import occupancy, registers_allocated
from .gpus import Gpu
from .request import Launch
from .resources import Resources
from .sizes import by_dimension, name_dimension, show

ROOT_BARRIER = "sycl.barrier.root"


def problems(
    kernel: CompiledKernel, launch: Launch, resources: Resources, gpu: Gpu
) -> Iterator[str]:
    """Yields what is wrong with a launch. Use only the first: later rules assume it is absent."""
    yield from _kernel_itself(kernel, resources)
    if kernel.local_size and kernel.local_size != launch.local_size:
        fixed, given = show(kernel.local_size), show(launch.local_size)
        yield f"it is specialized for the local size {fixed}, not {given}"
    yield from group_shape_problems(launch.local_size, kernel.bounds)
    yield from _registers(prod(launch.local_size), resources, kernel.bounds)
    if kernel.kind != "range":
        yield from _group_count(launch)
    yield from _local_memory(launch, resources, gpu)
    if launch.cluster is not None:
        yield from _cluster(launch.cluster, launch.group_count, kernel.bounds, gpu)
    if launch.cooperative:
        yield from _cooperative(launch, resources, gpu)
    elif ROOT_BARRIER in kernel.lowered.intrinsics:
        yield "it has a root-group barrier, which works only with cooperative=True"


def work_group_problems(
    bounds: Bounds, launch: Launch, resources: Resources, gpu: Gpu
) -> Iterator[str]:
    """Those of `problems` that need no more of a kernel than its compiled code tells."""
    yield from _sub_group(bounds)
    yield from group_shape_problems(launch.local_size, bounds)
    yield from _registers(prod(launch.local_size), resources, bounds)
    yield from _local_memory(launch, resources, gpu)


def _sub_group(bounds: Bounds) -> Iterator[str]:
    if (width := bounds.reqd_sub_group_size) not in (None, limits.WARP_SIZE):
        yield f"it requires sub-groups of {width}, and NVIDIA GPUs have only {limits.WARP_SIZE}"


def _kernel_itself(kernel: CompiledKernel, resources: Resources) -> Iterator[str]:
    yield from _sub_group(kernel.bounds)
    size = 0
    for parameter in kernel.lowered.parameters:
        size = round_up(size, parameter.alignment) + parameter.size
    if size > limits.MAX_PARAMETER_BYTES:  # only in a pickle, for it is an error in the source
        yield (
            f"its parameters take {size} bytes, and the limit is {limits.MAX_PARAMETER_BYTES}; "
            "pass large values through a pointer"
        )
    if resources.private > limits.MAX_PRIVATE_BYTES:
        yield (
            f"a work-item needs {resources.private} bytes of private memory, and the limit is "
            f"{limits.MAX_PRIVATE_BYTES}; keep large arrays in global memory"
        )
    if resources.static_local > limits.SHARED_WITHOUT_OPT_IN:
        yield (
            f"it has {resources.static_local} bytes of static local memory, and the limit is "
            f"{limits.SHARED_WITHOUT_OPT_IN}; a local_accessor may be larger"
        )


def _over(sizes: Sizes, cuda_limits: tuple[int, int, int]) -> Iterator[tuple[str, int, int]]:
    """Yields the dimension, the size and the limit for each size that is over its limit."""
    for dimension, limit in enumerate(by_dimension(cuda_limits, len(sizes))):
        if sizes[dimension] > limit:
            yield name_dimension(dimension, len(sizes)), sizes[dimension], limit


def group_shape_problems(local_size: Sizes, bounds: Bounds) -> Iterator[str]:
    subject, work_items = f"the local size {show(local_size)}", prod(local_size)
    if not work_items:
        where = name_dimension(local_size.index(0), len(local_size))
        yield f"{subject} is 0 in {where}; it must be at least 1"
    if (required := bounds.reqd_work_group_size) and flip(required) != flip(local_size):
        yield f"{subject} differs from its reqd_work_group_size{show(required)}"
    if maximum := bounds.max_work_group_size:
        for where, size, limit in _over(local_size, flip(maximum)):
            yield (
                f"{subject} is {size} in {where}, where its max_work_group_size{show(maximum)} "
                f"allows {limit}; use smaller work-groups or raise the bound"
            )
    if (most := bounds.max_linear_work_group_size) and work_items > most:
        yield (
            f"{subject} makes {work_items} work-items, and its max_linear_work_group_size is "
            f"{most}; use smaller work-groups or raise the bound"
        )
    if work_items > limits.MAX_THREADS_PER_GROUP:
        yield (
            f"{subject} makes {work_items} work-items, and a work-group holds at most "
            f"{limits.MAX_THREADS_PER_GROUP}; use smaller work-groups"
        )
    for where, size, limit in _over(local_size, limits.MAX_BLOCK):
        yield (
            f"{subject} is {size} in {where}, where the limit is {limit}; "
            "put the long side in the last dimension"
        )


def _registers(work_items: int, resources: Resources, bounds: Bounds) -> Iterator[str]:
    if (largest := resources.fit(work_items)) < work_items:
        registers = resources.registers()
        remedy = (
            "launch with specialize=True or give the kernel a launch bound (max_work_group_size)"
        )
        if bounds.max_registers:  # ptxas obeys it before any work-group size
            remedy = "lower its max_registers"
        yield (
            f"{work_items} work-items with {registers} registers each take "
            f"{registers_allocated(registers, work_items)} registers as the hardware rounds them, "
            f"and a work-group has {limits.REGISTERS_PER_MULTIPROCESSOR}; use at most {largest} "
            f"work-items, or {remedy} so that it uses fewer registers, which may spill"
        )


def _group_count(launch: Launch) -> Iterator[str]:
    dimensions = len(launch.global_size)
    for dimension, (size, side) in enumerate(
        zip(launch.global_size, launch.local_size, strict=True)
    ):
        if size % side:
            units = " (the global size counts work-items, not work-groups)" * (size < side)
            yield (
                f"in {name_dimension(dimension, dimensions)} the global size {size} is not a "
                f"multiple of the local size {side}{units}; round it up to "
                f"{round_up(size, side)} and let the kernel skip the surplus"
            )
    for where, count, limit in _over(launch.group_count, limits.MAX_GRID):
        yield (
            f"there are {count} work-groups in {where}, where the limit is {limit}; "
            "use a larger local size there, or a range kernel, which has no such limit"
        )


def _local_memory(launch: Launch, resources: Resources, gpu: Gpu) -> Iterator[str]:
    total = resources.static_local + launch.local_memory
    if total > gpu.arch.max_shared_per_group:
        yield (
            f"a work-group needs {total} bytes of local memory ({resources.static_local} static + "
            f"{launch.local_memory} dynamic), and {gpu.name} allows "
            f"{gpu.arch.max_shared_per_group}; use smaller local accessors"
        )


def _cluster(cluster: Sizes, group_count: Sizes, bounds: Bounds, gpu: Gpu) -> Iterator[str]:
    subject, groups = f"the cluster {show(cluster)}", prod(cluster)
    if not gpu.has_clusters:
        yield f"{gpu.name} has no clusters; they start at sm_90"
    if not groups:
        yield f"{subject} is empty; each size must be at least 1"
    if (most := bounds.max_work_groups_per_mp) and groups > most:
        yield (
            f"{subject} has {groups} work-groups, and its max_work_groups_per_mp is {most}; "
            "use a smaller cluster or raise the bound"
        )
    if groups > limits.MAX_CLUSTER_SIZE:
        yield f"{subject} has {groups} work-groups, and the limit is {limits.MAX_CLUSTER_SIZE}"
    for dimension, (count, side) in enumerate(zip(group_count, cluster, strict=True)):
        if count % side:
            yield (
                f"the {count} work-groups in {name_dimension(dimension, len(cluster))} do not "
                f"divide into clusters of {side}; launch {round_up(count, side)} work-groups "
                "there, or choose another cluster size"
            )


def _cooperative(launch: Launch, resources: Resources, gpu: Gpu) -> Iterator[str]:
    if not gpu.has_cooperative_launch:
        yield f"{gpu.name} does not support cooperative launches"
    groups = prod(launch.group_count)
    if groups <= gpu.multiprocessors:
        return
    local_memory = resources.static_local + launch.local_memory
    resident = occupancy(gpu.arch, resources.registers(), prod(launch.local_size), local_memory)
    if groups > (most := resident.blocks_per_sm * gpu.multiprocessors):
        yield (
            f"a cooperative launch runs all its {groups} work-groups at once, and {gpu.name} "
            f"holds {most} ({resident.blocks_per_sm} on each of {gpu.multiprocessors} "
            f"multiprocessors, limited by {' and '.join(resident.limited_by)}); "
            "launch fewer and loop over the data"
        )
