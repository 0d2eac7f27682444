"""Holds the arguments of one launch, packed as the kernel takes them."""

from __future__ import annotations

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...core.description import Layout, Sizes
from ...errors import LaunchError
from ...launching.sizes import SizesLike, read_sizes
from .arrays import Array
from .libraries import is_symbolic

ADDRESS = struct.Struct("=Q")


@dataclass(frozen=True, init=False)
class Local:
    """The argument for a local accessor: its range, in elements and in SYCL order."""

    shape: Sizes

    def __init__(self, shape: SizesLike) -> None:
        # Reading a size that `torch.compile` traces would fix it. Such a launch is never made.
        sizes = shape if is_symbolic(shape) else read_sizes(shape, "Local")
        object.__setattr__(self, "shape", sizes)


class ArrayUse(NamedTuple):
    name: str
    offset: int  # of its pointer in the frame
    array: Array
    alignment: int
    is_written: bool
    element: Layout


class LocalUse(NamedTuple):
    name: str
    offset: int  # of its own offset in the frame
    size: int


class Frame:
    """It holds the arrays, so they live as long as it does."""

    __slots__ = (
        "arrays data local_memory locals resets scratch_bytes stream written_tensors".split()
    )

    def __init__(self, data: bytes, scratch_bytes: int, stream: int | None) -> None:
        self.data = bytearray(data)  # every parameter of the entry
        self.arrays: list[ArrayUse] = []
        self.written_tensors: Sequence[
            ArrayUse
        ] = ()  # those of `arrays` that autograd must hear of
        self.locals: list[LocalUse] = []
        # Before each launch, these bytes go where the pointer at this offset points.
        self.resets: list[tuple[int, bytes]] = []
        self.scratch_bytes = scratch_bytes
        self.local_memory = scratch_bytes  # local accessors follow the scratch memory
        self.stream = stream  # as for `read_array`


Writer = Callable[[Any, Frame], None]  # checks one value, and writes it into the frame


class ArgumentError(LaunchError):
    def __init__(self, name: str, problem: object) -> None:
        super().__init__(name, problem)

    def __str__(self) -> str:
        return "argument '{}': {}".format(*self.args)
