"""Runs a lowered kernel on this machine's cores."""

from __future__ import annotations

import ctypes
import random
from collections.abc import Sequence
from functools import partial
from math import prod

import numpy as np

from ...core.alignment import round_up
from ...core.lowered import LoweredKernel
from ...errors import LaunchError
from ...lowering.dimensions import CudaOrder
from ...lowering.targets.cpu import state
from ...lowering.targets.cpu.checks.printed import UncheckableError
from ...lowering.targets.cpu.module import Mode, cpu_module
from ...lowering.targets.cpu.state import Item, Launch, Wait, Worker
from . import jit, threads
from .faults import Explainer, items_at
from .printf import Printer
from .regions import Given, Regions, own_regions
from .workers import SEARCHES, Crew, Memory, scheduler

_ONE_GROUP = CudaOrder(1, 1, 1)
_ARGUMENT_ALIGNMENT = 128
# Work-groups without barriers are handed out many at once, but often enough to even out the load.
_TURNS, _MOST_IN_A_TURN = 32, 256


class CpuKernel:
    """Compiled once. Any number of threads may run it at a time."""

    # Tests set this to bring out races that one order of the work-items hides.
    _reverses_lanes = False

    def __init__(
        self,
        lowered: LoweredKernel,
        *,
        check: bool,
        optimization: int,
        covered_dimensions: int = 0,
        is_shuffled: bool = False,
        needs_whole_groups: bool = False,
        axes: int = 3,
    ) -> None:
        """`covered_dimensions` are a `range` kernel's, if every grid will cover its range."""
        if lowered.inline_ptx_at:
            raise LaunchError(
                f"{lowered.inline_ptx_at}: inline PTX (`asm`) cannot run on the CPU queue"
            )
        self._uses = frozenset(lowered.intrinsics)
        try:
            mode = Mode(check, covered_dimensions, is_shuffled, needs_whole_groups)
            module = cpu_module(lowered, mode, jit.inline, jit.simplify, axes=axes)
        except UncheckableError as error:
            raise LaunchError(
                f"the CPU queue cannot check `{error}`; check=False runs the kernel without checks"
            ) from None
        text = jit.split_coroutine(module.text) if module.is_coroutine else module.text
        exports = ("cpu.start", "cpu.constants") if check else ("cpu.start",)
        searches = dict.fromkeys(SEARCHES, scheduler()[1])
        # At level 3, LLVM would copy the loop over the work-items for each guard that is the same
        # for all of them.
        level = min(optimization, 2) if check else optimization
        self._code = jit.load(text, exports, level, searches, module.length)
        self._start = self._code.addresses["cpu.start"]
        self.module = module._replace(text="")
        if module.origins:
            self._own_regions = own_regions(module.origins, self._code.addresses["cpu.constants"])
        self._frame_size, self._frame_alignment = 0, 1
        if module.is_coroutine:
            probe = Item()
            ctypes.CFUNCTYPE(None, ctypes.c_void_p)(self._start)(ctypes.byref(probe))
            self._frame_size, self._frame_alignment = probe.local_memory, probe.received

    def run(
        self,
        *,
        grid: CudaOrder,
        block: CudaOrder,
        cluster: CudaOrder | None,
        cooperative: bool,
        dynamic_local_bytes: int,
        dimensions: int,
        arguments: Sequence[bytes],
        regions: Sequence[Given],
        scratch_bytes: int = 0,
        seed: int | None = None,
        is_rehearsal: bool = False,
        owner: object = None,
    ) -> None:
        """Runs a launch that has passed the launch check, to its end. `owner` has the arrays.

        A rehearsal runs only the first team, and only until that waits for another.
        """
        if 0 in grid:
            return
        module, launch = self.module, self._shape(grid, block, cluster or _ONE_GROUP)
        team_bytes, alignment = self._lay_out_team(launch, dynamic_local_bytes)
        is_alone = launch.team_count == 1
        if is_rehearsal:
            launch.team_count = 1
        packed, known = self._pack(arguments), None
        launch.arguments, launch.scratch_bytes = packed.address, scratch_bytes
        if module.origins:
            known = Regions(module.origins, self._own_regions, regions, packed.bytes, launch)
        printer = Printer(known) if "sycl.printf" in self._uses else None
        launch.print = printer and printer.address

        all_stay = "sycl.barrier.root" in self._uses and (cooperative or is_alone)
        crew = Crew(launch, team_bytes, alignment, all_stay, (self, packed, known, printer, owner))
        crew.waits_for_others = not is_rehearsal
        # With several threads, the order would depend on more than the seed.
        thread_count = min(len(threads.cores()), launch.team_count) if seed is None else 1
        workers = [crew.new_worker() for _ in range(thread_count)]
        if not module.is_coroutine:
            launch.teams_per_turn = min(
                launch.team_count // (_TURNS * len(workers)) + 1, _MOST_IN_A_TURN
            )
        explainer = Explainer(module.sites, known, printer, block, dimensions, module.notes_indices)
        orders = None if seed is None else random.Random(str(seed))
        self._run_teams(launch, crew, workers, orders, explainer)
        while crew.all_teams and _waits_at_root_barrier(launch, crew.all_teams, explainer):
            launch.is_past_root_barrier = True
            self._run_teams(launch, crew, workers, orders, explainer)

    def _run_teams(
        self,
        launch: Launch,
        crew: Crew,
        workers: list[Worker],
        orders: random.Random | None,
        explainer: Explainer,
    ) -> None:
        launch.next_team = 0
        if orders:
            launch.is_shuffled = True
            launch.team_order, launch.random = orders.getrandbits(64), orders.getrandbits(64)
        jobs = [partial(crew.work, each) for each in workers]
        threads.run_all(jobs, self._code.stack_bytes, crew.stop)
        # Teams are taken in order and run to their end, so the first to fail is always the same.
        if crew.failed:
            raise explainer.error(min(crew.failed, key=lambda worker: worker.team))

    def _shape(self, grid: CudaOrder, block: CudaOrder, cluster: CudaOrder) -> Launch:
        is_clustered = not self._uses.isdisjoint(("sycl.barrier.cluster", "sycl.cluster_map"))
        team = cluster if is_clustered else _ONE_GROUP
        items_per_group = prod(block) if self.module.is_coroutine else 0
        launch = Launch(
            start=self._start,
            group_count=tuple(grid),
            local_size=tuple(block),
            cluster_size=tuple(cluster),
            team_size=tuple(team),
            items_per_group=items_per_group,
            items_per_team=items_per_group * prod(team),
            team_count=prod(grid) // prod(team),
            teams_per_turn=1,
            reverses_lanes=self._reverses_lanes,
        )
        launch.original = ctypes.addressof(launch)
        return launch

    def _lay_out_team(self, launch: Launch, dynamic_local_bytes: int) -> tuple[int, int]:
        """Gives the size and alignment of a team's memory."""
        local, origins = self.module.local, self.module.origins
        private_alignment = origins.private_alignment if origins else 1
        alignment = max(local.alignment, self._frame_alignment, private_alignment)
        # A spare byte keeps a pointer to the end of one group's memory out of the next's.
        local_bytes = local.dynamic_offset + dynamic_local_bytes + 1
        launch.local_stride = round_up(local_bytes, local.alignment)
        launch.items_offset = launch.local_stride * prod(launch.team_size)
        items_end = launch.items_offset + launch.items_per_team * ctypes.sizeof(Item)
        frames_offset = round_up(items_end, alignment)
        frame_stride = round_up(self._frame_size, self._frame_alignment)
        private_offset = round_up(frames_offset + launch.items_per_team * frame_stride, alignment)
        private_stride = round_up(origins.private_bytes if origins else 0, private_alignment)
        launch.frames_offset, launch.frame_stride = frames_offset, frame_stride
        launch.private_offset, launch.private_stride = private_offset, private_stride
        end = private_offset + max(launch.items_per_team, 1) * private_stride
        launch.team_bytes = round_up(end, alignment)
        return launch.team_bytes, alignment

    def _pack(self, arguments: Sequence[bytes]) -> Memory:
        packed = Memory(self.module.argument_bytes, _ARGUMENT_ALIGNMENT)
        for offset, argument in zip(self.module.argument_offsets, arguments, strict=True):
            packed.bytes[offset : offset + len(argument)] = argument
        return packed


def _waits_at_root_barrier(launch: Launch, memory: Memory, explainer: Explainer) -> bool:
    """False once all work-items have returned."""
    waits = np.ndarray(
        (launch.team_count, launch.items_per_team),
        np.uint32,
        memory.bytes,
        offset=launch.items_offset + Item.wait.offset,
        strides=(launch.team_stride, ctypes.sizeof(Item)),
    )
    if (waits == waits[0, 0]).all():
        return int(waits[0, 0]) >> state.WAIT_SHIFT == Wait.ROOT
    first = memory.address + launch.items_offset
    teams = (first + team * launch.team_stride for team in range(launch.team_count))
    items = [item for team in teams for item in items_at(team, launch.items_per_team)]
    raise LaunchError(explainer.skipped_barrier(items))
