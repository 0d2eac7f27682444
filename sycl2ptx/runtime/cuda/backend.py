"""Launches on a GPU.

A launch on GPU arrays is asynchronous. One with host arrays copies them in, runs, and copies them
back before it returns, so that the next launch and the caller see the same memory.
"""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import finalize

from ...errors import LaunchError
from ..arguments.binder import binder_of
from ..arguments.frame import ADDRESS, ArrayUse, Frame
from ..arguments.spans import Span, host_spans
from ..arguments.writers import ArgumentError
from ..backend import Launcher
from ..launch.gpus import Gpu
from ..launch.request import Launch
from ..launch.resources import Resources
from .device import open_device
from .driver import DriverError
from .function import Function
from .stream import Stream, stream_handle

if TYPE_CHECKING:
    from ...program import Kernel


class _Plan(NamedTuple):
    """What the launches of one kernel with one set of sizes share."""

    function: Function
    config: Any  # None for an empty range
    parameters: Any  # the driver copies them during the call, so one buffer serves every launch
    pointers: Any  # to each parameter
    pointers_address: int


class _Job:
    __slots__ = ("frame", "other_streams", "plan", "size", "spans")

    def __init__(self, plan: _Plan, frame: Frame) -> None:
        self.plan = plan
        self.frame = frame
        self.size = 0
        self.spans: list[Span] = []
        self.other_streams: set[int] = set()


class CudaBackend:
    def __init__(self, ordinal: int, stream: object) -> None:
        self.name = f"cuda:{ordinal}"
        self.stream: int | None = (handle := stream_handle(stream))
        self._device = open_device(ordinal)
        self._driver = self._device.driver
        with self._device.current():
            self._stream = Stream(self._device, handle, stream)
        self._lock = threading.RLock()
        self._unconfirmed: dict[str, None] = {}  # kernels launched since the last wait
        finalize(self, self._stream.close)

    def target(self, kernel: Kernel) -> tuple[Resources, Gpu]:
        return self._device.function(kernel).resources, self._device.gpu

    def launcher(self, kernel: Kernel, launch: Launch) -> Launcher:
        function, binder = self._device.function(kernel), binder_of(kernel)
        with self._device.current():
            config = None if launch.is_empty else function.configure(launch, self._stream.handle)
        parameters = (ctypes.c_char * binder.size)()
        addresses = [ctypes.addressof(parameters) + slot.start for slot in binder.slots]
        pointers = (ctypes.c_void_p * len(addresses))(*addresses)
        pointers_address = ctypes.addressof(pointers) if addresses else 0
        return partial(self._bind, _Plan(function, config, parameters, pointers, pointers_address))

    def wait(self) -> None:
        with self._lock, self._device.current():
            self._synchronize()

    def _bind(self, plan: _Plan, frame: Frame) -> Callable[[], None]:
        job, has_host_arrays = _Job(plan, frame), False
        for use in frame.arrays:
            array = use.array
            if not array.size:
                ADDRESS.pack_into(frame.data, use.offset, 0)
            elif not array.is_on_gpu:
                has_host_arrays = True
            else:
                if array.ordinal != self._device.ordinal:
                    self._check_device(use)
                if array.stream is not None and array.stream != self.stream:
                    job.other_streams.add(array.stream)
                job.size += array.size
        if has_host_arrays:
            job.spans = host_spans(frame.arrays)
        return partial(self._start, job)

    def _check_device(self, use: ArrayUse) -> None:
        ordinal = use.array.ordinal
        if ordinal is None:
            api = self._driver.api
            attributes = [
                api.CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                api.CUpointer_attribute.CU_POINTER_ATTRIBUTE_IS_MANAGED,
                api.CUpointer_attribute.CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
            ]
            with self._device.current():
                memory_type, is_managed, ordinal = self._driver.call(
                    "cuPointerGetAttributes", len(attributes), attributes, use.array.address
                )
            if not memory_type:
                raise ArgumentError(use.name, "the driver does not know the array's address")
            if is_managed or memory_type == int(api.CUmemorytype.CU_MEMORYTYPE_HOST):
                return
        if ordinal != self._device.ordinal:
            raise ArgumentError(use.name, f"the array is on cuda:{ordinal}, not on {self.name}")

    def _start(self, job: _Job) -> None:
        with self._lock:
            try:
                if int(self._driver.api.cuCtxGetCurrent()[1] or 0) == self._device.context_handle:
                    self._run(job)
                else:
                    with self._device.current():
                        self._run(job)
            except DriverError as error:
                raise LaunchError(f"cannot launch '{job.plan.function.name}': {error}") from None

    def _run(self, job: _Job) -> None:
        if job.spans:
            self._run_with_copies(job)
        else:
            self._launch(job, job.frame.data)

    def _launch(self, job: _Job, data: bytearray) -> None:
        function, config, parameters, _, pointers_address = job.plan
        stream, api = self._stream, self._driver.api
        for other in job.other_streams:
            stream.order(api.CUstream(other), stream.handle)
        for offset, value in job.frame.resets:
            (address,) = ADDRESS.unpack_from(data, offset)
            self._driver.call("cuMemcpyHtoDAsync", address, value, len(value), stream.handle)
        if config is not None:
            parameters.raw = data
            (status,) = api.cuLaunchKernelEx(config, function.handle, pointers_address, 0)
            if status:
                raise self._driver.error("cuLaunchKernelEx", status)
        self._unconfirmed[function.name] = None
        stream.hold(job, job.size)
        for other in job.other_streams:
            stream.order(stream.handle, api.CUstream(other))

    def _run_with_copies(self, job: _Job) -> None:
        call, stream = self._driver.call, self._stream.handle
        data = job.frame.data.copy()
        allocations, starts = [], []
        try:
            for span in job.spans:
                allocations.append(call("cuMemAlloc", span.room))
                starts.append(span.relocate(int(allocations[-1]), data))
                call("cuMemcpyHtoDAsync", starts[-1], span.start, span.size, stream)
            self._launch(job, data)
            self._synchronize()
            for span, start in zip(job.spans, starts, strict=True):
                for offset, size in span.written():
                    call("cuMemcpyDtoHAsync", span.start + offset, start + offset, size, stream)
            self._synchronize()
        except BaseException:
            self._driver.api.cuStreamSynchronize(stream)  # the copies may still be in use
            raise
        finally:
            for allocation in allocations:
                self._driver.api.cuMemFree(allocation)

    def _synchronize(self) -> None:
        names, self._unconfirmed = self._unconfirmed, {}
        try:
            self._stream.synchronize()
        except DriverError as error:
            after = f" after launching {', '.join(map(repr, names))}" if names else ""
            raise LaunchError(
                f"{self.name} failed{after}: {error}; "
                'Queue("cpu", check=True) or compute-sanitizer can find the line'
            ) from None
