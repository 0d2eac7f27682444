"""Chooses the work-group sizes and minimums that `tune` tries by default."""

from __future__ import annotations

from math import gcd, prod

from ..core.alignment import round_up
from ..core.description import Sizes
from ..kernel import Kernel
from ..launching.sizes import by_dimension
from ..lowering.dimensions import flip
from ..nvptx.architectures import MAX_BLOCK, WARP_SIZE, Architecture

_WORK_ITEMS = (32, 64, 128, 256, 512, 1024)
_ROW_LENGTHS = (8, 16, 32, 64, 128, 256)


def default_sizes(kernel: Kernel, global_size: Sizes | None) -> list[Sizes]:
    """Returns sizes that are powers of two. In several dimensions, they divide the range."""
    dimensions = kernel.dimensions
    if kernel.local_size:
        return [kernel.local_size]
    if required := kernel.bounds.reqd_work_group_size:
        return [by_dimension(flip(required), dimensions)]
    if dimensions == 1:
        return [(work_items,) for work_items in _WORK_ITEMS]
    extent = global_size or (0,) * dimensions  # every side divides 0
    limits = by_dimension(MAX_BLOCK, dimensions)
    shapes = []
    for work_items in _WORK_ITEMS[1:]:
        for row in _ROW_LENGTHS:
            shape = [gcd(row, work_items, extent[-1])]
            for size, limit in zip(extent[-2::-1], limits[-2::-1], strict=True):
                shape.insert(0, gcd(work_items // prod(shape), size, limit))
            shapes.append(tuple(shape))
    whole_warps = [shape for shape in shapes if prod(shape) >= WARP_SIZE]
    return sorted(set(whole_warps or shapes), key=lambda shape: (prod(shape), shape))


def most_resident(local_size: Sizes, arch: Architecture) -> int:
    threads = round_up(max(prod(local_size), 1), WARP_SIZE)
    return min(arch.threads_per_multiprocessor // threads, arch.groups_per_multiprocessor)


def default_minimums(local_size: Sizes, arch: Architecture) -> list[int | None]:
    """Returns None, and the minimums that fill half and all of a multiprocessor."""
    most = most_resident(local_size, arch)
    return [None, *(count for count in (most // 2, most) if count > 1)]
