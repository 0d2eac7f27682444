"""For each kind of layout, a function that checks a Python value and writes it into a frame.

Writers are built once for a kernel, so a launch decides nothing that the types already say.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from ...core.description import Layout, Member, Sizes
from ...core.diagnostics import proposal
from ...errors import LaunchError
from ...launching.scalars import integer_converter, library_number, scalar_encoder
from .elements import element_of, flat_members, is_empty
from .frame import ADDRESS, ArgumentError, Frame, Writer
from .memory import global_memory, local_memory, require_bytes

_SPAN = re.compile(r"(?:std|sycl)::span<.*, (?P<extent>\d+)\w*>")
_DYNAMIC_EXTENT = 2**64 - 1


def writer_for(layout: Layout, offset: int, name: str, fixed_shape: Sizes | None = None) -> Writer:
    match layout.kind:
        case "scalar":
            return _scalar(layout, offset, name)
        case "pointer" | "accessor":
            return global_memory(layout, offset, name)
        case "local_accessor":
            return local_memory(layout, offset, name, fixed_shape)
        case "array":
            return _array(layout, offset, name)
        case "struct":
            write = _struct(layout, offset, name)
            if span := _SPAN.fullmatch(layout.type):
                return _span(layout, int(span["extent"]), write, offset, name)
            convert = library_number(layout)
            return _converting(convert, write, name) if convert else write
        case "opaque":
            return _opaque(layout, offset, name)


def _scalar(layout: Layout, offset: int, name: str) -> Writer:
    encode, place = scalar_encoder(layout), slice(offset, offset + layout.size)

    def write(value: Any, frame: Frame) -> None:
        try:
            frame.data[place] = encode(value)
        except LaunchError as error:
            raise ArgumentError(name, error) from None

    return write


def _span(layout: Layout, extent: int, write_members: Writer, offset: int, name: str) -> Writer:
    """Its members are a pointer and, unless the type has it, the number of elements."""
    (view,) = layout.members
    element = element_of(view.layout.members[0].layout)

    def write(value: Any, frame: Frame) -> None:
        write_members(value, frame)
        count = extent
        if extent == _DYNAMIC_EXTENT:
            (count,) = ADDRESS.unpack_from(frame.data, offset + ADDRESS.size)
        require_bytes(frame, offset, count * element.size, name)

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


def _is_sequence(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str)


def _array(layout: Layout, offset: int, name: str) -> Writer:
    element = element_of(layout)

    @cache  # not before the launch check has passed the parameters' size
    def writers() -> list[Writer]:
        return [
            writer_for(element, offset + index * element.size, f"{name}[{index}]")
            for index in range(layout.length)
        ]

    def write(value: Any, frame: Frame) -> None:
        if not _is_sequence(value):
            if layout.length != 1:
                problem = f"expected {layout.length} values, not {type(value).__name__}"
                raise ArgumentError(name, problem)
            value = (value,)
        if len(value) != layout.length:
            raise ArgumentError(name, f"expected {layout.length} values, not {len(value)}")
        for write_element, each in zip(writers(), value, strict=True):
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
