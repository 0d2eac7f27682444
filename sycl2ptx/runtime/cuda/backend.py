"""The backend that launches kernels on a GPU.

A launch on GPU arrays is asynchronous. One with host arrays copies them in, runs, and copies them
back before it returns, so that the next launch and the caller see the same memory.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple
from weakref import finalize

from ...launching.gpus import Gpu
from ...launching.request import Launch
from ...launching.resources import Resources
from ..arguments.binder import Arguments, binder_of
from ..arguments.frame import ADDRESS, ArgumentError, ArrayUse, Frame
from ..arguments.libraries import Library
from ..arguments.spans import Span, host_spans
from ..backend import Launcher, Shortcut
from .device import Device, open_device
from .driver import DriverError
from .plan import Parameters, Plan
from .shortcut import shortcut_for
from .stream import LEGACY_STREAM, Stream, stream_handle

if TYPE_CHECKING:
    from ...kernel import Kernel


class CudaBackend:
    def __init__(self, ordinal: int, stream: object) -> None:
        self.name = f"cuda:{ordinal}"
        self.stream: int | None = (handle := stream_handle(stream))
        self._device = open_device(ordinal)
        with self._device:
            self._stream = Stream(self._device, handle, stream)
        finalize(self, self._stream.close)

    def current(self) -> Device:
        return self._device

    def target(self, kernel: Kernel) -> tuple[Resources, Gpu]:
        return self._device.function(kernel).resources, self._device.gpu

    def launcher(self, kernel: Kernel, launch: Launch) -> Launcher:
        function = self._device.function(kernel)
        with self._device:
            config = None if launch.is_empty else function.configure(launch, self._stream.handle)
        return _Launcher(self, Plan(self._stream, function, config, binder_of(kernel)))

    def wait(self) -> None:
        with self._device, self._stream.lock:
            self._stream.synchronize()


class _Job(NamedTuple):
    frame: Frame
    sizes: dict[int, int]  # of the arrays on the GPU, by address
    other_streams: set[int]
    libraries: set[Library]  # whose current streams count too
    spans: list[Span]


class _Launcher:
    def __init__(self, backend: CudaBackend, plan: Plan) -> None:
        self._backend = backend  # would close the stream when it goes
        self._plan = plan
        self._parameters = Parameters(plan.binder)  # under the stream's lock
        self._stream = plan.stream
        self._device = plan.stream.device
        self._driver = self._device.driver

    def bind(self, frame: Frame) -> Callable[[], None]:
        job = _Job(frame, {}, set(), set(), host_spans(frame.arrays))
        for use in frame.arrays:
            array = use.array
            if not array.size:
                ADDRESS.pack_into(frame.data, use.offset, 0)
            elif array.is_on_gpu:
                if array.ordinal != self._device.ordinal:
                    _check_device(self._device, use)
                if array.stream is not None and array.stream != self._stream.number:
                    job.other_streams.add(array.stream)
                if array.library:
                    job.libraries.add(array.library)
                job.sizes[array.address] = array.size
        return partial(self._start, job)

    def shortcut(self, args: Arguments, frame: Frame) -> Shortcut | None:
        return shortcut_for(self._plan, args, frame)

    def _start(self, job: _Job) -> None:
        if self._driver.api.cuCtxGetCurrent()[1] == self._device.context:
            self._start_in_context(job)
        else:
            with self._device:
                self._start_in_context(job)

    def _start_in_context(self, job: _Job) -> None:
        try:
            with self._stream.lock:
                if job.spans:
                    self._run_with_copies(job)
                else:
                    self._launch(job, job.frame.data)
        except DriverError as error:
            raise self._plan.failure(error) from None

    def _launch(self, job: _Job, data: bytearray) -> None:
        plan, stream = self._plan, self._stream
        if job.frame not in stream.held:
            stream.hold(plan.function.name, job.frame, (plan.function, job), job.sizes)
        others = job.other_streams
        for library in job.libraries:
            if (
                other := library.current_stream(self._device.ordinal) or LEGACY_STREAM
            ) != stream.number:
                others = others | {other}
        for other in others:
            stream.follow(other)
        for offset, value in job.frame.resets:
            plan.reset(data, offset, value)
        if plan.config is not None:
            self._parameters.data[:] = data
            (status,) = self._driver.api.cuLaunchKernelEx(
                plan.config, plan.function.handle, self._parameters.pointers, 0
            )
            if status:
                raise self._driver.error("cuLaunchKernelEx", status)
        for other in others:
            stream.lead(other)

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
            self._stream.synchronize()
            for span, start in zip(job.spans, starts, strict=True):
                for offset, size in span.written(self._is_only_read):
                    call("cuMemcpyDtoHAsync", span.start + offset, start + offset, size, stream)
            self._stream.synchronize()
        except BaseException:
            self._driver.api.cuStreamSynchronize(stream)  # the copies may still be in use
            raise
        finally:
            for allocation in allocations:
                self._driver.api.cuMemFree(allocation)

    def _is_only_read(self, use: ArrayUse) -> bool:
        return self._plan.function.only_read.holds_for(*self._plan.binder.place_of(use.offset))


def _check_device(device: Device, use: ArrayUse) -> None:
    ordinal = use.array.ordinal
    if ordinal is None:
        api = device.driver.api
        attributes = [
            api.CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
            api.CUpointer_attribute.CU_POINTER_ATTRIBUTE_IS_MANAGED,
            api.CUpointer_attribute.CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
        ]
        memory_type, is_managed, ordinal = device.driver.call(
            "cuPointerGetAttributes", len(attributes), attributes, use.array.address
        )
        if not memory_type:
            raise ArgumentError(use.name, "the driver does not know the array's address")
        if is_managed or memory_type == int(api.CUmemorytype.CU_MEMORYTYPE_HOST):
            return
    if ordinal != device.ordinal:
        problem = f"the array is on cuda:{ordinal}, not on cuda:{device.ordinal}"
        raise ArgumentError(use.name, problem)
