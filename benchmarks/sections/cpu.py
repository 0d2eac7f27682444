"""Times the CPU queue, without its checks, against the same loop under g++, on one core."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from math import prod
from typing import Any

import numpy as np

import sycl2ptx

from .. import peers
from ..findings import Findings, NotMeasuredError, Section, Settings, Target
from ..inputs import workload_for
from ..references import Array
from ..suite import KERNELS, compiled
from ..timing import in_turns, milliseconds, ratio, seconds_for
from ..workload import Workload

WORST = Target("CPU queue, time against g++ -O2 on one core, worst kernel", "at most", 2)


@contextmanager
def on_one_core() -> Iterator[None]:
    if not hasattr(os, "sched_setaffinity"):
        raise NotMeasuredError("this system cannot hold a process to one core")
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def _loops(settings: Settings) -> ctypes.CDLL:
    compiler, library = peers.program("g++", "put it on PATH"), settings.scratch / "loops.so"
    peers.output_of([compiler, "-O2", "-shared", "-fPIC", KERNELS / "loops.cc", "-o", library])
    return ctypes.CDLL(str(library))


def _c_value(value: Any) -> object:
    if isinstance(value, np.ndarray):
        return ctypes.c_void_p(value.ctypes.data)
    return np.ctypeslib.as_ctypes_type(value.dtype)(value.item())


def _rivals(
    name: str, work: Workload, arrays: Mapping[str, Array], loop: Callable[..., object]
) -> dict[str, Callable[[], object]]:
    queue, kernel = sycl2ptx.Queue("cpu", check=False), compiled(name)
    launch = work.prepare(queue, kernel).bind(work.arguments(kernel, arrays))

    def run_on_queue() -> None:
        launch()
        queue.wait()

    values = np.uint64(prod(work.global_size)), *work.twin_arguments(name, arrays)
    return {"sycl2ptx": run_on_queue, "g++": partial(loop, *map(_c_value, values))}


def measure(settings: Settings) -> Findings:
    loops, rows, ratios = _loops(settings), [], []
    if not (names := [name for name in settings.kernels if hasattr(loops, name)]):
        raise NotMeasuredError("each chosen kernel has a barrier or a shuffle")
    with on_one_core():
        for name in names:
            work = workload_for(name, "small" if settings.is_small else "cpu")
            arrays = work.copies()
            rivals = _rivals(name, work, arrays, loops[name])
            for who, run in rivals.items():
                for key, array in arrays.items():
                    np.copyto(array, work.arrays[key])
                run()
                work.check(f"{name} under {who}", arrays)
            timed = {who: partial(seconds_for, run, settings) for who, run in rivals.items()}
            times = in_turns(timed, settings.rounds)
            ratios.append(ratio(*times.values()))
            rows.append((name, *map(milliseconds, times.values()), f"{ratios[-1]:.2f}"))
    return Findings(("Kernel", "sycl2ptx", "g++ -O2", "Ratio"), rows, {WORST: max(ratios)})


SECTION = Section("CPU queue on one core, in ms", (WORST,), measure)
