"""Compiles and assembles one program of a corpus, with the real command."""

from __future__ import annotations

import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

from builds import Unit, linked, units_of

from sycl2ptx.nvptx.toolkit import ptxas_path

_ERROR = re.compile(r"^(\S.*?): error: (.*)", re.MULTILINE)
_NO_KERNEL = "there is no kernel"
_NEEDS_LINKING = "has no definition"
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Failure(NamedTuple):
    place: str
    message: str


@dataclass
class Attempt:
    folder: str
    sources: int = 0
    kernels: int = 0  # those that were compiled and assembled
    compile_seconds: float = 0
    ptxas_seconds: float = 0
    peak_megabytes: float = 0  # of the compiler
    is_linked: bool = False
    failures: list[Failure] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        return "FAIL" if self.failures else "ok" if self.kernels else "none"


class _Finished(NamedTuple):
    status: int
    log: str
    seconds: float
    megabytes: float


def attempt(program: Path, arch: str, timeout: float, uses_make: bool) -> Attempt:
    units = units_of(program, uses_make)

    def attempt_each(modules: list[Unit], is_linked: bool) -> Attempt:
        result = Attempt(str(program), sources=len(units), is_linked=is_linked)
        for unit in modules:
            with TemporaryDirectory() as scratch:
                _attempt_unit(unit, arch, timeout, Path(scratch), result)
        return result

    separate = attempt_each(units, is_linked=False)
    if len(units) > 1 and any(_NEEDS_LINKING in failure.message for failure in separate.failures):
        return attempt_each([linked(units, program)], is_linked=True)
    return separate


def _attempt_unit(unit: Unit, arch: str, timeout: float, scratch: Path, result: Attempt) -> None:
    ptx, cubin = scratch / "unit.ptx", scratch / "unit.cubin"
    # -P: a program's own Python files must not shadow our imports.
    command = [sys.executable, "-P", "-m", "sycl2ptx", "--link", "--keep-going", "--arch", arch]
    command += [word for flag in unit.flags for word in _spelled(flag)]
    compiler = _run([*command, "-o", str(ptx), *unit.sources], unit.folder, timeout)
    result.compile_seconds += compiler.seconds
    result.peak_megabytes = max(result.peak_megabytes, compiler.megabytes)
    errors = [Failure(*match) for match in _ERROR.findall(compiler.log)]
    result.failures += [error for error in errors if _NO_KERNEL not in error.message]
    if compiler.status and (compiler.status != 1 or not errors):
        result.failures.append(Failure(unit.sources[0], _ending("sycl2ptx", compiler, timeout)))
    if ptx.exists():
        ptxas = _run([ptxas_path(), f"-arch={arch}", ptx, "-o", cubin], scratch, timeout)
        result.ptxas_seconds += ptxas.seconds
        if ptxas.status:
            result.failures.append(Failure(unit.sources[0], _ending("ptxas", ptxas, timeout)))
        else:
            result.kernels += len(re.findall(rb"^(?:\.\w+ )*\.entry ", ptx.read_bytes(), re.M))


def _spelled(flag: tuple[str, ...]) -> tuple[str, ...]:
    """After an empty make variable, `-I` takes the next flag for its folder."""
    return ("".join(flag),) if flag[0] == "-I" and flag[1] else flag


def _ending(tool: str, finished: _Finished, timeout: float) -> str:
    if finished.seconds >= timeout:
        return f"{tool} ran out of time"
    lines = finished.log.strip().splitlines()
    complaint = next((line for line in lines if "error" in line.lower()), "".join(lines[-1:]))
    return f"{tool} ended with status {finished.status}: {complaint.rpartition('; ')[2]}"


def _run(command: Sequence[str | Path], folder: Path, timeout: float) -> _Finished:
    with TemporaryFile() as log:
        start = time.perf_counter()
        with subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        ) as process:
            alarm = threading.Timer(timeout, os.kill, (process.pid, signal.SIGKILL))
            alarm.start()
            _, status, usage = os.wait4(process.pid, 0)  # only this tells one child's memory
            alarm.cancel()
            process.returncode = os.waitstatus_to_exitcode(status)
        seconds = time.perf_counter() - start
        log.seek(0)
        text = log.read().decode(errors="replace")
    return _Finished(process.returncode, text, seconds, usage.ru_maxrss * _MAXRSS_UNIT / 1e6)
