"""Checks the arguments of pointers, accessors and local accessors, and writes them to a frame."""

from __future__ import annotations

import struct
from collections.abc import Mapping
from math import prod
from operator import add, gt
from typing import Any

from ...core.description import Layout, Sizes
from ...core.local_memory import next_block
from ...errors import LaunchError
from ...launching.sizes import read_sizes, show
from .arrays import Strided, read_array
from .elements import Element, element_of
from .frame import ADDRESS, ArgumentError, ArrayUse, Frame, Local, LocalUse, Writer

# NumPy promises no more, so an array that lacks a wider type's alignment is not the user's fault.
_HOST_ALIGNMENT = 16
_LOCAL_BASE_ALIGNMENT = 128


def global_memory(layout: Layout, offset: int, name: str) -> Writer:
    element, is_written = Element(element_of(layout)), not layout.is_read_only
    alignment = max(element.layout.alignment, 1)
    is_accessor, dimensions = layout.kind == "accessor", layout.dimensions
    ranges = struct.Struct(f"={3 * dimensions}Q")  # its own, the buffer's, and its offset

    def write(value: Any, frame: Frame) -> None:
        if value is None and not is_accessor:
            return
        part = value if is_accessor and isinstance(value, Mapping) else None
        given = value if part is None else part.get("buffer")
        try:
            if is_accessor and isinstance(given, Strided):
                raise LaunchError("an accessor has no strides; a strided view needs a pointer")
            array = read_array(given, frame.stream)
            shape = element.shape_of(array.shape, array.dtype)
        except LaunchError as error:
            raise ArgumentError(name, error) from error.__cause__
        if is_written and array.repeats:
            problem = f"the view repeats elements by a stride of 0, and {layout.type} may write"
            raise ArgumentError(name, f"{problem} to it")
        if is_written and array.is_read_only:
            raise ArgumentError(name, f"the array is read-only, and {layout.type} may write to it")
        demanded = alignment if array.is_on_gpu else min(alignment, _HOST_ALIGNMENT)
        if array.address % demanded and array.size:
            problem = f"{element.layout.type} needs an address aligned to {alignment} bytes"
            raise ArgumentError(name, f"{problem}, and the array starts at {array.address:#x}")
        if is_accessor:
            if len(shape) != dimensions and (dimensions or prod(shape) != 1):
                problem = f"the accessor is {dimensions}-dimensional"
                raise ArgumentError(name, f"{problem}, and the array's shape is {array.shape}")
            whole = shape[:dimensions]
            sizes, start = (whole, (0,) * dimensions) if part is None else _part(part, whole, name)
            ranges.pack_into(frame.data, offset + ADDRESS.size, *sizes, *whole, *start)
        ADDRESS.pack_into(frame.data, offset, array.address)
        frame.arrays.append(ArrayUse(name, offset, array, alignment, is_written, element.layout))

    return write


def require_bytes(frame: Frame, offset: int, needed: int, name: str) -> None:
    """For the pointer that has just been written at `offset`."""
    last = frame.arrays[-1] if frame.arrays else None
    size = last.array.size if last and last.offset == offset else None
    if (size or 0) < needed:
        given = "None" if size is None else f"one of {size}"
        raise ArgumentError(name, f"the kernel needs an array of {needed} bytes, not {given}")


def _part(given: Mapping[str, Any], whole: Sizes, name: str) -> tuple[Sizes, Sizes]:
    """The range and the offset of a ranged accessor."""
    try:
        if given.keys() - {"offset"} != {"buffer", "range"}:
            raise LaunchError(f"expected 'buffer', 'range' and perhaps 'offset', not {list(given)}")
        sizes = read_sizes(given["range"], "its range")
        start = read_sizes(given.get("offset", (0,) * len(whole)), "its offset")
        if not len(sizes) == len(start) == len(whole) or any(
            map(gt, map(add, start, sizes), whole)
        ):
            raise LaunchError(
                f"the range {show(sizes)} at the offset {show(start)} does not fit the buffer's "
                f"{show(whole)}"
            )
    except LaunchError as error:
        raise ArgumentError(name, error) from None
    return sizes, start


def local_memory(layout: Layout, offset: int, name: str, fixed_shape: Sizes | None) -> Writer:
    element, dimensions = element_of(layout), layout.dimensions
    fields = struct.Struct(f"={1 + dimensions}Q")
    if not dimensions:
        fixed_shape = ()

    def write(value: Any, frame: Frame) -> None:
        if isinstance(value, Local):
            shape = value.shape
        elif value is None and fixed_shape is not None:
            shape = fixed_shape
        else:
            raise ArgumentError(name, f"expected sycl2ptx.Local(shape), not {type(value).__name__}")
        if fixed_shape is not None and shape != fixed_shape:
            problem = f"the source fixes its range at {show(fixed_shape)}, not {show(shape)}"
            raise ArgumentError(name, problem)
        if len(shape) != dimensions:
            problem = f"the local accessor is {dimensions}-dimensional, and its shape is {shape}"
            raise ArgumentError(name, problem)
        if element.alignment > _LOCAL_BASE_ALIGNMENT:
            problem = f"local memory is aligned to at most {_LOCAL_BASE_ALIGNMENT} bytes"
            raise ArgumentError(name, f"{problem}, and {element.type} needs {element.alignment}")
        start, size = next_block(frame.local_memory, shape, element)
        # An offset that does not fit belongs to a launch that the check goes on to refuse.
        fields.pack_into(frame.data, offset, start % 2**64, *shape)
        frame.locals.append(LocalUse(name, offset, size))
        frame.local_memory = max(frame.local_memory, start + size)

    return write
