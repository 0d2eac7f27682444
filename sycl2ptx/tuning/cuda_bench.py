"""Allocates, copies and times on a GPU for `bench`. All work goes on the queue's stream."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack

from ..runtime.arguments.spans import Span
from ..runtime.backend import Backend
from ..runtime.cuda.device import Device


class Cuda:
    is_gpu = True

    def __init__(self, backend: Backend, cleanup: ExitStack) -> None:
        device = backend.current()
        assert isinstance(device, Device)
        cleanup.enter_context(device)
        self._backend, self._cleanup = backend, cleanup
        self._driver = device.driver
        self._api, self._call = device.driver.api, device.driver.call
        self._stream = self._api.CUstream(backend.stream)
        self._events = [self._call("cuEventCreate", 0) for _ in range(2)]
        for event in self._events:
            cleanup.callback(self._api.cuEventDestroy, event)

    def allocate(self, size: int) -> int:
        allocation = self._call("cuMemAlloc", size)
        self._cleanup.callback(self._api.cuMemFree, allocation)
        self._cleanup.callback(self._api.cuStreamSynchronize, self._stream)  # before the free
        return int(allocation)

    def await_producers(self, original: Span) -> None:
        for producer in {use.array.stream for use in original.uses} - {None, self._backend.stream}:
            self._call("cuStreamSynchronize", self._api.CUstream(producer))

    def fill(self, address: int, original: Span) -> None:
        self.await_producers(original)
        copy = "cuMemcpyDtoDAsync" if original.uses[0].array.is_on_gpu else "cuMemcpyHtoDAsync"
        self._call(copy, address, original.start, original.size, self._stream)

    def fetch(self, destination: int, address: int, size: int) -> None:
        self._call("cuMemcpyDtoHAsync", destination, address, size, self._stream)
        self._backend.wait()

    def seconds_for(self, start: Callable[[], None]) -> float:
        before, after = self._events
        self._call("cuEventRecord", before, self._stream)
        start()
        self._call("cuEventRecord", after, self._stream)
        self._backend.wait()
        return self._driver.milliseconds_between(before, after) / 1000
