"""The driver's functions. What a real driver refuses returns its code; misuse fails an assertion.

An annotated parameter is narrower than its register.
"""

import io
import json
import re
import struct
import time
from contextlib import redirect_stdout
from ctypes import c_int, c_ubyte, c_uint
from math import prod
from pathlib import Path
from types import SimpleNamespace

import pytest

import sycl2ptx

from .. import Fault, Module
from .memory import CAPACITY
from .program import run_program
from .streams import Stream, Timeline

real = pytest.importorskip("cuda.bindings.driver")

H100 = json.loads((Path(__file__).parents[2] / "data/h100-device.json").read_text()) | {
    "max_pitch": 2**31 - 1, "clock_rate": 1_980_000, "memory_clock_rate": 2_619_000,
    "global_memory_bus_width": 5120, "l2_cache_size": 50 << 20, "ecc_enabled": 1, "integrated": 0,
    "pci_domain_id": 0, "pci_bus_id": 0x1B, "pci_device_id": 0, "managed_memory": 1,
    "concurrent_managed_access": 1, "host_native_atomic_supported": 0, "pageable_memory_access": 0,
}  # fmt: skip
_NEED_NO_CONTEXT = ("cuInit", "cuDriver", "cuDevice", "cuGet")
_POLLS_BEFORE_PROGRESS = 100
_REGISTERS = 32


class Refused(Exception):
    pass


def require(condition, code):
    if not condition:
        raise Refused(code)


