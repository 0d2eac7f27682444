"""Compiles and assembles one program of a corpus, with the real command."""

from __future__ import annotations

import re
import sys
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sycl2ptx.nvptx.toolkit import ptxas_path

from ..processes import Finished, run
from .builds import Unit, linked, units_of

_ERROR = re.compile(r"^(\S.*?): error: (.*)", re.MULTILINE)
_NO_KERNEL = "there is no kernel"
_NEEDS_LINKING = "has no definition"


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
    compiler = run([*command, *arguments_for(unit), "-o", str(ptx)], unit.folder, timeout)
    result.compile_seconds += compiler.seconds
    result.peak_megabytes = max(result.peak_megabytes, compiler.megabytes)
    errors = [Failure(*match) for match in _ERROR.findall(compiler.log)]
    result.failures += [error for error in errors if _NO_KERNEL not in error.message]
    if compiler.status and (compiler.status != 1 or not errors):
        result.failures.append(Failure(unit.sources[0], _ending("sycl2ptx", compiler, timeout)))
    if ptx.exists():
        ptxas = run([ptxas_path(), f"-arch={arch}", ptx, "-o", cubin], scratch, timeout)
        result.ptxas_seconds += ptxas.seconds
        if ptxas.status:
            result.failures.append(Failure(unit.sources[0], _ending("ptxas", ptxas, timeout)))
        else:
            result.kernels += len(re.findall(rb"^(?:\.\w+ )*\.entry ", ptx.read_bytes(), re.M))


def arguments_for(unit: Unit) -> list[str]:
    return [*(word for flag in unit.flags for word in _spelled(flag)), *unit.sources]


def _spelled(flag: tuple[str, ...]) -> tuple[str, ...]:
    """Joins `-I` to its folder, which after an empty make variable can look like a flag."""
    return ("".join(flag),) if flag[0] == "-I" and flag[1] else flag


def _ending(tool: str, finished: Finished, timeout: float) -> str:
    if finished.seconds >= timeout:
        return f"{tool} ran out of time"
    lines = finished.log.strip().splitlines()
    complaint = next((line for line in lines if "error" in line.lower()), "".join(lines[-1:]))
    return f"{tool} ended with status {finished.status}: {complaint.rpartition('; ')[2]}"
