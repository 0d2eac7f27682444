"""Orders work on a CUDA stream, and keeps its kernels and arrays alive until that work ends.

Callers must make the device's context current.
"""

from __future__ import annotations

import operator
import threading
from collections import deque
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

from ...errors import LaunchError, OptionError
from .device import Device
from .driver import DriverError

LEGACY_STREAM, PER_THREAD_STREAM = 1, 2

# An event after every launch would slow small kernels, so one stands for a batch of them.
_BATCH_LAUNCHES = 64
_BATCH_BYTES = 16 << 20
# The host may run far ahead of the GPU, and must not fill it with arrays that only we hold.
_MOST_BYTES_BEHIND = 1 << 30


def stream_handle(stream: Any) -> int:
    """Returns a stream's handle. 0 becomes the legacy stream, as the array protocols require."""
    handle = stream or 0
    if hasattr(stream, "__cuda_stream__"):
        protocol = stream.__cuda_stream__
        answer = protocol() if callable(protocol) else protocol
        if not isinstance(answer, tuple | list) or len(answer) != 2 or answer[0] != 0:
            raise OptionError(f"__cuda_stream__ gives {answer!r}, and we read (0, handle)")
        handle = answer[1]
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


@dataclass
class _Batch:
    held: list[object]
    size: int
    end: Any = None  # an event


class Stream:
    """A stream, and batches of the objects that its unfinished launches need.

    Callers must hold `lock`. The exception is repeating a launch that is in `held` both before and
    after the driver call, because a batch leaves `held` before its end is marked on the stream.
    """

    def __init__(self, device: Device, handle: int, owner: object) -> None:
        self.device = device
        self.number = handle
        self.handle = device.driver.api.CUstream(handle)
        self.lock = threading.RLock()
        # The launches of the newest batch. One that is found here needs no `hold` to be repeated.
        self.held: dict[Hashable, Any] = {}
        self._driver = device.driver
        self._owner = owner  # would destroy the stream when it goes
        self._sizes: dict[int, int] = {}  # of the newest batch's arrays, by address
        self._earlier: deque[_Batch] = deque()
        self._spare_events: list[Any] = []
        self._unconfirmed: dict[str, None] = {}  # kernels launched since the last wait
        if self._driver.call("cuStreamGetCtx", self.handle) != device.context:
            raise LaunchError(
                f"the stream does not belong to the primary context of cuda:{device.ordinal}"
            )

    def hold(self, name: str, key: Hashable, value: object, sizes: Mapping[int, int]) -> None:
        """Keeps `value`, with arrays of these `sizes`, alive until the next launch has ended."""
        held_sizes = self._sizes
        has_new_arrays = not sizes.keys() <= held_sizes.keys()
        if len(self.held) >= _BATCH_LAUNCHES or (
            has_new_arrays and sum(held_sizes.values()) >= _BATCH_BYTES
        ):
            self._end_batch()
        self.held[key] = value
        held_sizes.update(sizes)
        self._unconfirmed[name] = None

    def follow(self, other: int) -> None:
        """Makes later work on this stream wait for what is now on the other."""
        if not self._is_captured_without(other):
            self._order(self._driver.api.CUstream(other), self.handle)

    def lead(self, other: int) -> None:
        """Makes later work on the other stream wait for what is now on this one."""
        if not self._is_captured_without(other):
            self._order(self.handle, self._driver.api.CUstream(other))

    def synchronize(self) -> None:
        names, self._unconfirmed = self._unconfirmed, {}
        self._take_batch()
        try:
            self._driver.call("cuStreamSynchronize", self.handle)
        except DriverError as error:
            self._release()  # a fault ends all work in the context
            after = f" after launching {', '.join(map(repr, names))}" if names else ""
            raise LaunchError(
                f"cuda:{self.device.ordinal} failed{after}: {error}; "
                'Queue("cpu", check=True) or compute-sanitizer can find the line'
            ) from None
        self._release()

    def close(self) -> None:
        """Waits for the stream and frees its events. As a finalizer, it cannot report errors."""
        try:
            with self.device:
                if (self.held or self._earlier) and not self._is_capturing():
                    self.synchronize()
                while self._spare_events:
                    self._driver.call("cuEventDestroy", self._spare_events.pop())
        except LaunchError:
            pass

    def _end_batch(self) -> None:
        if self._is_capturing():
            return
        earlier, api = self._earlier, self._driver.api
        newest = self._take_batch()
        newest.end = self._record(self.handle)
        while earlier:
            if earlier[0].end is None:  # an interrupted wait left it; the next event covers it too
                newest.held += earlier.popleft().held
                continue
            is_far_behind = sum(batch.size for batch in earlier) - newest.size > _MOST_BYTES_BEHIND
            ask = api.cuEventSynchronize if is_far_behind else api.cuEventQuery
            if ask(earlier[0].end)[0]:  # not ready, or a fault that `wait` will report
                break
            self._spare_events.append(earlier.popleft().end)

    def _take_batch(self) -> _Batch:
        self._earlier.append(batch := _Batch([], sum(self._sizes.values())))
        while self.held:
            batch.held.append(self.held.popitem()[1])
        self._sizes.clear()
        return batch

    def _is_capturing(self) -> bool:
        """Whether a CUDA graph is being captured, which waiting or querying would spoil."""
        status, capture = self._driver.api.cuStreamIsCapturing(self.handle)
        if status:
            return bool(status.name == "CUDA_ERROR_STREAM_CAPTURE_IMPLICIT")
        return bool(capture)

    def _is_captured_without(self, other: int) -> bool:
        """Whether this stream is being captured and the other is not, so they cannot be ordered."""
        api = self._driver.api
        status, capture = api.cuStreamIsCapturing(self.handle)
        if status or not capture:
            return False
        status, capture = api.cuStreamIsCapturing(api.CUstream(other))
        return bool(status or not capture)

    def _order(self, earlier: Any, later: Any) -> None:
        event = self._record(earlier)
        self._spare_events.append(event)  # a wait is unaffected by later records
        self._driver.call("cuStreamWaitEvent", later, event, 0)

    def _release(self) -> None:
        self._spare_events += (batch.end for batch in self._earlier if batch.end is not None)
        self._earlier.clear()

    def _record(self, stream: Any) -> Any:
        if self._spare_events:
            event = self._spare_events.pop()
        else:
            flags = self._driver.api.CUevent_flags.CU_EVENT_DISABLE_TIMING
            event = self._driver.call("cuEventCreate", int(flags))
        self._driver.call("cuEventRecord", event, stream)
        return event
