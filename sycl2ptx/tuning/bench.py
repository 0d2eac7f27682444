"""Runs a launch on copies of its arrays, and times it on its device."""

from __future__ import annotations

import ctypes
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Protocol

import numpy as np

from ..core.description import Layout
from ..errors import LaunchError
from ..kernel import Kernel
from ..runtime.arguments.frame import ADDRESS, ArrayUse, Frame
from ..runtime.arguments.spans import Span, host_spans
from ..runtime.backend import Backend, Launcher
from .agreement import Outputs


class Device(Protocol):
    is_gpu: bool

    def allocate(self, size: int) -> int:
        """Returns the address of new memory, which lives until the device is closed."""

    def await_producers(self, original: Span) -> None: ...

    def fill(self, address: int, original: Span) -> None: ...

    def fetch(self, destination: int, address: int, size: int) -> None: ...

    def seconds_for(self, start: Callable[[], None]) -> float: ...


class Host:
    is_gpu = False

    def __init__(self) -> None:
        self._allocations: list[Any] = []

    def allocate(self, size: int) -> int:
        self._allocations.append(memory := np.empty(size, np.uint8))
        return memory.ctypes.data

    def await_producers(self, original: Span) -> None:
        pass

    def fill(self, address: int, original: Span) -> None:
        ctypes.memmove(address, original.start, original.size)

    def fetch(self, destination: int, address: int, size: int) -> None:
        ctypes.memmove(destination, address, size)

    def seconds_for(self, start: Callable[[], None]) -> float:
        began = time.perf_counter()
        start()
        return time.perf_counter() - began


def refuse_indirection(kernel: Kernel) -> None:
    """Refuses arrays that hold pointers, through which a trial could write the user's data."""

    def has_pointer(layout: Layout, is_in_array: bool) -> bool:
        is_pointer = layout.kind in ("pointer", "accessor")
        if is_pointer and is_in_array:
            return True
        if layout.element and layout.kind != "local_accessor":
            return has_pointer(layout.element, is_in_array or is_pointer)
        return any(has_pointer(member.layout, is_in_array) for member in layout.members)

    for parameter in kernel.parameters:
        if has_pointer(parameter.layout, is_in_array=False):
            raise LaunchError(
                f"the elements of '{parameter.name}' hold pointers, whose targets cannot be copied"
            )


def measure(
    backend: Backend, launcher: Launcher, frame: Frame, repeats: int
) -> tuple[Outputs, list[float]]:
    """Returns the outputs of one run and the times of `repeats` more, all from the same data."""
    with _opened(backend) as device:
        spans = _spans(frame.arrays)
        copies = [(span.relocate(device.allocate(span.room), frame.data), span) for span in spans]
        frame.arrays = [_moved(use, frame, device) for use in frame.arrays if use.array.size]
        for address, span in copies:
            device.fill(address, span)
        start = launcher.bind(frame)
        start()
        backend.wait()
        outputs = {use.name: _fetched(use, device) for use in frame.arrays if use.is_written}
        times = []
        for _ in range(repeats):
            for address, span in copies:
                if any(use.is_written for use in span.uses):
                    device.fill(address, span)
            times.append(device.seconds_for(start))
        return outputs, times


def copied_to_host(backend: Backend, frame: Frame) -> tuple[bytearray, Host]:
    """Copies a frame's arrays to the host, and returns its bytes pointing to the copies.

    The copies live as long as the returned `Host`.
    """
    data, host = frame.data.copy(), Host()
    with _opened(backend) as device:
        for span in _spans(frame.arrays):
            address = span.relocate(host.allocate(span.room), data)
            if span.uses[0].array.is_on_gpu:
                device.await_producers(span)
                device.fetch(address, span.start, span.size)
            else:
                host.fill(address, span)
    return data, host


@contextmanager
def _opened(backend: Backend) -> Iterator[Device]:
    if backend.stream is None:
        yield Host()
        return
    from .cuda_bench import Cuda

    with ExitStack() as cleanup:
        yield Cuda(backend, cleanup)


def _spans(uses: list[ArrayUse]) -> list[Span]:
    """Groups overlapping arrays into spans, on the host and on the GPU, to be copied together."""
    on_gpu = {use.offset: use for use in uses if use.array.is_on_gpu}
    disguised = [use._replace(array=use.array._replace(is_on_gpu=False)) for use in on_gpu.values()]
    gpu_spans = [
        span._replace(uses=[on_gpu[use.offset] for use in span.uses])
        for span in host_spans(disguised)
    ]
    return host_spans(uses) + gpu_spans


def _moved(use: ArrayUse, frame: Frame, device: Device) -> ArrayUse:
    (address,) = ADDRESS.unpack_from(frame.data, use.offset)
    array = use.array._replace(
        address=address, is_on_gpu=device.is_gpu, ordinal=None, stream=None, library=None
    )
    return use._replace(array=array)


def _fetched(use: ArrayUse, device: Device) -> np.ndarray[Any, Any]:
    values = np.empty(use.array.shape, use.array.dtype)
    device.fetch(values.ctypes.data, use.array.address, use.array.size)
    return values
