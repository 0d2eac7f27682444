"""The part of `Driver` that allocates, copies and fills."""

import struct
from ctypes import c_int, c_ubyte, c_uint

from .memory import CAPACITY
from .results import real, require


class MemoryCalls:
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
