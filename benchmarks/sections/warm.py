"""Times source text to PTX in a process that has compiled before, against NVRTC."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable
from functools import partial

import sycl2ptx

from ..findings import BenchmarkError, Findings, Section, Settings, Target
from ..nvrtc import Nvrtc
from ..processes import derive_tables
from ..suite import ARCH, mean_of, sycl_path, twin_path
from ..timing import in_turns, milliseconds, ratio, seconds_for

MEAN = Target("Warm compile, speed-up over NVRTC, geometric mean", "at least", 1.8, "{:.2f}x")
WORST = Target("Warm compile, speed-up over NVRTC, worst kernel", "at least", 1.3, "{:.2f}x")
FIRST = Target("A kernel's first compile against NVRTC's, geometric mean", "at least", 1, "{:.2f}x")

_serial_numbers = itertools.count()


def _compile(source: str) -> str:
    return sycl2ptx.compile(source, arch=ARCH, cache=False).ptx


def _time(compile: Callable[[str], str], source: str, name: str, settings: Settings) -> float:
    """Times one compile. The kernel gets a new name each time, so that no cache can answer."""
    new_name = f"{name}_{next(_serial_numbers)}"
    renamed, ptx = re.sub(rf"\b{name}\b", new_name, source), []
    seconds = seconds_for(lambda: ptx.append(compile(renamed)), settings)
    if f".entry {new_name}(" not in ptx[0]:
        raise BenchmarkError(f"the PTX of {name} has no entry {new_name}")
    return seconds


def measure(settings: Settings) -> Findings:
    nvrtc = Nvrtc()

    def samples(name: str, rounds: int) -> dict[str, list[float]]:
        sycl, twin = (path(name).read_text(encoding="utf-8") for path in (sycl_path, twin_path))
        rivals = {
            "sycl2ptx": partial(_time, _compile, sycl, name, settings),
            "nvrtc": partial(_time, nvrtc.compile, twin, name, settings),
        }
        return in_turns(rivals, rounds)

    derive_tables(settings.scratch, settings.kernels)
    samples("saxpy", 1)  # loads both compilers
    rows, speedups, at_first = [], {}, {}
    for name in settings.kernels:
        first, times = samples(name, 1), samples(name, settings.rounds)
        speedups[name] = ratio(times["nvrtc"], times["sycl2ptx"])
        at_first[name] = ratio(first["nvrtc"], first["sycl2ptx"])
        firsts = " / ".join(map(milliseconds, first.values()))
        rows.append((name, *map(milliseconds, times.values()), f"{speedups[name]:.2f}x", firsts))
    return Findings(
        ("Kernel", "sycl2ptx", f"NVRTC {nvrtc.version}", "Speed-up", "First time"),
        rows,
        {MEAN: mean_of(speedups), WORST: min(speedups.values()), FIRST: mean_of(at_first)},
    )


SECTION = Section("Warm compile to PTX, in ms", (MEAN, WORST, FIRST), measure)
