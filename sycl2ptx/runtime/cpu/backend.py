"""Launches on the CPU. A launch runs to its end before it returns."""

from __future__ import annotations

import ctypes
import os
import threading
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from math import prod
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary, WeakSet

from ...core.description import Sizes
from ...launching.gpus import Gpu, typical_gpu
from ...launching.request import Launch
from ...launching.resources import Resources, estimated_resources
from ...launching.retargeting import for_cpu
from ...lowering.dimensions import flip
from ...lowering.targets.cpu.groups.stretches import UnsuitableError
from ...lowering.targets.cpu.module import Mode
from ..arguments.binder import Arguments, binder_of
from ..arguments.frame import ADDRESS, Frame
from ..arguments.spans import host_spans
from ..backend import Launcher
from .executor import CpuKernel
from .overlap import refuse_overlap, restricted_offsets
from .regions import Given

if TYPE_CHECKING:
    from ...kernel import Kernel
    from ...lowering.targets.cpu.checks.origins import Origins

# For a `range` kernel that runs as coroutines.
_MOST_INDICES_PER_ITEM = 128
_FEWEST_GROUPS = 128
# With checks, a smaller launch would not earn the time that `groups/` adds to the compile.
_FEWEST_ITEMS_FOR_LOOPS = 4096

_compiled: WeakKeyDictionary[Kernel, dict[tuple[Mode, bool], CpuKernel]] = WeakKeyDictionary()
_backends: WeakSet[CpuBackend] = WeakSet()


def _forget_other_threads() -> None:
    for backend in _backends:
        backend.turn = threading.RLock()


os.register_at_fork(after_in_child=_forget_other_threads)


class CpuBackend:
    name = "cpu"
    stream: int | None = None

    def __init__(self, check: bool, seed: int | None) -> None:
        self._check, self._seed = check, seed
        self.turn = threading.RLock()  # held while a launch runs, so that launches keep their order
        _backends.add(self)

    def current(self) -> nullcontext[None]:
        return nullcontext()

    def target(self, kernel: Kernel) -> tuple[Resources, Gpu]:
        gpu = typical_gpu(kernel.arch)
        return estimated_resources(kernel, gpu), gpu

    def launcher(self, kernel: Kernel, launch: Launch) -> Launcher:
        groups, is_range = launch.group_count, kernel.kind == "range"
        sides = zip(groups, launch.local_size, launch.global_size, strict=True)
        is_covered = is_range and all(count * side >= size for count, side, size in sides)
        covered_dimensions = kernel.dimensions if is_covered else 0
        is_shuffled = self._seed is not None
        is_large = not is_range and prod(launch.global_size) >= _FEWEST_ITEMS_FOR_LOOPS
        tries_whole_groups = self._check and is_large and not is_shuffled
        code = compiled(kernel, self._check, covered_dimensions, is_shuffled, tries_whole_groups)
        # A work-item that spins might be waiting for an index that it would take next.
        if (
            is_range
            and code.module.is_coroutine
            and not code.module.may_spin
            and not launch.is_empty
        ):
            groups = _thinned(groups)
        run = partial(
            code.run,
            grid=flip(groups),
            block=flip(launch.local_size),
            cluster=flip(launch.cluster) if launch.cluster else None,
            cooperative=launch.cooperative,
            dynamic_local_bytes=launch.local_memory,
            dimensions=kernel.dimensions,
            seed=self._seed,
        )
        slots, origins = binder_of(kernel).slots, code.module.origins
        restricted = restricted_offsets(kernel.lowered, [slot.start for slot in slots])
        return _Launcher(self, run, slots, restricted, origins)

    def wait(self) -> None:
        with self.turn:  # another thread's launch
            pass


def compiled(
    kernel: Kernel,
    check: bool,
    covered_dimensions: int = 0,
    is_shuffled: bool = False,
    tries_whole_groups: bool = False,
    takes_gpu_branch: bool = False,
) -> CpuKernel:
    """Two threads may both compile it, and either result serves."""
    by_mode = _compiled.setdefault(kernel, {})
    mode = Mode(check, covered_dimensions, is_shuffled, needs_whole_groups=tries_whole_groups)
    if (key := (mode, takes_gpu_branch)) not in by_mode:
        level = kernel.options.optimization
        lowered = kernel.lowered if takes_gpu_branch else for_cpu(kernel)
        axes = 0 if kernel.kind == "single_task" else kernel.dimensions
        try:
            by_mode[key] = CpuKernel(lowered, optimization=level, axes=axes, **mode._asdict())
        except UnsuitableError:
            by_mode[key] = compiled(kernel, check, takes_gpu_branch=takes_gpu_branch)
    return by_mode[key]


def _thinned(groups: Sizes) -> Sizes:
    """A smaller grid, which is as right. A reduction's work-item costs far more than its body."""
    factor = min(prod(groups) // _FEWEST_GROUPS, _MOST_INDICES_PER_ITEM)
    if factor < 2:
        return groups
    longest = groups.index(max(groups))
    # An odd count keeps the elements of one work-item out of each other's way in the cache.
    count = groups[longest] // factor | 1
    return (*groups[:longest], count, *groups[longest + 1 :])


class _Launcher(NamedTuple):
    backend: CpuBackend
    run: Callable[..., None]
    slots: list[slice]  # which the kernel's module lays out as a frame does
    restricted: frozenset[int]
    origins: Origins | None  # with checks

    def bind(self, frame: Frame) -> Callable[[], None]:
        if self.origins and self.restricted:
            refuse_overlap(frame.arrays, self.restricted, self.origins)
        return partial(self._start_in_turn, frame, regions_of(frame) if self.origins else [])

    def shortcut(self, args: Arguments, frame: Frame) -> None:
        return None

    def _start_in_turn(self, frame: Frame, regions: list[Given]) -> None:
        with self.backend.turn:
            self._start(frame, regions)

    def _start(self, frame: Frame, regions: list[Given]) -> None:
        data = frame.data.copy()
        for offset, value in frame.resets:
            ctypes.memmove(ADDRESS.unpack_from(data, offset)[0], value, len(value))
        copies = []
        # Only for types wider than NumPy's alignment, such as double4.
        if any(use.array.address % use.alignment for use in frame.arrays):
            for span in host_spans(frame.arrays):
                if any(use.array.address % use.alignment for use in span.uses):
                    memory = ctypes.create_string_buffer(span.room)
                    start = span.relocate(ctypes.addressof(memory), data)
                    ctypes.memmove(start, span.start, span.size)
                    copies.append((span, start, memory))
        self.run(
            arguments=[bytes(data[slot]) for slot in self.slots],
            regions=regions,
            scratch_bytes=frame.scratch_bytes,
            owner=(frame, copies),
        )
        for span, start, _ in copies:
            for offset, size in span.written():
                ctypes.memmove(span.start + offset, start + offset, size)


def regions_of(frame: Frame) -> list[Given]:
    return [
        *(
            Given(use.name, use.offset, use.array.size, is_read_only=use.array.is_read_only)
            for use in frame.arrays
        ),
        *(Given(use.name, use.offset, use.size, is_local=True) for use in frame.locals),
    ]
