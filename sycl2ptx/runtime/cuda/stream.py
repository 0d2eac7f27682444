"""A CUDA stream, and the objects that must outlive the work on it. The context is current."""

from __future__ import annotations

import operator
from collections import deque
from typing import Any

from ...errors import LaunchError, OptionError
from .device import Device

LEGACY_STREAM, PER_THREAD_STREAM = 1, 2

# An event after every launch would slow small kernels, so one stands for a batch of them.
_BATCH_LAUNCHES = 64
_BATCH_BYTES = 16 << 20


def stream_handle(stream: Any) -> int:
    """Stream 0 is given as the legacy stream that it stands for, as the array protocols demand."""
    handle = stream or 0
    if hasattr(stream, "__cuda_stream__"):
        protocol = stream.__cuda_stream__
        _, handle = protocol() if callable(protocol) else protocol
    elif hasattr(stream, "cuda_stream"):  # PyTorch
        handle = stream.cuda_stream
    elif hasattr(stream, "ptr"):  # CuPy
        handle = stream.ptr
    elif type(stream).__name__ in ("CUstream", "cudaStream_t"):
        handle = int(stream)
    if not hasattr(handle, "__index__") or not 0 <= (handle := operator.index(handle)) < 2**64:
        raise OptionError(f"expected a CUDA stream or its handle, not {stream!r}")
    if handle == PER_THREAD_STREAM:
        raise OptionError("the per-thread default stream differs between threads; create a stream")
    return int(handle) or LEGACY_STREAM


class Stream:
    def __init__(self, device: Device, handle: int, owner: object) -> None:
        self._device = device
        self._driver = driver = device.driver
        self._owner = owner  # would destroy the stream when it goes
        self.handle = driver.api.CUstream(handle)
        if int(driver.call("cuStreamGetCtx", self.handle)) != device.context_handle:
            raise LaunchError(
                f"the stream does not belong to the primary context of cuda:{device.ordinal}"
            )
        self._batch: set[object] = set()
        self._batch_bytes = 0
        self._earlier_batches: deque[tuple[Any, set[object]]] = deque()
        self._spare_events: list[Any] = []

    def hold(self, job: object, size: int) -> None:
        """Keeps a job that was just launched, and its `size` bytes of arrays, until it is done."""
        if job in self._batch:
            return
        self._batch.add(job)
        self._batch_bytes += size
        if len(self._batch) < _BATCH_LAUNCHES and self._batch_bytes < _BATCH_BYTES:
            return
        self._earlier_batches.append((self._record(self.handle), self._batch))
        self._batch, self._batch_bytes = set(), 0
        batches = self._earlier_batches
        while batches and not self._driver.api.cuEventQuery(batches[0][0])[0]:
            self._spare_events.append(batches.popleft()[0])

    def order(self, earlier: Any, later: Any) -> None:
        """What is put on `later` from now on waits for what is on `earlier` now."""
        event = self._record(earlier)
        self._spare_events.append(event)  # a wait is unaffected by later records
        self._driver.call("cuStreamWaitEvent", later, event, 0)

    def synchronize(self) -> None:
        try:
            self._driver.call("cuStreamSynchronize", self.handle)
        except LaunchError:
            self._release()  # a fault ends all work in the context
            raise
        self._release()

    def close(self) -> None:
        """Runs as a finalizer, which has nobody to report a failure to."""
        try:
            with self._device.current():
                if self._batch or self._earlier_batches:
                    self.synchronize()
                while self._spare_events:
                    self._driver.call("cuEventDestroy", self._spare_events.pop())
        except LaunchError:
            pass

    def _release(self) -> None:
        self._spare_events += (event for event, _ in self._earlier_batches)
        self._earlier_batches.clear()
        self._batch, self._batch_bytes = set(), 0

    def _record(self, stream: Any) -> Any:
        if self._spare_events:
            event = self._spare_events.pop()
        else:
            flags = self._driver.api.CUevent_flags.CU_EVENT_DISABLE_TIMING
            event = self._driver.call("cuEventCreate", int(flags))
        self._driver.call("cuEventRecord", event, stream)
        return event
