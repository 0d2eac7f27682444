"""What one thread does during a launch."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from functools import cache

import numpy as np

from ...core.alignment import round_up
from ...errors import LaunchError
from ...lowering.targets.cpu.module import scheduler_module
from ...lowering.targets.cpu.state import Fault, Launch, Worker
from . import jit

SEARCHES = ("cpu.search_room", "cpu.search_access")
_MOST_STALLED_BYTES = 2**30  # for each thread


class Memory:
    """Aligned, and not initialised: pages that nothing touches cost nothing."""

    def __init__(self, size: int, alignment: int) -> None:
        try:
            block = np.empty(size + alignment, np.uint8)
        except (MemoryError, ValueError):
            raise LaunchError(
                f"cannot allocate the {size:,} bytes that the work-items' private variables need"
            ) from None
        start: int = block.ctypes.data
        self.address = round_up(start, alignment)
        self.bytes = block.data[self.address - start :]


class Crew:
    """The workers of one launch. Their threads hold it, so it outlives an interrupted launch."""

    def __init__(
        self, launch: Launch, team_bytes: int, alignment: int, all_stay: bool, kept_alive: object
    ) -> None:
        self._launch, self._team_bytes, self._alignment = launch, team_bytes, alignment
        launch.team_stride = team_bytes if all_stay else 0
        self.all_teams = Memory(team_bytes * launch.team_count, alignment) if all_stay else None
        self._kept_alive = [kept_alive]
        self.failed: list[Worker] = []
        self.waits_for_others = True
        self._work, self._its_code = scheduler()

    def new_worker(self) -> Worker:
        memory = self.all_teams or Memory(self._team_bytes, self._alignment)
        self._kept_alive.append(memory)
        return Worker(memory=memory.address)

    def stop(self) -> None:
        self._launch.is_interrupted, self._launch.next_team = True, self._launch.team_count

    def work(self, first: Worker) -> None:
        """A team that spins may be waiting for one that has not started, so we start more."""
        launch, busy = self._launch, [first]
        while busy and not launch.is_interrupted:
            teams = [each.team for each in busy if each.is_stalled]
            for worker in busy:
                self._work(ctypes.byref(launch), ctypes.byref(worker))
                if worker.fault not in (Fault.NONE, Fault.INTERRUPTED):
                    self.failed.append(worker)
                if worker.fault or self.failed or launch.is_interrupted:
                    return
            busy = [each for each in busy if each.is_stalled and self.waits_for_others]
            if teams == [each.team for each in busy]:
                busy += [self.new_worker() for _ in range(self._reinforcements(len(busy)))]
            busy.reverse()  # a chain of teams that wait for each other may run either way

    def _reinforcements(self, stalled: int) -> int:
        launch = self._launch
        room = _MOST_STALLED_BYTES // (self._team_bytes + ctypes.sizeof(Worker)) - stalled
        return int(min(stalled, room, launch.team_count - launch.next_team))


@cache
def scheduler() -> tuple[Callable[[object, object], None], jit.Code]:
    code = jit.load(scheduler_module(), ("cpu.work", *SEARCHES), level=2)
    work = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)(code.addresses["cpu.work"])
    return work, code
