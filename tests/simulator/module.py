"""A loaded module of PTX, and the launch of one of its kernels."""

import ctypes
import re
import struct
import sys
from itertools import chain
from math import prod
from weakref import finalize

import numpy as np

from .errors import Fault, TooLong, Unsupported
from .linking import link, placed
from .native import Print, machine
from .parsing import parse, variable

MOST_STEPS = 200_000_000
MOST_THREADS = 2**22
_SHARED_START = 1024
_HINTS = {"minnctapersm", "maxnreg"}  # for ptxas


class Module:
    def __init__(self, ptx):
        self._lines = ptx.splitlines()
        variables, self._functions = parse(ptx)
        variables += [
            variable(text)
            for function in self._functions.values()
            for _, text in function.body
            if text.startswith(".shared")
        ]
        self._globals = {each.name: _global(each) for each in variables if each.space == "global"}
        self._shared = _shared_layout([each for each in variables if each.space == "shared"])
        addresses = {name: array.ctypes.data for name, array in self._globals.items()}
        for each in variables:
            for at, (target, offset) in each.links.items():
                self._globals[each.name][at : at + 8].view(np.uint64)[0] = (
                    addresses[target] + offset
                )
        addresses |= {name: start for name, (start, _) in self._shared.items()}
        code, self._routines = link(self._functions, addresses)
        self._code = machine().new_code()
        finalize(self, machine().delete_code, self._code)
        for name, line, outputs, guard, operands in code:
            count = len(operands) + 1
            packed = struct.pack(f"{5 * count}q", *guard, *chain(*operands))
            self._check(machine().append(self._code, name.encode(), line, outputs, packed, count))

    def launch(self, kernel, grid, block, arguments, memory, *, dynamic_shared=0, cluster=None,
               cooperative=False, most_steps=MOST_STEPS):  # fmt: skip
        """Sizes are in CUDA order, `arguments` are bytes, and `memory` lists the arrays."""
        grid, block, cluster = ((*each, 1, 1, 1)[:3] for each in (grid, block, cluster or ()))
        _check_sizes(self._functions[kernel].directives, grid, block, cluster)
        _check_arguments(self._functions[kernel].parameters, arguments)
        if prod(grid) * prod(block) > MOST_THREADS:
            raise TooLong(f"{prod(grid) * prod(block)} threads are too many")
        # What the driver gives a cooperative launch for its barrier: a size, then a counter.
        workspace = np.array([8, 0], np.uint32)
        routine, used = self._routines[kernel], self._reached_from(kernel)
        configuration = struct.pack(
            "15Q", *grid, *block, *cluster,
            cooperative, workspace.ctypes.data if cooperative else 0, most_steps,
            routine.start, routine.registers, routine.frame_bytes,
        )  # fmt: skip
        shared = [
            (start, size or dynamic_shared)
            for name, (start, size) in self._shared.items()
            if name in used
        ]
        parameters = [np.frombuffer(each, np.uint8) for each in arguments]
        allocations = _extents([*memory, *self._globals.values(), workspace])
        ranges = map(_packed, (allocations, shared, _extents(parameters)))
        self._check(machine().run(self._code, configuration, *ranges, _print))

    def parameter_sizes(self, kernel):
        return [each.size for each in self._functions[kernel].parameters]

    def static_shared_bytes(self, kernel):
        used = self._reached_from(kernel)
        return sum(size for name, (_, size) in self._shared.items() if name in used)

    def most_threads(self, kernel):
        directives = self._functions[kernel].directives
        return min(prod(directives.get("reqntid") or directives.get("maxntid") or [1024]), 1024)

    def _reached_from(self, kernel):
        reached, pending = set(), [kernel]
        while pending:
            reached.add(name := pending.pop())
            pending += self._routines[name].mentions - reached if name in self._routines else []
        return reached

    def _check(self, status):
        if status:
            message = machine().last_message().decode(errors="replace")
            if line := re.match(r"line ([1-9]\d*)", message):
                message += f"\n{self._lines[int(line[1]) - 1]}"
            raise (Fault, Unsupported, TooLong)[status - 1](message)


@Print
def _print(address, size):
    sys.stdout.write(ctypes.string_at(address, size).decode(errors="replace"))


def _extents(arrays):
    return [(array.ctypes.data, array.nbytes) for array in arrays]


def _packed(ranges):
    return b"".join(struct.pack("2Q", *each) for each in [*ranges, (0, 0)])


def _global(declared):
    room = np.zeros(declared.size + 3 * declared.alignment, np.uint8)
    start = placed(room.ctypes.data, declared.alignment) - room.ctypes.data
    room[start : start + len(declared.contents)] = list(declared.contents)
    return room[start : start + declared.size]


def _shared_layout(variables):
    """Each one's start and size. Those without a size all name the dynamic memory at the end."""
    layout, end = {}, _SHARED_START
    for each in filter(lambda each: each.size, variables):
        layout[each.name] = (placed(end, each.alignment), each.size)
        end = sum(layout[each.name])
    dynamic = [each for each in variables if not each.size]
    start = placed(end, max((each.alignment for each in dynamic), default=1))
    return layout | {each.name: (start, 0) for each in dynamic}


def _check_sizes(directives, grid, block, cluster):
    if prod(block) > 1024 or block[2] > 64 or max(grid[1:]) > 65535 or not all(grid + block):
        raise Fault(f"no GPU launches a grid of {grid} with blocks of {block}")
    if any(whole % part for whole, part in zip(grid, cluster, strict=True)):
        raise Fault(f"clusters of {cluster} do not divide the grid {grid}")
    for name, numbers in directives.items():
        holds = {
            "reqntid": block == (*numbers, 1, 1)[:3],
            "maxntid": prod(block) <= prod(numbers),
            "maxclusterrank": prod(cluster) <= prod(numbers),
        }
        if name not in holds.keys() | _HINTS:
            raise Unsupported(f"the simulator lacks the directive .{name}")
        if not holds.get(name, True):
            raise Fault(f"the launch breaks .{name} {numbers}")


def _check_arguments(parameters, arguments):
    if [each.size for each in parameters] != list(map(len, arguments)):
        raise Fault("the arguments do not fit the parameters")
    for parameter, argument in zip(parameters, arguments, strict=True):
        if int.from_bytes(argument, "little") % parameter.pointee_alignment:
            raise Fault(f"{parameter.name} is not aligned as it is declared")
