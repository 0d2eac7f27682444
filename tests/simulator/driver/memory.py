"""The GPU's memory, and the pinned and managed memory that the program can reach too.

Both lie at fixed addresses, which the address and thread sanitizers leave free. No address is
used twice, so a stale pointer shows.
"""

import ctypes
import mmap
import os
from typing import NamedTuple

import numpy as np

REGION_BYTES = 64 << 30
SHARED_START = 0x5500_0000_0000
DEVICE_START = SHARED_START + REGION_BYTES
CAPACITY = 2 << 30
_POISON = 0xA5
_MAP_FIXED_NOREPLACE = 0x100000

_libc = ctypes.CDLL(None)
_libc.mmap.restype = ctypes.c_void_p
_libc.mmap.argtypes = [ctypes.c_void_p, ctypes.c_size_t, *[ctypes.c_int] * 3, ctypes.c_long]
_libc.munmap.argtypes = [ctypes.c_void_p, ctypes.c_size_t]
_libc.madvise.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int]


class Allocation(NamedTuple):
    kind: str  # device, pinned or managed
    context: int
    contents: np.ndarray


class Memory:
    def __init__(self, program):
        self._program = program
        self._ends = {SHARED_START: SHARED_START, DEVICE_START: DEVICE_START}
        self.allocations = {}  # by address
        self.file = os.memfd_create("simulated-gpu")

    def __enter__(self):
        os.ftruncate(self.file, size := 2 * REGION_BYTES)
        access, flags = mmap.PROT_READ | mmap.PROT_WRITE, mmap.MAP_SHARED | _MAP_FIXED_NOREPLACE
        assert _libc.mmap(SHARED_START, size, access, flags, self.file, 0) == SHARED_START
        return self

    def __exit__(self, *exception):
        self.allocations = dict.fromkeys(self.allocations)  # a traceback must not read them
        _libc.munmap(SHARED_START, 2 * REGION_BYTES)
        os.close(self.file)

    def free_bytes(self):
        return CAPACITY - sum(each.contents.size for each in self.allocations.values())

    def allocate(self, kind, context, size):
        """The address is aligned to the 256 bytes that the driver promises, and no better."""
        region = DEVICE_START if kind == "device" else SHARED_START
        address = self._ends[region] + 256
        self._ends[region] += (size // mmap.PAGESIZE + 2) * mmap.PAGESIZE
        assert self._ends[region] <= region + REGION_BYTES
        contents = np.frombuffer((ctypes.c_char * size).from_address(address), np.uint8)
        contents[:] = _POISON
        self.allocations[address] = Allocation(kind, context, contents)
        return address

    def free(self, address, *kinds):
        freed = self.allocations.pop(address, None)
        assert freed and freed.kind in kinds, f"{address:#x} is no allocation of {kinds}"
        _libc.madvise(address - 256, freed.contents.size + 256, mmap.MADV_REMOVE)

    def find(self, address, size):
        """The allocation and that part of its bytes, or None for the program's own memory."""
        if not SHARED_START <= address < DEVICE_START + REGION_BYTES:
            return None
        for start, each in self.allocations.items():
            if start <= address and address + size <= start + each.contents.size:
                return each, each.contents[address - start :][:size]
        raise AssertionError(f"{size} bytes at {address:#x} lie in no live allocation")

    def visible_in(self, contexts):
        return [
            each.contents
            for each in self.allocations.values()
            if each.kind != "device" or each.context in contexts
        ]

    def read(self, address, size):
        found = self.find(address, size)
        return found[1].tobytes() if found else self._program.read(address, size)

    def write(self, address, data):
        if found := self.find(address, len(data)):
            found[1][:] = np.frombuffer(data, np.uint8)
        else:
            self._program.write(address, data)
