"""Resolves and checks a launch. Both queues, `check_launch` and the `launch` warning use it."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod

from ..compiling.compiled import CompiledKernel
from ..core.description import Sizes
from ..errors import LaunchError
from ..lowering.dimensions import flip
from ..nvptx.architectures import MAX_GRID
from .gpus import Gpu
from .range_groups import choose_group
from .request import GroupPreference, Launch, Request
from .resources import Resources, target_of
from .rules import ROOT_BARRIER, problems
from .sizes import by_dimension, show


def resolve(
    kernel: CompiledKernel,
    request: Request,
    local_memory: int,
    resources: Resources,
    gpu: Gpu,
    queue_preference: GroupPreference | None = None,
) -> Launch:
    """Returns the launch that the GPU accepts, or raises LaunchError with the reason."""
    global_size, local_size = request.global_size, request.local_size
    if 0 in global_size:
        nothing = (0,) * len(global_size)
        return Launch(global_size, local_size or nothing, nothing, None, False, local_memory)
    kernel = kernel.for_architecture(target_of(kernel, gpu))  # whose bounds may differ
    if local_size is None:
        local_size = choose_group(
            global_size, kernel.bounds, resources, request.preference, queue_preference
        )

    def launch_of(global_size: Sizes, local_size: Sizes, cluster: Sizes | None) -> Launch:
        count = tuple(-(-a // max(b, 1)) for a, b in zip(global_size, local_size, strict=True))
        if kernel.kind == "range":  # its entry strides over the grid
            count = tuple(map(min, count, by_dimension(MAX_GRID, len(count))))
        # A lone work-group always fits, and its root-group barrier is legal without the property.
        is_lone_root = prod(count) == 1 and ROOT_BARRIER in kernel.lowered.intrinsics
        cooperative = request.cooperative or is_lone_root
        return Launch(global_size, local_size, count, cluster, cooperative, local_memory)

    launch = launch_of(global_size, local_size, request.cluster)
    problem = next(problems(kernel, launch, resources, gpu), None)
    if problem is None:
        return launch
    for remedy, sizes in _reversals(launch, kernel.kind == "nd_range"):
        if not any(problems(kernel, launch_of(*sizes), resources, gpu)):
            raise LaunchError(
                f"{problem}. The sizes look swapped, as if in CUDA order: in SYCL order the last "
                f"dimension is CUDA's x, and {remedy} would pass"
            )
    raise LaunchError(problem)


def refusal(kernel: CompiledKernel, error: LaunchError) -> LaunchError:
    return LaunchError(f"cannot launch '{kernel.name}': {error}")


def _reversals(
    launch: Launch, is_nd_range: bool
) -> Iterator[tuple[str, tuple[Sizes, Sizes, Sizes | None]]]:
    """Yields the launches that the user may have meant, if some sizes are in CUDA order."""

    def reverse(sizes: Sizes) -> Sizes:
        return flip(sizes)[: len(sizes)]

    global_size, local_size = reverse(launch.global_size), reverse(launch.local_size)
    cluster = launch.cluster and reverse(launch.cluster)
    yield f"the local size {show(local_size)}", (launch.global_size, local_size, launch.cluster)
    if cluster:
        yield f"the cluster {show(cluster)}", (launch.global_size, launch.local_size, cluster)
    if is_nd_range:
        remedy = f"the global size {show(global_size)} with the local size {show(local_size)}"
        remedy += f" and the cluster {show(cluster)}" if cluster else ""
        yield remedy, (global_size, local_size, cluster)