class Driver:
    """A test may change the public attributes beforehand, and read them afterwards."""

    def __init__(self, *gpus):
        self.gpus = [H100 | each for each in gpus or [{}]]
        self.version, self.newest_ptx, self.clusters_that_fit = 13000, (9, 0), 16
        self.printf_bytes, self.clock = 1 << 20, time.monotonic
        self.calls, self.launches = [], []
        self.fault = None  # the simulator's, which ends all work
        self._objects = [None] * 3  # by handle; CUDA gives the first three a meaning
        self._timeline, self._printed, self._has_printed = Timeline(), io.StringIO(), False
        self._texts, self._peers = {}, set()

    def run(self, command, env=None, cwd=None):
        """Like `subprocess.run` with captured text. A driver runs one program."""
        done = run_program(command, FUNCTIONS, self._serve, env, cwd)
        if self.fault:
            done.stderr += f"the simulator stopped a kernel: {self.fault}\n"
        return done

    def _serve(self, program, memory):
        self._program, self._memory = program, memory
        while call := program.next_call():
            number, self._context, *registers = call
            self.calls.append(name := FUNCTIONS[number])
            assert self._context or name.startswith(_NEED_NO_CONTEXT), f"{name}: no context"
            function = getattr(self, name)
            code, widths = function.__code__, function.__annotations__
            given = zip(code.co_varnames[1 : code.co_argcount], registers, strict=False)
            try:
                function(
                    *(widths[key](each).value if key in widths else each for key, each in given)
                )
                if not name.startswith(_NEED_NO_CONTEXT):
                    self._require_no_fault()
                program.answer(0)
            except Refused as refused:
                program.answer(int(getattr(real.CUresult, f"CUDA_ERROR_{refused}")))

    def _require_no_fault(self):
        require(not self.fault, "ASSERT" if "assertion" in str(self.fault) else "ILLEGAL_ADDRESS")

    def _set(self, address, form, value):
        self._program.write(address, struct.pack(form, value))

    def _get(self, address, form):
        return struct.unpack(form, self._program.read(address, struct.calcsize(form)))

    def _new(self, address, made):
        self._set(address, "Q", len(self._objects))
        self._objects.append(made)

    def _own(self, handle):
        found = self._objects[handle]
        assert found and found.context == self._context, "it is not of the current context"
        return found

    def _enqueue(self, stream, action):
        self._timeline.add(self._own(stream), lambda: self.fault or action())

    def _flush(self):
        if text := self._printed.getvalue():
            self._program.print(text)
            self._printed = io.StringIO()

    # Devices and contexts. A context's handle is one more than its device's ordinal.

    def cuInit(self, flags: c_uint):
        require(self.gpus, "NO_DEVICE")

    def cuDriverGetVersion(self, result):
        self._set(result, "i", self.version)

    def cuGetErrorName(self, status: c_int, result):
        self._set_text(result, real.CUresult(status).name)

    def cuGetErrorString(self, status: c_int, result):
        self._set_text(result, real.CUresult(status).name[11:].lower().replace("_", " "))

    def _set_text(self, address, text):
        if text not in self._texts:
            self._texts[text] = self._memory.allocate("pinned", 0, len(text) + 1)
            self._memory.write(self._texts[text], text.encode() + b"\0")
        self._set(address, "Q", self._texts[text])

    def cuDeviceGetCount(self, result):
        self._set(result, "i", len(self.gpus))

    def cuDeviceGet(self, result, ordinal: c_int):
        self._set(result, "i", ordinal)

    def cuDeviceGetName(self, result, room: c_int, device: c_int):
        self._set(result, f"{room}s", self.gpus[device]["name"].encode())

    def cuDeviceGetUuid_v2(self, result, device: c_int):
        self._set(result, "16s", bytes(range(device, device + 16)))

    def cuDeviceGetAttribute(self, result, attribute: c_int, device: c_int):
        name = real.CUdevice_attribute(attribute).name.removeprefix("CU_DEVICE_ATTRIBUTE_")
        self._set(result, "i", self.gpus[device][name.lower()])

    def cuDeviceGetP2PAttribute(self, result, attribute: c_int, device: c_int, peer: c_int):
        require(device != peer, "INVALID_DEVICE")
        access = real.CUdevice_P2PAttribute.CU_DEVICE_P2P_ATTRIBUTE_ACCESS_SUPPORTED
        self._set(result, "i", attribute == access)  # and no atomics, as over PCI Express

    def cuCtxEnablePeerAccess(self, peer):
        require((self._context, peer) not in self._peers, "PEER_ACCESS_ALREADY_ENABLED")
        self._peers.add((self._context, peer))

    def cuCtxDisablePeerAccess(self, peer):
        require((self._context, peer) in self._peers, "PEER_ACCESS_NOT_ENABLED")
        self._peers.remove((self._context, peer))

    def cuDeviceTotalMem_v2(self, result, device: c_int):
        self._set(result, "Q", CAPACITY)

    def cuDevicePrimaryCtxRetain(self, result, device: c_int):
        self._set(result, "Q", device + 1)

    def cuCtxSynchronize(self):
        self._timeline.finish_context(self._context)
        self._flush()

    def cuCtxGetLimit(self, result, limit: c_int):
        assert limit == real.CUlimit.CU_LIMIT_PRINTF_FIFO_SIZE
        self._set(result, "Q", self.printf_bytes)

    def cuCtxSetLimit(self, limit: c_int, size):
        assert limit == real.CUlimit.CU_LIMIT_PRINTF_FIFO_SIZE
        require(not self._has_printed, "INVALID_VALUE")
        self.printf_bytes = size

    # Memory.

    def cuMemGetInfo_v2(self, free, total):
        self._set(free, "Q", self._memory.free_bytes())
        self._set(total, "Q", CAPACITY)

    def _allocate(self, result, kind, size):
        require(size, "INVALID_VALUE")
        require(size <= self._memory.free_bytes(), "OUT_OF_MEMORY")
        self._set(result, "Q", self._memory.allocate(kind, self._context, size))

    def cuMemAlloc_v2(self, result, size):
        self._allocate(result, "device", size)

    def cuMemAllocManaged(self, result, size, flags: c_uint):
        assert flags == real.CUmemAttach_flags.CU_MEM_ATTACH_GLOBAL
        self._allocate(result, "managed", size)

    def cuMemHostAlloc(self, result, size, flags: c_uint):
        assert flags == real.CU_MEMHOSTALLOC_PORTABLE
        self._allocate(result, "pinned", size)

    def cuMemFree_v2(self, address):  # like the real one, it waits for the device
        self._timeline.finish_context(self._context)
        self._memory.free(address, "device", "managed")

    def cuMemFreeHost(self, address):
        self._timeline.finish_context(self._context)
        self._memory.free(address, "pinned")

    def cuMemcpyAsync(self, to, source, size, stream):
        self._enqueue(stream, lambda: self._memory.write(to, self._memory.read(source, size)))

    def cuMemcpy2DAsync_v2(self, request, stream):
        *sides, width, height = self._get(request, "QQiPPPQ" * 2 + "QQ")
        (source, source_pitch), (to, to_pitch) = sides[4:7:2], sides[11:14:2]
        assert sides[:3] == sides[7:10] == [0, 0, real.CUmemorytype.CU_MEMORYTYPE_UNIFIED]
        most = self.gpus[self._context - 1]["max_pitch"]
        require(all(width <= each <= most for each in (source_pitch, to_pitch)), "INVALID_VALUE")
        for row in range(height):
            self.cuMemcpyAsync(to + row * to_pitch, source + row * source_pitch, width, stream)

    def _fill(self, to, pitch, unit, width, height, stream):
        row, size = unit * width, (height - 1) * pitch + len(unit) * width
        is_aligned = to % len(unit) == 0 and pitch % len(unit) == 0
        require(is_aligned and len(row) <= pitch and self._memory.find(to, size), "INVALID_VALUE")

        def fill():
            contents = self._memory.find(to, size)[1]
            for column, byte in enumerate(row):
                contents[column::pitch] = byte

        self._enqueue(stream, fill)

    def cuMemsetD8Async(self, to, value: c_ubyte, count, stream):
        self._fill(to, 1, bytes([value]), 1, count, stream)

    def cuMemsetD32Async(self, to, value: c_uint, count, stream):
        self._fill(to, 4, struct.pack("I", value), 1, count, stream)

    def cuMemsetD2D8Async(self, to, pitch, value: c_ubyte, width, height, stream):
        self._fill(to, pitch, bytes([value]), width, height, stream)

    def cuMemsetD2D32Async(self, to, pitch, value: c_uint, width, height, stream):
        self._fill(to, pitch, struct.pack("I", value), width, height, stream)

    def cuMemPrefetchAsync(self, address, size, device: c_int, stream):
        found = self._memory.find(address, size)
        require(size and found and found[0].kind == "managed", "INVALID_VALUE")

    # Kernels. A module has one, so the two share their handle.

    def cuModuleLoadDataEx(self, result, image):
        ptx, gpu = self._program.read_text(image), self.gpus[self._context - 1]
        version = tuple(map(int, re.search(r"\.version (\d+)\.(\d+)", ptx).groups()))
        require(version <= self.newest_ptx, "UNSUPPORTED_PTX_VERSION")
        capability = 10 * gpu["compute_capability_major"] + gpu["compute_capability_minor"]
        require(int(re.search(r"\.target sm_(\d+)", ptx)[1]) <= capability, "INVALID_PTX")
        loaded = SimpleNamespace(context=self._context, ptx=ptx, code=Module(ptx))
        loaded.arch = f"sm_{capability}"
        self._new(result, loaded)

    def cuModuleUnload(self, module):
        self._own(module).code = self._objects[module] = None

    def cuModuleGetFunction(self, result, module, name):
        kernel, symbol = self._own(module), self._program.read_text(name)
        require(re.search(rf"\.entry {re.escape(symbol)}\s*\(", kernel.ptx), "NOT_FOUND")
        kernel.symbol, static = symbol, kernel.code.static_shared_bytes(symbol)
        kernel.attributes = {
            "MAX_THREADS_PER_BLOCK": kernel.code.most_threads(symbol),
            "SHARED_SIZE_BYTES": static,
            "LOCAL_SIZE_BYTES": 0,
            "NUM_REGS": _REGISTERS,
            "MAX_DYNAMIC_SHARED_SIZE_BYTES": 48 * 1024 - static,
            "NON_PORTABLE_CLUSTER_SIZE_ALLOWED": 0,
        }
        self._set(result, "Q", module)

    def cuFuncGetAttribute(self, result, attribute: c_int, function):
        self._set(result, "i", self._own(function).attributes[_function_attribute(attribute)])

    def cuFuncSetAttribute(self, function, attribute: c_int, value: c_int):
        attributes = self._own(function).attributes
        most = self.gpus[self._context - 1]["max_shared_memory_per_block_optin"]
        require(attributes["SHARED_SIZE_BYTES"] + value <= most, "INVALID_VALUE")
        attributes[_function_attribute(attribute)] = value

    def _blocks_per_multiprocessor(self, kernel, threads, shared):
        if shared > kernel.attributes["MAX_DYNAMIC_SHARED_SIZE_BYTES"]:
            return 0
        shared += kernel.attributes["SHARED_SIZE_BYTES"]
        return sycl2ptx.occupancy(kernel.arch, _REGISTERS, threads, shared).blocks_per_sm

    def cuOccupancyMaxActiveBlocksPerMultiprocessor(self, result, function, threads: c_int, shared):
        self._set(
            result, "i", self._blocks_per_multiprocessor(self._own(function), threads, shared)
        )

    def cuOccupancyMaxActiveClusters(self, result, function, config):
        require(self._read_config(config, self._own(function)).cluster, "INVALID_VALUE")
        self._set(result, "i", self.clusters_that_fit)

    def _read_config(self, address, kernel):
        *sizes, shared, stream, attributes, count = self._get(address, "7IPPI")
        launch = SimpleNamespace(grid=sizes[:3], block=sizes[3:], shared=shared, stream=stream)
        launch.cluster, launch.is_cooperative, launch.ptx = None, False, kernel.ptx
        for index in range(count):
            key, *values = self._get(attributes + 72 * index, "i4x3I")
            if key == real.CUlaunchAttributeID.CU_LAUNCH_ATTRIBUTE_COOPERATIVE:
                launch.is_cooperative = bool(values[0])
                continue
            assert key == real.CUlaunchAttributeID.CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION
            most = 16 if kernel.attributes["NON_PORTABLE_CLUSTER_SIZE_ALLOWED"] else 8
            require(0 < prod(values) <= most, "INVALID_CLUSTER_SIZE")
            launch.cluster = values
        require(all(sizes) and shared <= kernel.attributes["MAX_DYNAMIC_SHARED_SIZE_BYTES"],
                "INVALID_VALUE")  # fmt: skip
        return launch

    def cuLaunchKernelEx(self, config, function, parameters, extra):
        kernel = self._own(function)
        launch, sizes = (
            self._read_config(config, kernel),
            kernel.code.parameter_sizes(kernel.symbol),
        )
        require(not extra, "INVALID_VALUE")
        if launch.is_cooperative:
            most = self._blocks_per_multiprocessor(kernel, prod(launch.block), launch.shared)
            most *= self.gpus[self._context - 1]["multiprocessor_count"]
            require(prod(launch.grid) <= most, "COOPERATIVE_LAUNCH_TOO_LARGE")
        arguments = list(map(self._program.read, self._get(parameters, f"{len(sizes)}P"), sizes))
        self._has_printed |= "vprintf" in kernel.ptx
        self.launches.append(launch)
        self._enqueue(launch.stream, lambda: self._execute(kernel, launch, arguments))

    def _execute(self, kernel, launch, arguments):
        assert kernel.code, "the module was unloaded too early"
        contexts = {kernel.context, *(peer for user, peer in self._peers if user == kernel.context)}
        try:
            with redirect_stdout(self._printed):
                kernel.code.launch(
                    kernel.symbol, launch.grid, launch.block, arguments,
                    self._memory.visible_in(contexts), dynamic_shared=launch.shared,
                    cluster=launch.cluster, cooperative=launch.is_cooperative,
                )  # fmt: skip
        except Fault as fault:
            self.fault = f"{kernel.symbol}: {fault}"

    # Streams and events.

    def cuStreamCreate(self, result, flags: c_uint):
        self._new(result, Stream(self._context))

    def cuStreamDestroy_v2(self, stream):
        assert isinstance(self._own(stream), Stream)
        self._objects[stream] = None

    def cuStreamQuery(self, stream):
        asked = self._own(stream)
        asked.polls += 1
        if asked.polls % _POLLS_BEFORE_PROGRESS == 0:
            self._timeline.finish_stream(asked)
        require(not asked.pending, "NOT_READY")

    def cuStreamSynchronize(self, stream):
        self._timeline.finish_stream(self._own(stream))
        self._flush()

    def cuStreamWaitEvent(self, stream, event, flags: c_uint):
        self._timeline.add(self._own(stream), after=self._objects[event].record.work)

    def cuEventCreate(self, result, flags: c_uint):
        is_timed = not flags & real.CUevent_flags.CU_EVENT_DISABLE_TIMING
        self._new(result, SimpleNamespace(context=self._context, is_timed=is_timed))

    def cuEventRecord(self, event, stream):
        record = self._own(event).record = SimpleNamespace(polls=0)
        record.work = self._timeline.add(
            self._own(stream), lambda: setattr(record, "seconds", self.clock())
        )

    def cuEventQuery(self, event):
        record = self._own(event).record
        record.polls += 1
        if record.polls >= _POLLS_BEFORE_PROGRESS:  # or a loop that polls would never end
            self._timeline.finish(record.work)
        require(record.work.is_done, "NOT_READY")

    def cuEventSynchronize(self, event):
        self._timeline.finish(self._own(event).record.work)
        self._flush()

    def cuEventElapsedTime(self, result, start, end):
        first, last = self._own(start), self._own(end)
        require(first.is_timed and last.is_timed, "INVALID_HANDLE")
        require(first.record.work.is_done and last.record.work.is_done, "NOT_READY")
        self._set(result, "f", 1000 * (last.record.seconds - first.record.seconds))


def _function_attribute(number):
    return real.CUfunction_attribute(number).name.removeprefix("CU_FUNC_ATTRIBUTE_")


FUNCTIONS = tuple(name for name in dir(Driver) if name.startswith("cu"))
