"""A strict stand-in for `cuda.bindings.driver`, with its real structs, enums and signatures.

Its GPUs are the CPU executor. Work runs only when something waits for it, so a missing wait shows
as a wrong result. Misuse fails an assertion; what a real driver would refuse returns its code.
"""

import ctypes
import inspect
import itertools
import json
import re
import threading
from collections import defaultdict, deque
from math import prod
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from cuda.bindings import driver as real

from sycl2ptx.lowering.dimensions import CudaOrder
from sycl2ptx.runtime.cpu.executor import CpuKernel

H100 = json.loads((Path(__file__).parent.parent / "data/h100-device.json").read_text())
NEED_NO_CONTEXT = ("cuInit", "cuDriver", "cuDevice", "cuCtx", "cuGet")
POISON = 0xA5


class Refused(Exception):
    pass


def require(condition, code):
    if not condition:
        raise Refused(code)


def handle_of(value, kind):
    assert isinstance(value, kind), value
    return int(value)


class FakeDriver:
    def __init__(self):
        self.gpus = [dict(H100)]
        self.version, self.newest_ptx = 13000, (9, 0)
        self.registers, self.clusters_that_fit = 32, 16
        self.clock, self.milliseconds_for = 0.0, lambda launch, ptx: 1.0
        self.printf_bytes, self.has_printed = 1 << 20, False
        self.failures = {}  # a result's name, by function
        self.calls, self.launches = [], []
        self.kernels_by_ptx, self.modules, self.allocations = {}, {}, {}
        self.stream_devices, self.events = {}, {}
        self.pending = defaultdict(deque)  # by stream
        self.capturing = set()  # streams
        self._callbacks = []
        self._handles = itertools.count(0x1000)
        self._contexts = defaultdict(list)  # by thread

    def __getattr__(self, name):
        if name.startswith("CU"):
            return getattr(real, name)
        signature = inspect.signature(getattr(real, name))
        action = object.__getattribute__(self, f"_{name}")

        def call(*arguments):
            signature.bind(*arguments)
            self.calls.append(name)
            assert self.context_stack or name.startswith(NEED_NO_CONTEXT), f"{name}: no context"
            try:
                require(name not in self.failures, self.failures.get(name))
                output = action(*arguments)
            except Refused as refused:
                has_output = "return" in inspect.getsource(action)
                return (getattr(real.CUresult, f"CUDA_ERROR_{refused}"), *[None] * has_output)
            return (real.CUresult.CUDA_SUCCESS, *([] if output is None else [output]))

        return call

    @property
    def context_stack(self):
        """The ordinals of the thread's contexts."""
        return self._contexts[threading.get_ident()]

    def register(self, kernel, ptx):
        """Says which kernel to run for this PTX, without keeping the kernel alive."""
        self.kernels_by_ptx[ptx] = (kernel.lowered, kernel.dimensions)

    def new_stream(self, ordinal=0):
        handle = next(self._handles)
        self.stream_devices[handle] = ordinal
        return handle

    def on_device(self, values, ordinal=0):
        """A copy of a NumPy array, in memory that the driver knows as its own."""
        array = np.array(values)
        self.allocations[array.ctypes.data] = (array, ordinal)
        return array

    def drain(self, stream, until=lambda: False):
        while self.pending[stream] and not until():
            self.pending[stream].popleft()()

    def execute(self, module, launch, arguments):
        module.executor = module.executor or CpuKernel(module.lowered, check=False, optimization=1)
        module.executor.run(**launch, dimensions=module.dimensions, arguments=arguments, regions=())

    def _stream(self, stream):
        handle = handle_of(stream, real.CUstream)
        assert handle in (1, 2) or handle in self.stream_devices
        return handle

    def _function(self, function):
        module = self.modules[handle_of(function, real.CUfunction)]
        assert module.ordinal == self.context_stack[-1]
        return module

    def _ordinal_at(self, address, size=1):
        for start, (memory, ordinal) in self.allocations.items():
            if start <= address and address + size <= start + memory.nbytes:
                return ordinal
        return None

    def _cuInit(self, flags):
        require(self.gpus, "NO_DEVICE")

    def _cuDriverGetVersion(self):
        return self.version

    def _cuGetErrorString(self, status):
        return status.name.removeprefix("CUDA_ERROR_").lower().replace("_", " ").encode()

    def _cuGetProcAddress(self, name, version, flags):
        assert name == b"cuLaunchKernelEx" and 11060 <= version <= self.version

        @ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_void_p] * 4)
        def launch(config, function, parameters, extra):
            handles = real.CUlaunchConfig(config), real.CUfunction(function)
            return int(self.cuLaunchKernelEx(*handles, parameters or 0, extra)[0])

        self._callbacks.append(launch)
        return ctypes.cast(launch, ctypes.c_void_p).value

    def _cuDeviceGetCount(self):
        return len(self.gpus)

    def _cuDeviceGet(self, ordinal):
        return real.CUdevice(ordinal)

    def _cuDeviceGetName(self, length, device):
        return self.gpus[int(device)]["name"].encode().ljust(length, b"\0")

    def _cuDeviceGetAttribute(self, attribute, device):
        return self.gpus[int(device)][attribute.name.removeprefix("CU_DEVICE_ATTRIBUTE_").lower()]

    def _cuDevicePrimaryCtxRetain(self, device):
        return real.CUcontext(1 + handle_of(device, real.CUdevice))

    def _cuCtxGetCurrent(self):
        return real.CUcontext(1 + self.context_stack[-1] if self.context_stack else 0)

    def _cuCtxPushCurrent(self, context):
        self.context_stack.append(handle_of(context, real.CUcontext) - 1)

    def _cuCtxPopCurrent(self):
        return real.CUcontext(1 + self.context_stack.pop())

    def _cuCtxGetLimit(self, limit):
        assert limit.name == "CU_LIMIT_PRINTF_FIFO_SIZE" and self.context_stack
        return self.printf_bytes

    def _cuCtxSetLimit(self, limit, size):
        assert limit.name == "CU_LIMIT_PRINTF_FIFO_SIZE" and self.context_stack
        require(not self.has_printed, "INVALID_VALUE")
        self.printf_bytes = size

    def _cuModuleLoadDataEx(self, image, count, options, values):
        if image.startswith(b"\x7fELF"):
            require(self.version >= 13000, "INVALID_IMAGE")
            ptx = list(self.kernels_by_ptx)[-1]
        else:
            assert image.endswith(b"\0")
            ptx = image[:-1].decode()
            version = tuple(map(int, re.search(r"\.version (\d+)\.(\d+)", ptx).groups()))
            require(version <= self.newest_ptx, "UNSUPPORTED_PTX_VERSION")
        lowered, dimensions = self.kernels_by_ptx[ptx]
        gpu, target = self.gpus[self.context_stack[-1]], re.search(r"\.target sm_(\d+)", ptx)[1]
        capability = 10 * gpu["compute_capability_major"] + gpu["compute_capability_minor"]
        require(int(target) <= capability, "INVALID_PTX")
        parameters = re.search(rf"\.entry {re.escape(lowered.symbol)}\(([^)]*)\)", ptx)[1]
        declarations = re.findall(r"\.[busf](\d+) [^,\[]*(?:\[(\d+)\])?", parameters)
        self.modules[handle := next(self._handles)] = SimpleNamespace(
            ordinal=self.context_stack[-1],
            image=image,
            ptx=ptx,
            options={name.name: value for name, value in zip(options, values, strict=True)},
            lowered=lowered,
            dimensions=dimensions,
            executor=None,
            sizes=[int(bits) // 8 * int(length or 1) for bits, length in declarations],
            static=(static := sum(size for size, _ in lowered.static_local.values())),
            MAX_DYNAMIC_SHARED_SIZE_BYTES=48 * 1024 - static,
            NON_PORTABLE_CLUSTER_SIZE_ALLOWED=0,
        )
        return real.CUmodule(handle)

    def _cuModuleUnload(self, module):
        del self.modules[handle_of(module, real.CUmodule)]

    def _cuModuleGetFunction(self, module, name):
        handle = handle_of(module, real.CUmodule)
        require(name == self.modules[handle].lowered.symbol.encode(), "NOT_FOUND")
        return real.CUfunction(handle)

    def _cuFuncGetAttribute(self, attribute, function):
        known = {"NUM_REGS": self.registers, "SHARED_SIZE_BYTES": self._function(function).static}
        return known[attribute.name.removeprefix("CU_FUNC_ATTRIBUTE_")]

    def _cuFuncSetAttribute(self, function, attribute, value):
        module, name = self._function(function), attribute.name.removeprefix("CU_FUNC_ATTRIBUTE_")
        assert hasattr(module, name)
        require(module.static + value <= H100["max_shared_memory_per_block_optin"], "INVALID_VALUE")
        setattr(module, name, value)

    def _read_config(self, config, module):
        assert isinstance(config, real.CUlaunchConfig)
        values = {each.id.name: each.value for each in config.attrs[: config.numAttrs]}
        cluster = values.pop("CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION", None)
        cooperative = values.pop("CU_LAUNCH_ATTRIBUTE_COOPERATIVE", None)
        assert not values
        if cluster:
            cluster = CudaOrder(cluster.clusterDim.x, cluster.clusterDim.y, cluster.clusterDim.z)
            most = 16 if module.NON_PORTABLE_CLUSTER_SIZE_ALLOWED else 8
            require(prod(cluster) <= most, "INVALID_CLUSTER_SIZE")
        require(config.sharedMemBytes <= module.MAX_DYNAMIC_SHARED_SIZE_BYTES, "INVALID_VALUE")
        return {
            "grid": CudaOrder(config.gridDimX, config.gridDimY, config.gridDimZ),
            "block": CudaOrder(config.blockDimX, config.blockDimY, config.blockDimZ),
            "cluster": cluster,
            "cooperative": bool(cooperative and cooperative.cooperative),
            "dynamic_local_bytes": config.sharedMemBytes,
        }

    def _cuOccupancyMaxActiveClusters(self, function, config):
        require(self._read_config(config, self._function(function))["cluster"], "INVALID_VALUE")
        return self.clusters_that_fit

    def _cuLaunchKernelEx(self, config, function, parameters, extra):
        module, stream = self._function(function), self._stream(config.hStream)
        launch = self._read_config(config, module)
        require(all(launch["grid"]) and all(launch["block"]) and not extra, "INVALID_VALUE")
        pointers = (ctypes.c_void_p * len(module.sizes)).from_address(parameters)
        arguments = list(map(ctypes.string_at, pointers, module.sizes))
        self.has_printed |= "vprintf" in module.ptx
        self.launches.append(SimpleNamespace(**launch, stream=stream, arguments=arguments))

        def run():
            assert int(function) in self.modules, "the module was unloaded too early"
            self.clock += self.milliseconds_for(launch, module.ptx)
            self.execute(module, launch, arguments)

        self.pending[stream].append(run)

    def _cuMemAlloc(self, size):
        require(size, "INVALID_VALUE")
        memory = np.full(size + 256, POISON, np.uint8)
        memory = memory[-memory.ctypes.data % 256 :][:size]
        self.allocations[memory.ctypes.data] = (memory, self.context_stack[-1])
        return real.CUdeviceptr(memory.ctypes.data)

    def _cuMemFree(self, address):
        assert not any(self.pending.values()), "memory was freed while work was pending"
        self.allocations.pop(handle_of(address, real.CUdeviceptr))[0][:] = POISON

    def _cuMemcpyHtoDAsync(self, device, host, size, stream):
        assert self._ordinal_at(device, size) == self.context_stack[-1]
        self.pending[self._stream(stream)].append(lambda: ctypes.memmove(device, host, size))

    def _cuMemcpyDtoHAsync(self, host, device, size, stream):
        assert self._ordinal_at(device, size) == self.context_stack[-1]
        self.pending[self._stream(stream)].append(lambda: ctypes.memmove(host, device, size))

    def _cuMemcpyDtoDAsync(self, to, source, size, stream):
        assert self._ordinal_at(source, size) is not None
        self._cuMemcpyHtoDAsync(to, source, size, stream)

    def _cuPointerGetAttributes(self, count, attributes, address):
        ordinal = self._ordinal_at(address)
        known = {"MEMORY_TYPE": 0 if ordinal is None else 2, "IS_MANAGED": False}
        known["DEVICE_ORDINAL"] = ordinal or 0
        return [known[a.name.removeprefix("CU_POINTER_ATTRIBUTE_")] for a in attributes[:count]]

    def _cuStreamGetCtx(self, stream):
        ordinal = self.stream_devices.get(self._stream(stream), self.context_stack[-1])
        return real.CUcontext(1 + ordinal)

    def _cuStreamIsCapturing(self, stream):
        return real.CUstreamCaptureStatus(int(self._stream(stream) in self.capturing))

    def _cuStreamSynchronize(self, stream):
        assert self._stream(stream) not in self.capturing
        self.drain(self._stream(stream))

    def _cuStreamWaitEvent(self, stream, event, flags):
        record = self.events[handle_of(event, real.CUevent)]
        self.pending[self._stream(stream)].append(
            lambda: self.drain(record.stream, until=lambda: record.is_done)
        )

    def _cuEventCreate(self, flags):
        self.events[handle := next(self._handles)] = None
        return real.CUevent(handle)

    def _cuEventRecord(self, event, stream):
        assert handle_of(event, real.CUevent) in self.events
        record = SimpleNamespace(stream=self._stream(stream), is_done=False)
        self.events[int(event)] = record
        self.pending[record.stream].append(lambda: vars(record).update(is_done=True, at=self.clock))

    def _cuEventSynchronize(self, event):
        assert not self.capturing
        record = self.events[handle_of(event, real.CUevent)]
        self.drain(record.stream, until=lambda: record.is_done)

    def _cuEventQuery(self, event):
        assert not self.capturing
        require(self.events[handle_of(event, real.CUevent)].is_done, "NOT_READY")

    def _cuEventElapsedTime(self, start, end):
        first, last = (self.events[handle_of(each, real.CUevent)] for each in (start, end))
        require(first.is_done and last.is_done, "NOT_READY")
        return last.at - first.at

    def _cuEventDestroy(self, event):
        del self.events[handle_of(event, real.CUevent)]


class CudaInterfaceArray:
    """A NumPy array that passes for one on a GPU."""

    def __init__(self, array, **entries):
        self.array = array
        self.__cuda_array_interface__ = {**array.__array_interface__, "stream": None, **entries}


class DlpackArray:
    """A NumPy array behind DLPack alone, on whichever device it claims."""

    def __init__(self, array, device=(2, 0), is_old=False):
        self.array, self.device, self.is_old = array, device, is_old
        self.streams = []

    def __dlpack_device__(self):
        return self.device

    def __dlpack__(self, *, stream=None, **newer):
        if self.is_old and newer:
            raise TypeError("unexpected keyword argument")
        self.streams.append(stream)
        return self.array.__dlpack__(**newer)
