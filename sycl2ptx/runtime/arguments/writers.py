"""For each kind of layout, a function that checks a Python value and writes it into a frame.

Writers are built once for a kernel, so a launch decides nothing that the types already say.
"""

from __future__ import annotations

import struct
from collections.abc import Callable, Mapping, Sequence
from math import prod
from typing import Any

import numpy as np

from ...errors import LaunchError
from ...frontend.errors import proposal
from ...frontend.kernels.description import Layout, Member, Sizes
from ...nvptx.occupancy import round_up
from ..launch.sizes import show
from .arrays import read_array
from .elements import Element, flat_members, is_empty
from .frame import ADDRESS, ArrayUse, Frame, Local, LocalUse
from .scalars import integer_converter, library_number, scalar_encoder

Writer = Callable[[Any, Frame], None]

# NumPy promises no more, so an array that lacks a wider type's alignment is not the user's fault.
_HOST_ALIGNMENT = 16
_LOCAL_BASE_ALIGNMENT = 128


class ArgumentError(LaunchError):
    def __init__(self, name: str, problem: object) -> None:
        super().__init__(name, problem)

    def __str__(self) -> str:
        return "argument '{}': {}".format(*self.args)


def writer_for(layout: Layout, offset: int, name: str, fixed_shape: Sizes | None = None) -> Writer:
    match layout.kind:
        case "scalar":
            return _scalar(layout, offset, name)
        case "pointer" | "accessor":
            return _global_memory(layout, offset, name)
        case "local_accessor":
            return _local_memory(layout, offset, name, fixed_shape)
        case "array":
            return _array(layout, offset, name)
        case "struct":
            write = _struct(layout, offset, name)
            convert = library_number(layout)
            return _converting(convert, write, name) if convert else write
        case "opaque":
            return _opaque(layout, offset, name)


def _element(layout: Layout) -> Layout:
    assert layout.element is not None
    return layout.element


def _scalar(layout: Layout, offset: int, name: str) -> Writer:
    encode, place = scalar_encoder(layout), slice(offset, offset + layout.size)

    def write(value: Any, frame: Frame) -> None:
        try:
            frame.data[place] = encode(value)
        except LaunchError as error:
            raise ArgumentError(name, error) from None

    return write


def _converting(convert: Callable[[Any], Any], write_converted: Writer, name: str) -> Writer:
    def write(value: Any, frame: Frame) -> None:
        try:
            value = convert(value)
        except LaunchError as error:
            raise ArgumentError(name, error) from None
        write_converted(value, frame)

    return write


