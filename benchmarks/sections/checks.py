"""Measures what the CPU queue's memory checks cost, on one core."""

from __future__ import annotations

from functools import partial

import sycl2ptx

from ..findings import Findings, Section, Settings, Target
from ..inputs import workload_for
from ..suite import compiled
from ..timing import in_turns, milliseconds, seconds_for
from .cpu import on_one_core

WORST = Target("CPU queue, time with checks against without, worst kernel", "below", 3)


def _best_times(name: str, settings: Settings) -> list[float]:
    """Returns the best time without checks, and the best with them."""
    work, kernel = workload_for(name, "small" if settings.is_small else "cpu"), compiled(name)
    timed = {}
    for check in (False, True):
        arrays, queue = work.copies(), sycl2ptx.Queue("cpu", check=check)
        launch = work.prepare(queue, kernel).bind(work.arguments(kernel, arrays))
        launch()
        work.check(f"{name} with check={check}", arrays)
        timed[check] = partial(seconds_for, launch, settings)
    return [min(times) for times in in_turns(timed, settings.rounds).values()]


def measure(settings: Settings) -> Findings:
    with on_one_core():
        times = {name: _best_times(name, settings) for name in settings.kernels}
    rows = [
        (name, milliseconds([plain]), milliseconds([checked]), f"{checked / plain:.2f}")
        for name, (plain, checked) in times.items()
    ]
    worst = max(checked / plain for plain, checked in times.values())
    return Findings(("Kernel", "check=False", "Checked", "Ratio"), rows, {WORST: worst})


SECTION = Section("The CPU queue's checks on one core, in ms", (WORST,), measure)
