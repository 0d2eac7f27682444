"""Runs our kernels and their CUDA twins on the first GPU, with arrays that CuPy holds.

Both use the legacy default stream, and both give the driver PTX, so the same assembler compiles
both.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import sycl2ptx

from . import peers
from .findings import NotMeasuredError, Settings
from .workload import Workload


class Gpu:
    def __init__(self) -> None:
        try:
            self.queue = sycl2ptx.Queue("cuda")
        except sycl2ptx.LaunchError as error:
            raise NotMeasuredError(str(error)) from None
        try:
            import cupy
        except ImportError:
            raise NotMeasuredError("CuPy is not installed") from None
        self.cupy: Any = cupy
        self.arch = f"sm_{cupy.cuda.Device().compute_capability}"

    def twin(self, name: str, settings: Settings) -> Any:
        """Compiles a kernel's CUDA twin as a CuPy `RawKernel`."""
        ptx = peers.twin_ptx(name, settings, self.arch)
        return self.cupy.RawModule(path=str(ptx)).get_function(name)

    def check(
        self, who: str, launch: Callable[[], object], work: Workload, arrays: Mapping[str, Any]
    ) -> None:
        """Launches once on the workload's own values, and checks the results."""
        for name, array in arrays.items():
            array.set(work.arrays[name])
        launch()
        self.queue.wait()
        work.check(who, {name: arrays[name].get() for name in work.expected})

    def seconds_for(self, launch: Callable[[], object], repeats: int) -> float:
        """Returns the device's time for one launch, averaged over `repeats`."""
        start, end = self.cupy.cuda.Event(), self.cupy.cuda.Event()
        launch()  # keeps the device busy while the host queues the rest
        start.record()
        for _ in range(repeats):
            launch()
        end.record()
        self.queue.wait()
        return float(self.cupy.cuda.get_elapsed_time(start, end)) / 1e3 / repeats
