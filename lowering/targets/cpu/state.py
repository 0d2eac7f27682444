"""The records that Python, the scheduler and a kernel share, and how IR text refers to them.

In our IR, `%item->wait` is the address of that field, `$DONE` is the value of that constant, and
`$Item` is the size of that record.
"""

from __future__ import annotations

import os
import re
from ctypes import Structure, c_int64, c_uint32, c_uint64, c_void_p, sizeof
from enum import IntEnum
from itertools import count

from ...dimensions import AXES

SUB_GROUP_SIZE = 32
WAIT_SHIFT = 24  # `Item.wait` is a Wait above these bits, and the number of a site within them
PRINTF_FAILED = -2  # what `Launch.print` returns to end the launch


class Wait(IntEnum):
    """Why a work-item is not running, from the narrowest scope to the widest."""

    RUNNABLE = 0
    SOME_LANES = 1  # those of `Item.members`
    SHUFFLE = 2
    BALLOT = 3
    SUB_GROUP = 4
    GROUP = 5
    CLUSTER = 6
    ROOT = 7
    DONE = 8


class Fault(IntEnum):
    """Why a worker stopped, with what `Worker.first` to `third` then hold."""

    NONE = 0
    SKIPPED_BARRIER = 1  # the items' address, their number
    NOT_COOPERATIVE = 2
    ASSERTION = 3  # the text, the file, the line
    TRAP = 4
    DIVISION_BY_ZERO = 5
    NO_SUCH_GROUP = 6  # the group asked for, the size of the cluster
    BAD_READ = 7  # the origin's number or 0, the offset from `Worker.root`, the size
    BAD_WRITE = 8  # likewise
    NOT_LOCAL = 9
    BAD_PRINTF = 10
    INTERRUPTED = 11
    MATRIX_SHORT_SUB_GROUP = 12  # the sub-group's size
    MATRIX_MISALIGNED = 13  # the alignment that is needed


class Space(IntEnum):
    """What a region's `begin` counts from."""

    GLOBAL = 0  # it is an address
    LOCAL = 1  # a work-group's local memory
    PRIVATE = 2  # a work-item's private memory


_Triple = c_uint32 * 3  # in CUDA order


class Launch(Structure):
    """A team is the work-groups that must be alive together: a cluster, or a single group."""

    _fields_ = (
        ("start", c_void_p),  # the kernel's `cpu.start`
        ("original", c_void_p),  # this record, for those who hold a copy
        ("print", c_void_p),
        ("arguments", c_void_p),
        ("regions", c_void_p),
        ("region_count", c_uint64),
        ("scratch_bytes", c_uint64),
        ("group_count", _Triple),
        ("local_size", _Triple),
        ("cluster_size", _Triple),
        ("team_size", _Triple),
        ("items_per_group", c_uint64),  # 0 for a kernel that loops over its groups by itself
        ("items_per_team", c_uint64),
        ("team_count", c_uint64),
        ("teams_per_turn", c_uint64),  # how many a thread takes at once
        # A team's memory is its groups' local memory, its items, their coroutine frames, and
        # then the private variables that the checks have moved off the stack.
        ("local_stride", c_uint64),
        ("items_offset", c_uint64),
        ("frames_offset", c_uint64),
        ("frame_stride", c_uint64),
        ("private_offset", c_uint64),
        ("private_stride", c_uint64),
        ("team_bytes", c_uint64),
        ("team_stride", c_uint64),  # 0 unless all teams stay alive, for a root barrier
        ("is_past_root_barrier", c_uint32),
        ("reverses_lanes", c_uint32),
        ("is_interrupted", c_uint32),
        ("is_shuffled", c_uint32),  # one thread then runs everything
        ("team_order", c_uint64),  # the key of the teams' order
        ("random", c_uint64),  # what the next key is made from
        ("meets_as_gpu", c_uint64),  # barriers take no count of returned items, nor of sites
        ("own_cache_line", c_uint64 * 15),
        ("next_team", c_uint64),
    )


class Item(Structure):
    _fields_ = (
        ("worker", c_void_p),
        ("launch", c_void_p),
        ("local_memory", c_void_p),
        ("frame", c_void_p),
        ("shown", c_void_p),  # its factors of a matrix product, for its sub-group to read
        # From here to `wait` is what a fault reports.
        ("team_memory", c_void_p),
        ("private_memory", c_void_p),
        ("index", c_uint64 * 3),  # in SYCL order; kept only where a `range` kernel strides
        ("local_id", _Triple),
        ("group_id", _Triple),
        ("wait", c_uint32),
        ("offered", c_uint32),  # to a shuffle or a ballot
        ("source_lane", c_uint32),
        ("received", c_uint32),
        ("members", c_uint32),  # the lanes of its non-uniform group; some_lanes.ll has the rules
    )


class Worker(Structure):
    """Runs one team at a time. A thread has several only while their teams wait for others."""

    _fields_ = (
        ("escape", c_uint64 * 128),  # a jmp_buf
        ("memory", c_void_p),
        ("stack_top", c_void_p),  # where the kernel's part of this thread's stack begins
        ("team", c_uint64),
        ("is_stalled", c_uint32),  # its team is spinning, and is to be resumed
        ("fault", c_uint32),
        ("site", c_uint32),
        ("culprit", Item),
        ("first", c_int64),
        ("second", c_int64),
        ("third", c_int64),
        ("root", c_uint64),  # of a bad access
        ("alignment", c_uint64),  # which that needed
    )


class Extent(Structure):
    """Of a region. `writable` is its size, or 0."""

    _fields_ = (
        ("begin", c_uint64),
        ("size", c_uint64),
        ("writable", c_uint64),
        ("space", c_uint32),
    )


_RECORDS = (Launch, Item, Worker, Extent)
_OFFSETS = {
    name: getattr(record, name).offset for record in _RECORDS for name, *_ in record._fields_
}
_CONSTANTS = {
    **{record.__name__: sizeof(record) for record in _RECORDS},
    **{member.name: int(member) for member in (*Wait, *Fault, *Space)},
    "REPORTED_BYTES": Item.wait.offset - Item.team_memory.offset,
    "FINISHED": Wait.DONE << WAIT_SHIFT,
    "SUB_GROUP_SIZE": SUB_GROUP_SIZE,
    "WAIT_SHIFT": WAIT_SHIFT,
    "PRINTF_FAILED": PRINTF_FAILED,
}
_FIELD = re.compile(r"(%[\w.]+)->(\w+)(?:\.([xyz]))?")


def read_ir(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), f"{name}.ll"), encoding="utf-8") as file:
        return "".join(line.partition(";")[0].rstrip() + "\n" for line in file)


def expand(text: str) -> str:
    """Our shorthand as plain IR."""
    lines: list[str] = []
    numbers = count()

    def address(field: re.Match[str]) -> str:
        record, name, axis = field.groups()
        offset = _OFFSETS[name] + sizeof(c_uint32) * AXES.index(axis or "x")
        result = f"%.field{next(numbers)}"
        lines.append(f"  {result} = getelementptr inbounds i8, ptr {record}, i64 {offset}")
        return result

    for line in re.sub(r"\$(\w+)", lambda name: str(_CONSTANTS[name[1]]), text).splitlines():
        lines.append(_FIELD.sub(address, line))
    return "\n".join(lines)