def _bit_field(layout: Layout, first_bit: int, width: int, name: str) -> Writer:
    convert = integer_converter(layout, min(width, 8 * layout.size))
    place = slice(first_bit // 8, -(-(first_bit + width) // 8))
    mask = ((1 << width) - 1) << first_bit % 8

    def write(value: Any, frame: Frame) -> None:
        try:
            bits = convert(value) << first_bit % 8 & mask
        except LaunchError as error:
            raise ArgumentError(name, error) from None
        bits |= int.from_bytes(frame.data[place], "little") & ~mask
        frame.data[place] = bits.to_bytes(place.stop - place.start, "little")

    return write


def _opaque(layout: Layout, offset: int, name: str) -> Writer:
    def write(value: Any, frame: Frame) -> None:
        if not isinstance(value, bytes) or len(value) != layout.size:
            raise ArgumentError(name, f"expected the {layout.size} bytes of a {layout.type}")
        frame.data[offset : offset + layout.size] = value

    return write


def _global_memory(layout: Layout, offset: int, name: str) -> Writer:
    element, is_written = Element(_element(layout)), not layout.is_read_only
    alignment = max(element.layout.alignment, 1)
    is_accessor, dimensions = layout.kind == "accessor", layout.dimensions
    ranges = struct.Struct(f"={2 * dimensions}Q")  # its own and the buffer's; its offset stays 0

    def write(value: Any, frame: Frame) -> None:
        if value is None and not is_accessor:
            return
        try:
            array = read_array(value, frame.stream)
            shape = element.shape_of(array.shape, array.dtype)
        except LaunchError as error:
            raise ArgumentError(name, error) from error.__cause__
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
            ranges.pack_into(frame.data, offset + ADDRESS.size, *shape[:dimensions] * 2)
        ADDRESS.pack_into(frame.data, offset, array.address)
        frame.arrays.append(ArrayUse(name, offset, array, alignment, is_written))

    return write


def _local_memory(layout: Layout, offset: int, name: str, fixed_shape: Sizes | None) -> Writer:
    element, dimensions = _element(layout), layout.dimensions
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
        size = prod(shape) * element.size
        start = round_up(frame.local_memory, element.alignment) if size else 0
        # An offset that does not fit belongs to a launch that the check goes on to refuse.
        fields.pack_into(frame.data, offset, start % 2**64, *shape)
        frame.locals.append(LocalUse(name, offset, size))
        frame.local_memory = max(frame.local_memory, start + size)

    return write


def _is_sequence(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str)


def _array(layout: Layout, offset: int, name: str) -> Writer:
    element = _element(layout)
    writers = [
        writer_for(element, offset + index * element.size, f"{name}[{index}]")
        for index in range(layout.length)
    ]

    def write(value: Any, frame: Frame) -> None:
        if not _is_sequence(value):
            if len(writers) != 1:
                problem = f"expected {len(writers)} values, not {type(value).__name__}"
                raise ArgumentError(name, problem)
            value = (value,)
        if len(value) != len(writers):
            raise ArgumentError(name, f"expected {len(writers)} values, not {len(value)}")
        for write_element, each in zip(writers, value, strict=True):
            write_element(each, frame)

    return write


def _bits_of(member: Member) -> range:
    first, width = member.bits or (0, 8 * member.layout.size)
    return range(8 * member.offset + first, 8 * member.offset + first + width)


def _overlap(one: range, other: range) -> bool:
    return one.start < other.stop and other.start < one.stop


def _struct(layout: Layout, offset: int, name: str) -> Writer:
    members: dict[str, Member] = {}
    for member in reversed(list(flat_members(layout))):
        key = member.name
        while key in members:  # a base's member that a later one hides
            key += "_"
        members = {key: member, **members}
    bits = {key: _bits_of(m) for key, m in members.items() if not is_empty(m.layout)}
    # A wrapper, like `vec`, `range` or `std::array`, also takes the value of its one member.
    only = next(iter(bits)) if len(bits) == 1 else None

    def member_writer(key: str, member: Member) -> Writer:
        is_hidden = key == only and (layout.is_vector or key.startswith("__"))
        path = name if is_hidden else f"{name}.{key}"
        if member.bits:
            return _bit_field(member.layout, 8 * offset + bits[key].start, len(bits[key]), path)
        return writer_for(member.layout, offset + member.offset, path)

    writers = {key: member_writer(key, member) for key, member in members.items()}
    # In a union, one member stands for those that it overlaps.
    rivals = {a: [b for b in bits if a != b and _overlap(bits[a], bits[b])] for a in bits}

    def write(value: Any, frame: Frame) -> None:
        fields = _fields_of(value, writers)
        if fields is None:
            if only is not None:
                fields = {only: value}
            elif value is None and not bits:
                fields = {}
            elif _is_sequence(value) and len(value) == len(bits):
                fields = dict(zip(bits, value, strict=True))
            else:
                problem = f"{layout.type} takes a mapping or a NumPy record of {list(bits)}"
                raise ArgumentError(name, f"{problem}, not {type(value).__name__}")
        for key in fields:
            if key not in writers:
                problem = f"{layout.type} has no member '{key}'{proposal(str(key), list(writers))}"
                raise ArgumentError(name, problem)
        for key, others in rivals.items():
            rival = next((other for other in others if other in fields), None)
            if key not in fields and rival is None:
                raise ArgumentError(name, f"member '{key}' of {layout.type} is missing")
            if key in fields and rival is not None and not isinstance(value, np.void | np.ndarray):
                raise ArgumentError(name, f"'{key}' and '{rival}' share their bytes; give one")
        for key, write_member in writers.items():
            if key in fields:
                write_member(fields[key], frame)

    return write


def _fields_of(value: Any, members: Mapping[str, object]) -> Mapping[str, Any] | None:
    if isinstance(value, Mapping):
        return value
    if isinstance(value, np.void | np.ndarray) and value.dtype.names and value.size == 1:
        if isinstance(value, np.ndarray):
            if members.keys().isdisjoint(value.dtype.names):
                return None  # an array for a wrapper's pointer
            value = value.reshape(())[()]
        return {key: value[key] for key in value.dtype.names}
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    return None
