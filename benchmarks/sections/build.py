"""Times the building of a small whole program, against nvcc on its twin and against DPC++."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from .. import peers
from ..findings import BenchmarkError, Findings, NotMeasuredError, Section, Settings, Target
from ..processes import run
from ..timing import in_turns, milliseconds, ratio

_PROGRAM = Path(__file__).parents[1] / "small_program" / "sum.cpp"
_OURS, _NVCC, _DPCPP = "sycl2ptx-cxx", "nvcc", "DPC++"
_TIMEOUT = 600

SPEEDUPS = {
    peer: Target(f"Building a small program, speed-up over {peer}", "at least", times, "{:.2f}x")
    for peer, times in ((_NVCC, 1.5), (_DPCPP, 5))
}


def _seconds_to_build(command: Sequence[str], name: str, settings: Settings) -> float:
    finished = run([*command, "-o", name], settings.scratch, _TIMEOUT)
    if finished.status:
        raise BenchmarkError(f"{' '.join(command)} failed:\n{finished.log}")
    return finished.cpu_seconds if settings.uses_cpu_time else finished.seconds


def measure(settings: Settings) -> Findings:
    peers.program("c++", "install g++")
    ours = [str(Path(sys.executable).with_name(_OURS)), str(_PROGRAM)]
    rivals: dict[str, Callable[[], float]] = {
        _OURS: partial(_seconds_to_build, ours, "ours", settings)
    }
    missing = {}
    for peer, program, flag, rest in (
        (_NVCC, settings.nvcc, "--nvcc", [str(_PROGRAM.with_suffix(".cu"))]),
        (_DPCPP, settings.dpcpp, "--dpcpp", ["-fsycl", str(_PROGRAM)]),
    ):
        try:
            command = [peers.program(program, f"give its path with {flag}"), *rest]
            rivals[peer] = partial(_seconds_to_build, command, "peer", settings)
        except NotMeasuredError as reason:
            missing[peer] = reason
    first, times = in_turns(rivals, 1), in_turns(rivals, settings.rounds)
    printed = run(["./ours"], settings.scratch, _TIMEOUT).log
    if printed != "1024.5\n":
        raise BenchmarkError(f"the program that {_OURS} built printed:\n{printed}")
    return Findings(
        ("Compiler", "Median, ms", "First run, ms"),
        [(who, milliseconds(times[who]), milliseconds(first[who])) for who in rivals],
        {t: missing.get(peer) or ratio(times[peer], times[_OURS]) for peer, t in SPEEDUPS.items()},
    )


SECTION = Section("Building a small program", tuple(SPEEDUPS.values()), measure)
