"""Matches `args` with a kernel's parameters."""

from __future__ import annotations

import struct
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import numpy as np

from ...core.alignment import round_up
from ...core.description import Parameter
from ...core.diagnostics import proposal
from ...errors import LaunchError
from ...launching.request import Request
from .elements import is_empty
from .frame import ADDRESS, ArgumentError, Frame, Writer
from .memory import require_bytes
from .writers import writer_for

if TYPE_CHECKING:
    from ...kernel import Kernel

Arguments = Mapping[str, Any] | Sequence[Any]
NO_ARGUMENTS: Arguments = MappingProxyType({})


class Binder:
    def __init__(self, kernel: Kernel) -> None:
        self.parameters = parameters = kernel.parameters
        self.constants = kernel.constants
        self._range_dimensions = kernel.dimensions if kernel.kind == "range" else 0
        sizes = [(each.layout.size, each.layout.alignment) for each in parameters]
        sizes += [(ADDRESS.size, ADDRESS.size)] * self._range_dimensions

        self.size = 0
        self.slots: list[slice] = []  # where each of the entry's parameters lies in a frame
        for size, alignment in sizes:
            start = round_up(self.size, alignment)
            self.size = start + size
            self.slots.append(slice(start, self.size))

        self._names = [each.name for each in parameters]
        self._optional = {each.name for each in parameters if _is_optional(each)}
        self.writers = [
            _parameter_writer(each, slot, each.name in kernel.constants)
            for each, slot in zip(parameters, self.slots, strict=False)
        ]

    def blank(self, request: Request) -> bytes:
        """A frame's bytes before any argument is written. A `range` kernel's sizes come last."""
        sizes = request.global_size[: self._range_dimensions]
        return struct.pack(f"={len(sizes)}Q", *sizes).rjust(self.size, b"\0")

    def bind(self, args: Arguments, frame: Frame) -> Frame:
        for write, value in zip(self.writers, self.in_order(args), strict=True):
            write(value, frame)
        return frame

    def bind_some(self, args: Arguments, frame: Frame) -> Frame:
        """For a check ahead of the launch: any name may be left out."""
        if not isinstance(args, Mapping):
            return self.bind(args, frame)
        self._refuse_unknown(args)
        for write, name in zip(self.writers, self._names, strict=True):
            if name in args or name in self._optional:
                write(args.get(name), frame)
        return frame

    def in_order(self, args: Arguments) -> Sequence[Any]:
        names = self._names
        if type(args) is dict or isinstance(args, Mapping):
            if len(args) == len(names) and all(map(args.__contains__, names)):
                return [args[name] for name in names]
            self._refuse_unknown(args)
            if missing := [n for n in names if n not in args and n not in self._optional]:
                raise LaunchError(f"args lacks {', '.join(map(repr, missing))}; {self._takes()}")
            return [args.get(name) for name in names]
        if not isinstance(args, Sequence) or isinstance(args, str | bytes):
            raise LaunchError(f"args is a mapping or a sequence, not {type(args).__name__}")
        if len(args) != len(names):
            raise LaunchError(f"args has {len(args)} values; {self._takes()}")
        return args

    def place_of(self, offset: int) -> tuple[int, int]:
        """For an offset in a frame, the number of its parameter and the offset in that."""
        number = next(n for n, slot in enumerate(self.slots) if offset < slot.stop)
        return number, offset - self.slots[number].start

    def _refuse_unknown(self, args: Mapping[str, Any]) -> None:
        for name in args:
            if name not in self._names:
                hint = proposal(str(name), self._names) or f"; {self._takes()}"
                raise LaunchError(f"it has no parameter {name!r}{hint}")

    def _takes(self) -> str:
        return f"the kernel takes {len(self._names)}: ({', '.join(self._names)})"


def _parameter_writer(parameter: Parameter, slot: slice, is_constant: bool) -> Writer:
    name, default, reset_to = parameter.name, parameter.default, parameter.reset_to
    write_value = writer_for(parameter.layout, slot.start, name, parameter.fixed_shape)
    least_bytes = max(parameter.least_bytes, len(reset_to or b""))
    if default is None and not least_bytes:
        return write_value
    assert default is None or len(default) == parameter.layout.size

    def write(value: Any, frame: Frame) -> None:
        if value is None and default is not None:
            frame.data[slot] = default
            return
        write_value(value, frame)
        if is_constant and default is not None and frame.data[slot] != default:
            fixed = np.frombuffer(default, parameter.layout.dtype)[0]
            raise ArgumentError(name, f"the kernel is specialized for {fixed!s}, not {value}")
        if least_bytes:
            require_bytes(frame, slot.start, least_bytes, name)
        if reset_to is not None:
            frame.resets.append((slot.start, reset_to))

    return write


def _is_optional(parameter: Parameter) -> bool:
    layout = parameter.layout
    if parameter.default is not None:
        return True
    if layout.kind == "local_accessor":
        return parameter.fixed_shape is not None or not layout.dimensions
    return layout.kind == "struct" and is_empty(layout)


_binders: WeakKeyDictionary[Kernel, Binder] = WeakKeyDictionary()


def binder_of(kernel: Kernel) -> Binder:
    if (binder := _binders.get(kernel)) is None:
        binder = _binders[kernel] = Binder(kernel)
    return binder
