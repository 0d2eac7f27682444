"""The driver's functions. What a real driver refuses returns its code; misuse fails an assertion.

An annotated parameter is narrower than its register.
"""

import io
import json
import struct
import time
from ctypes import c_int, c_uint
from pathlib import Path
from types import SimpleNamespace

from .kernel_calls import KernelCalls
from .memory import CAPACITY
from .memory_calls import MemoryCalls
from .program import run_program
from .results import Refused, real, require
from .streams import Stream, Timeline

H100 = json.loads((Path(__file__).parents[2] / "data/h100-device.json").read_text()) | {
    "max_pitch": 2**31 - 1, "clock_rate": 1_980_000, "memory_clock_rate": 2_619_000,
    "global_memory_bus_width": 5120, "l2_cache_size": 50 << 20, "ecc_enabled": 1, "integrated": 0,
    "pci_domain_id": 0, "pci_bus_id": 0x1B, "pci_device_id": 0, "managed_memory": 1,
    "concurrent_managed_access": 1, "host_native_atomic_supported": 0, "pageable_memory_access": 0,
}  # fmt: skip
_NEED_NO_CONTEXT = ("cuInit", "cuDriver", "cuDevice", "cuGet")
_POLLS_BEFORE_PROGRESS = 100


class Driver(MemoryCalls, KernelCalls):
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


FUNCTIONS = tuple(name for name in dir(Driver) if name.startswith("cu"))
