"""Holds what repeated launches share: the stream, the kernel, its sizes and a parameter buffer."""

from __future__ import annotations

import ctypes
from typing import Any, NamedTuple

from ...errors import LaunchError
from ..arguments.binder import Binder
from ..arguments.frame import ADDRESS
from .driver import DriverError
from .function import Function
from .stream import Stream


class Parameters:
    """A buffer of parameters in the driver's form. Each launch copies it, so it is reused."""

    def __init__(self, binder: Binder) -> None:
        self.data = bytearray(binder.size)
        self._pinned = (ctypes.c_char * binder.size).from_buffer(self.data)
        addresses = [ctypes.addressof(self._pinned) + slot.start for slot in binder.slots]
        self._pointers = (ctypes.c_void_p * len(addresses))(*addresses)
        self.pointers = ctypes.addressof(self._pointers) if addresses else 0


class Plan(NamedTuple):
    stream: Stream
    function: Function
    config: Any  # None for an empty range
    binder: Binder

    def reset(self, data: bytearray, offset: int, value: bytes) -> None:
        """Writes `value` where the parameter at `offset` points."""
        (address,) = ADDRESS.unpack_from(data, offset)
        stream = self.stream
        stream.device.driver.call("cuMemcpyHtoDAsync", address, value, len(value), stream.handle)

    def failure(self, error: DriverError) -> LaunchError:
        return LaunchError(f"cannot launch '{self.function.name}': {error}")
