"""Finds out whether a kernel's fixed-size local memory is large enough for a local size.

A tile of 64 elements serves at most 64 work-items, but a histogram's 64 bins serve any number. Only
running the kernel tells them apart, so its first work-group runs on the CPU, with checks.
"""

from __future__ import annotations

from math import prod

from ..errors import LaunchError
from ..kernel import Kernel
from ..launching.request import Launch
from ..launching.sizes import show
from ..lowering.dimensions import flip
from ..runtime.arguments.binder import binder_of
from ..runtime.arguments.frame import Frame
from ..runtime.backend import Backend
from ..runtime.cpu.backend import compiled, regions_of
from ..runtime.cpu.faults import LocalMemoryError
from . import bench


def require_room(kernel: Kernel, launch: Launch, frame: Frame, backend: Backend) -> None:
    """Raises `LaunchError` if the kernel's local memory is too small for this launch."""
    is_fixed = any(each.fixed_shape for each in kernel.parameters) or kernel.lowered.static_local
    if kernel.kind != "nd_range" or not is_fixed:
        return
    if kernel.lowered.inline_ptx_at:
        _require_size_of_source(kernel, launch)
        return
    data, host = bench.copied_to_host(backend, frame)
    try:
        compiled(kernel, check=True, takes_gpu_branch=backend.name != "cpu").run(
            grid=flip(launch.group_count),
            block=flip(launch.local_size),
            cluster=flip(launch.cluster) if launch.cluster else None,
            cooperative=False,
            dynamic_local_bytes=launch.local_memory,
            dimensions=kernel.dimensions,
            arguments=[bytes(data[slot]) for slot in binder_of(kernel).slots],
            regions=regions_of(frame),
            scratch_bytes=frame.scratch_bytes,
            is_rehearsal=True,
            owner=host,
        )
    except LocalMemoryError as error:
        raise LaunchError(f"its local memory cannot serve this size: {error}") from None
    except LaunchError:
        pass  # for the trial itself to report


def _require_size_of_source(kernel: Kernel, launch: Launch) -> None:
    """Refuses sizes above those that the source launches. It needs no run on the CPU."""
    source_sizes = [site.local_size for site in kernel.launches if site.local_size]
    fits = any(all(map(int.__le__, launch.local_size, each)) for each in source_sizes)
    if source_sizes and not fits:
        largest = show(max(source_sizes, key=prod))
        raise LaunchError(f"the source fixes its local memory for a local size of {largest}")
