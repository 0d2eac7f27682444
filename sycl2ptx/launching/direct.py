"""Decides whether a launch may use its `range` kernel's direct entry.

host/runtime/kernels/direct_entry.hpp has the same rules for whole programs.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator, Sequence
from math import prod

from ..compiling.compiled import CompiledKernel
from ..core.description import Layout
from ..lowering.direct_entry import INDEX_LIMIT
from .request import Launch
from .specialization import is_enabled

_POINTER_BYTES = 8

AccessorPlace = tuple[int, int]  # its offset among the arguments, and its dimensions


def has_direct_entry(kernel: CompiledKernel) -> bool:
    return kernel.kind == "range" and kernel.options.optimization > 0 and is_enabled(kernel)


def grid_allows(launch: Launch) -> bool:
    sides = zip(launch.global_size, launch.group_count, launch.local_size, strict=True)
    return all(size <= groups * local < INDEX_LIMIT for size, groups, local in sides)


def accessors_in(layout: Layout, offset: int) -> Iterator[AccessorPlace]:
    if layout.kind == "accessor" and layout.dimensions:
        yield offset, layout.dimensions
    elif layout.kind == "array" and layout.element:
        for start, dimensions in accessors_in(layout.element, offset):
            yield from ((start + n * layout.element.size, dimensions) for n in range(layout.length))
    for member in layout.members:
        yield from accessors_in(member.layout, offset + member.offset)


def accessors_allow(places: Sequence[AccessorPlace], arguments: bytes | bytearray) -> bool:
    for offset, count in places:
        sides = struct.unpack_from(f"={3 * count}Q", arguments, offset + _POINTER_BYTES)
        buffer, start = sides[count : 2 * count], sides[2 * count :]
        if any(start) or prod(filter(None, buffer)) >= INDEX_LIMIT:
            return False
    return True
