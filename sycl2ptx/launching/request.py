"""Reads a launch's keywords into a `Request`, and defines the resolved `Launch`.

Every size here is in SYCL order.
"""

from __future__ import annotations

from math import prod
from typing import Any

from ..compiling.compiled import CompiledKernel
from ..core.description import Sizes, local_sizes_of
from ..core.tuples import NamedTuple
from ..errors import LaunchError
from ..lowering.dimensions import flip
from ..nvptx.architectures import MAX_THREADS_PER_GROUP
from .global_sizes import Groups, RoundedUp
from .sizes import by_dimension, read_sizes, show, whole_number

# For a `range` kernel: a number of work-items, which we shape, or the shape itself.
GroupPreference = int | Sizes


class Request(NamedTuple):
    global_size: Sizes
    local_size: Sizes | None  # None where the launch check chooses it
    preference: GroupPreference | None
    cluster: Sizes | None
    cooperative: bool
    scratch_bytes: int


class Launch(NamedTuple):
    """A launch that passed the check."""

    global_size: Sizes
    local_size: Sizes
    group_count: Sizes
    cluster: Sizes | None
    cooperative: bool
    local_memory: int  # bytes of scratch memory and local accessors

    @property
    def is_empty(self) -> bool:
        return 0 in self.global_size


def read_request(
    kernel: CompiledKernel,
    global_size: Any,
    local_size: Any,
    cluster: Any,
    cooperative: bool | None,
    work_group_size: Any,
    scratch_bytes: Any,
) -> Request:
    """Checks the form of a launch's keywords, and fills in what the source says."""
    defaults = kernel.launch_defaults
    if cluster is None:
        cluster = defaults.cluster
    if cooperative is None:
        cooperative = defaults.cooperative
    if scratch_bytes is None:
        scratch_bytes = defaults.scratch_bytes
    if scratch_bytes is None:
        raise LaunchError("the source sizes its scratch memory at run time: pass scratch_bytes=")
    if work_group_size is not None and kernel.kind != "range":
        raise LaunchError(f"work_group_size= is for range kernels, not for {kernel.kind} kernels")

    follows_local_size = isinstance(global_size, Groups | RoundedUp)
    if kernel.kind == "single_task":
        if global_size is not None or local_size is not None:
            raise LaunchError("a single_task takes no sizes")
        global_size = local_size = (1,)
    elif global_size is None:
        raise LaunchError(f"{kernel.kind} kernels need a global size")
    elif kernel.kind == "range":
        if local_size is not None:
            raise LaunchError("a range kernel takes no local size; set one with work_group_size=")
        if cluster is not None:
            raise LaunchError("a range kernel has no work-groups to cluster; use an nd_range")
        if follows_local_size:
            name = type(global_size).__name__
            raise LaunchError(f"a range kernel takes any global size, and no {name}")
    # A required size is left to the check, as it may be another on the GPU's architecture.
    elif local_size is None and (follows_local_size or not kernel.bounds.reqd_work_group_size):
        local_size = fixed_local_size(kernel)
        if local_size is None:
            raise LaunchError("nd_range kernels need a local size, unless the source fixes it")

    def sizes(value: Any, what: str) -> Sizes:
        read = read_sizes(value, what)
        if len(read) != kernel.dimensions:
            count = f"{kernel.dimensions} dimension{'s' * (kernel.dimensions > 1)}"
            raise LaunchError(f"the kernel has {count}, but {what} is {show(read)}")
        return read

    preference = read_preference(work_group_size)
    if (fixed := kernel.local_size) and preference not in (None, fixed, prod(fixed)):
        raise LaunchError(f"it is specialized for work-groups of {show(fixed)}, not {preference}")
    extent = sizes(global_size.sizes if follows_local_size else global_size, "the global size")
    group = fixed if local_size is None else sizes(local_size, "the local size")
    if follows_local_size:
        assert group is not None
        # A local size of 0 must reach the check, and not make the range empty.
        extent = global_size.work_items(extent, tuple(max(side, 1) for side in group))
    return Request(
        sizes(extent, "the global size"),
        group,
        preference,
        None if cluster is None else sizes(cluster, "the cluster size"),
        bool(cooperative),
        whole_number(scratch_bytes, "scratch_bytes"),
    )


def fixed_local_size(kernel: CompiledKernel) -> Sizes | None:
    """The one that it is specialized for, requires, or has in every launch of its source."""
    if kernel.local_size:
        return kernel.local_size
    if required := kernel.bounds.reqd_work_group_size:
        return by_dimension(flip(required), kernel.dimensions)
    launched = set(local_sizes_of(kernel.launches))
    return launched.pop() if len(launched) == 1 else None


def read_preference(value: Any) -> GroupPreference | None:
    if value is None:
        return None
    sizes = read_sizes(value, "work_group_size")
    if not 1 <= len(sizes) <= 3 or not 1 <= prod(sizes) <= MAX_THREADS_PER_GROUP:
        raise LaunchError(
            f"work_group_size takes one to three sizes that make 1 to {MAX_THREADS_PER_GROUP} "
            f"work-items, not {value!r}"
        )
    return sizes if hasattr(value, "__len__") else sizes[0]
