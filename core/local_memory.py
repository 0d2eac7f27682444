"""How a launch lays out a work-group's local memory: scratch memory, then each local accessor."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import prod

from .alignment import block_alignment, round_up
from .description import Layout, Parameter, Sizes
from .tuples import NamedTuple


class Block(NamedTuple):
    start: int
    size: int

    @property
    def end(self) -> int:
        return self.start + self.size


def next_block(used: int, shape: Sizes, element: Layout) -> Block:
    """For a local accessor, behind the `used` bytes. An empty one lies at 0."""
    size = prod(shape) * element.size
    return Block(round_up(used, block_alignment(size, element.alignment)) if size else 0, size)


def fixed_blocks(parameters: Iterable[Parameter], scratch_bytes: int) -> dict[str, Block | None]:
    """Each accessor by name, as far as the source fixes them. None, and no room, where not."""
    blocks: dict[str, Block | None] = {}
    used = scratch_bytes
    for parameter in parameters:
        for name, accessor in _local_accessors(parameter.name, parameter.layout):
            assert accessor.element is not None
            shape = parameter.fixed_shape if accessor.dimensions else ()
            block = None if shape is None else next_block(used, shape, accessor.element)
            blocks[name] = block
            used = max(used, block.end if block else 0)
    return blocks


def bytes_needed(blocks: dict[str, Block | None], scratch_bytes: int) -> int:
    return max([scratch_bytes, *(block.end for block in blocks.values() if block)])


def _local_accessors(name: str, layout: Layout) -> Iterator[tuple[str, Layout]]:
    if layout.kind == "local_accessor":
        yield name, layout
    elif layout.kind == "array" and layout.element and any(_local_accessors("", layout.element)):
        for index in range(layout.length):
            yield from _local_accessors(f"{name}[{index}]", layout.element)
    for member in layout.members:
        yield from _local_accessors(f"{name}.{member.name}", member.layout)
