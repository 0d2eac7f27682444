"""Measures the host's time to launch one work-group of saxpy on CuPy arrays."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import median

from ..device import Gpu
from ..findings import Findings, Section, Settings, Target
from ..inputs import workload_for
from ..suite import compiled
from ..timing import in_turns, ratio, seconds_for

_PREPARED, _BOUND, _CUPY = "prepared(args)", "prepared.bind(args), called again", "CuPy's RawKernel"
_LAUNCHES = 5000

PREPARED = Target(f"A prepared launch, time against {_CUPY}", "below", 1)


def measure(settings: Settings) -> Findings:
    gpu = Gpu()
    kernel, twin = compiled("saxpy", arch=gpu.arch), gpu.twin("saxpy", settings)
    whole = workload_for("saxpy", "small")
    first = slice(*whole.local_size)
    work = replace(
        whole,
        global_size=whole.local_size,
        sample=first,
        expected={"y": whole.expected["y"][first]},
    )
    arrays = work.copies(gpu.cupy.asarray)
    prepared, args = work.prepare(gpu.queue, kernel), work.arguments(kernel, arrays)
    rivals = {
        _PREPARED: partial(prepared, args),
        _BOUND: prepared.bind(args),
        _CUPY: partial(twin, *work.twin_sizes, work.twin_arguments("saxpy", arrays)),
    }
    for who, launch in rivals.items():
        gpu.check(f"saxpy ({who})", launch, work, arrays)
    count = 2 if settings.is_small else _LAUNCHES

    def launch_many(launch: Callable[[], object]) -> None:
        for _ in range(count):
            launch()
        gpu.queue.wait()

    timed = {
        who: partial(seconds_for, partial(launch_many, launch), settings)
        for who, launch in rivals.items()
    }
    times = in_turns(timed, settings.rounds)
    ratios = {who: ratio(each, times[_CUPY]) for who, each in times.items()}
    rows = [(who, f"{median(times[who]) / count * 1e6:.2f}", f"{ratios[who]:.2f}") for who in times]
    return Findings(("Call", "us", "Ratio"), rows, {PREPARED: ratios[_PREPARED]})


SECTION = Section("Launch overhead on the GPU", (PREPARED,), measure)
