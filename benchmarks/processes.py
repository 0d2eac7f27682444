"""Measures the time and the peak memory of whole processes."""

from __future__ import annotations

import os
import re
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from .findings import BenchmarkError, Settings
from .suite import ARCH, ROOT, sycl_path

_STOPWATCH = [sys.executable, "-I", "-S", str(Path(__file__).with_name("stopwatch.py"))]
_COMPILE_TIMEOUT = 300
_KERNEL = re.compile(rb'\.entry |!"kernel"')  # in PTX or in LLVM IR


class Finished(NamedTuple):
    status: int
    log: str
    seconds: float
    cpu_seconds: float
    megabytes: float


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(command: Sequence[str | Path], folder: Path, timeout: float, **variables: str) -> Finished:
    watch = subprocess.run(
        [*_STOPWATCH, str(timeout), *command],
        cwd=folder,
        env={**os.environ, **variables},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
    )
    if watch.returncode:
        raise BenchmarkError(f"cannot run {command[0]}:\n{watch.stderr}")
    status, *figures = watch.stdout.split()
    return Finished(int(status), watch.stderr, *map(float, figures))


def sycl2ptx_command(source: Path, emit: str = "ptx") -> list[str]:
    return [sys.executable, "-m", "sycl2ptx", "--arch", ARCH, "--emit", emit, str(source)]


def derive_tables(scratch: Path, kernels: Iterable[str] = ("black_scholes",)) -> None:
    """Has other processes build what an installation builds once, such as libdevice's index."""
    for name in kernels:
        command = [*sycl2ptx_command(sycl_path(name)), "--no-cache", "-o", str(scratch / "output")]
        run(command, ROOT, _COMPILE_TIMEOUT)


def compile_cost(
    command: Sequence[str], settings: Settings, kernels: int = 1, **variables: str
) -> Cost:
    """Measures one run of a compiler, and checks that it produced that many kernels."""
    output = settings.scratch / "output"
    output.unlink(missing_ok=True)
    finished = run([*command, "-o", output], ROOT, _COMPILE_TIMEOUT, **variables)
    if (
        finished.status
        or not output.exists()
        or len(_KERNEL.findall(output.read_bytes())) < kernels
    ):
        raise BenchmarkError(f"{' '.join(command)} did not compile its kernels:\n{finished.log}")
    seconds = finished.cpu_seconds if settings.uses_cpu_time else finished.seconds
    return Cost(seconds, finished.megabytes)
