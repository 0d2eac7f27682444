"""Times the kernels in a whole program on the CPU device, against DPC++'s, on one core."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from ..findings import BenchmarkError, Findings, NotMeasuredError, Section, Settings, Target
from ..inputs import workload_for
from ..peers import output_of, program
from ..processes import run
from ..suite import ROOT, mean_of
from ..timing import in_turns, milliseconds, ratio
from ..workload import Workload
from .cpu import on_one_core

_SOURCE = ROOT / "benchmarks" / "whole_program" / "kernels.cpp"
_NEEDS_TENSOR_CORES = "tensor_matmul"
_SECONDS, _TIMEOUT = 0.2, 300

MEAN = Target(
    "Whole programs on the CPU device, time against DPC++, geometric mean", "at most", 1.5
)


class Executable(NamedTuple):
    path: Path
    variables: Mapping[str, str]


def ours(settings: Settings) -> Executable:
    compiler = program(str(Path(sys.executable).with_name("sycl2ptx-cxx")), "install sycl2ptx")
    output_of([compiler, "-O2", _SOURCE, "-o", path := settings.scratch / "kernels.sycl2ptx"])
    return Executable(path, {"SYCL2PTX_DEVICE": "cpu", "SYCL2PTX_CHECK": "0"})


def dpcpps(settings: Settings) -> Executable:
    compiler = program(settings.dpcpp, "give its path with --dpcpp")
    prefix, path = Path(compiler).parents[1], settings.scratch / "kernels.dpcpp"
    output_of([compiler, "-fsycl", "-fp-model=precise", "-O2", "-DFOR_DPCPP", _SOURCE, "-o", path])
    vendors = prefix / "etc" / "OpenCL" / "vendors"
    # With conda's layout nothing is installed system-wide. Intel's own needs its `setvars.sh`.
    variables = {"LD_LIBRARY_PATH": str(prefix / "lib"), "OCL_ICD_VENDORS": str(vendors)}
    return Executable(path, variables if vendors.is_dir() else {})


def write_arguments(work: Workload, folder: Path) -> None:
    values = {**work.arrays, **work.scalars, "first_size": np.uint64(work.global_size[0])}
    for name, value in values.items():
        (folder / name).write_bytes(value.tobytes())


def seconds_for_a_launch(
    executable: Executable, name: str, work: Workload, folder: Path, settings: Settings
) -> float:
    """Also checks the results."""
    command = [str(executable.path), name, str(0 if settings.is_small else _SECONDS)]
    finished = run(command, folder, _TIMEOUT, **executable.variables)
    who = f"{name} in {executable.path.name}"
    if finished.status:
        raise BenchmarkError(f"{who} failed:\n{finished.log}")
    results = {}
    for key, like in work.arrays.items():
        results[key] = np.fromfile(path := folder / f"{key}.result", like.dtype).reshape(like.shape)
        path.unlink()
    work.check(who, results)
    seconds, cpu_seconds = map(float, finished.log.split()[-2:])
    return cpu_seconds if settings.uses_cpu_time else seconds


def measure(settings: Settings) -> Findings:
    if sys.platform != "linux":
        raise NotMeasuredError("whole programs need Linux")
    if not (names := [name for name in settings.kernels if name != _NEEDS_TENSOR_CORES]):
        raise NotMeasuredError("the chosen kernel needs tensor cores")
    executables, rows, ratios = {"DPC++": dpcpps(settings), "sycl2ptx": ours(settings)}, [], {}
    for name in names:
        work = workload_for(name, "small" if settings.is_small else "cpu")
        with TemporaryDirectory(dir=settings.scratch) as folder, on_one_core():
            write_arguments(work, Path(folder))
            rivals = {
                who: partial(seconds_for_a_launch, each, name, work, Path(folder), settings)
                for who, each in executables.items()
            }
            theirs, own = in_turns(rivals, settings.rounds).values()
        ratios[name] = ratio(own, theirs)
        rows.append((name, milliseconds(own), milliseconds(theirs), f"{ratios[name]:.2f}"))
    return Findings(("Kernel", "sycl2ptx", "DPC++", "Ratio"), rows, {MEAN: mean_of(ratios)})


SECTION = Section("Whole programs on the CPU device, on one core, in ms", (MEAN,), measure)
