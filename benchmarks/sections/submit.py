"""Measures what a whole program's runtime adds to a launch, on a driver that does nothing."""

from __future__ import annotations

import re
import sys
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from ..findings import BenchmarkError, Findings, NotMeasuredError, Section, Settings, Target
from ..peers import output_of, program
from ..processes import run
from ..suite import ROOT
from ..timing import in_turns

_SOURCES = ROOT / "benchmarks" / "submission"
_WAYS = {
    "driver": "cuLaunchKernelEx alone",
    "in-order": "USM, in-order queue",
    "out-of-order": "USM, out-of-order queue",
    "buffers": "two accessors, out-of-order queue",
}
_SUBMISSIONS = 1_000_000
_TIMEOUT = 300

ADDED_TIME = Target("A submission, us more than the driver's call, worst way", "at most", 2)
GROWTH = Target("A million submissions, MB more than ten thousand, worst way", "below", 1)


class _Sample(NamedTuple):
    microseconds: float
    driver_calls: float
    megabytes: float


def _build_idle_driver(folder: Path) -> None:
    source = (_SOURCES / "idle_libcuda.c").read_text()
    declarations = (ROOT / "host/runtime/cuda/driver_api.hpp").read_text()
    for name in re.findall(r"X\((cu\w+)", declarations):
        if f" {name}(" not in source:
            source += f"int {name}(void) {{ return ++calls, 0; }}\n"
    (path := folder / "libcuda.c").write_text(source)
    compiler = program("cc", "install a C compiler")
    output_of([compiler, "-O2", "-shared", "-fPIC", path, "-o", folder / "libcuda.so.1"])


def _sample(folder: Path, way: str, count: int, settings: Settings) -> _Sample:
    variables = {"LD_LIBRARY_PATH": str(folder), "SYCL2PTX_DEVICE": "cuda"}
    finished = run([folder / "submit", way, str(count)], folder, _TIMEOUT, **variables)
    if finished.status:
        raise BenchmarkError(f"submitting ({way}) failed:\n{finished.log}")
    seconds, calls = map(float, finished.log.split())
    if calls < 1:
        raise BenchmarkError(f"some submissions ({way}) did not reach the driver")
    if settings.uses_cpu_time:
        seconds = finished.cpu_seconds / count
    return _Sample(seconds * 1e6, calls, finished.megabytes)


def measure(settings: Settings) -> Findings:
    if sys.platform != "linux":
        raise NotMeasuredError("whole programs need Linux")
    (folder := settings.scratch / "submit").mkdir(exist_ok=True)
    _build_idle_driver(folder)
    driver = program(str(Path(sys.executable).with_name("sycl2ptx-cxx")), "install sycl2ptx")
    output_of([driver, "-O2", _SOURCES / "submit.cpp", "-o", folder / "submit"])

    many = 1000 if settings.is_small else _SUBMISSIONS
    rivals = {way: partial(_sample, folder, way, many, settings) for way in _WAYS}
    typical = {
        way: _Sample(*map(median, zip(*samples, strict=True)))
        for way, samples in in_turns(rivals, settings.rounds).items()
    }
    growth = {
        way: each.megabytes - _sample(folder, way, many // 100, settings).megabytes
        for way, each in typical.items()
    }
    rows = [
        (_WAYS[way], f"{each.microseconds:.2f}", f"{each.driver_calls:.1f}", f"{growth[way]:.1f}")
        for way, each in typical.items()
    ]
    added = max(each.microseconds for each in typical.values()) - typical["driver"].microseconds
    results = {ADDED_TIME: added, GROWTH: max(growth.values())}
    return Findings(("Way", "us", "Driver calls", "Growth in MB"), rows, results)


SECTION = Section("Submissions in a whole program", (ADDED_TIME, GROWTH), measure)
