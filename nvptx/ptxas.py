"""PTX to cubin, and what ptxas says that each entry uses."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ..core.tuples import NamedTuple
from .toolkit import ToolkitError, ptxas_path


class Usage(NamedTuple):
    """One entry's resources. All but the first two are in bytes."""

    registers: int
    barriers: int
    static_shared: int
    stack: int
    spill_stores: int
    spill_loads: int


class Assembly(NamedTuple):
    cubin: bytes
    entries: Mapping[str, Usage]  # by symbol
    warnings: tuple[str, ...]


def assemble(ptx: str, arch: str, options: Sequence[str] = ()) -> Assembly:
    """Raises ToolkitError if ptxas is missing or refuses the PTX."""
    status, log, cubin = _run(ptx, [f"-arch={arch}", "-v", *options])
    if status or cubin is None:
        raise ToolkitError("ptxas failed:\n" + _complaints(log, status))
    warnings = re.findall(r"^ptxas.*\bwarning *: (.*)", log, re.MULTILINE)
    return Assembly(cubin, _usage_by_entry(log), tuple(warnings))


def versions_asked_for(ptx: str, arch: str) -> list[tuple[int, int]]:
    """For each instruction that is newer than the PTX's `.version`, the version that has it."""
    _, log, _ = _run(ptx, [f"-arch={arch.replace('sm_', 'compute_')}"])  # which only parses
    asked = re.findall(r"requires PTX ISA \.version (\d+)\.(\d+)", log)
    return [(int(major), int(minor)) for major, minor in asked]


def _run(ptx: str, options: Sequence[str]) -> tuple[int, str, bytes | None]:
    """The exit status, what ptxas printed, and its cubin."""
    command = [str(ptxas_path()), *options, "module.ptx", "-o", "out.cubin"]
    with TemporaryDirectory(prefix="sycl2ptx-") as folder:
        Path(folder, "module.ptx").write_text(ptx, encoding="utf-8")
        try:
            run = subprocess.run(
                command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False
            )
        except OSError as error:
            raise ToolkitError(f"cannot run {command[0]}: {error.strerror}") from None
        cubin = Path(folder, "out.cubin")
        log = run.stdout.decode(errors="replace")
        return run.returncode, log, cubin.read_bytes() if cubin.exists() else None


def _complaints(log: str, status: int) -> str:
    lines = [line for line in log.splitlines() if not line.startswith(("ptxas info", " "))]
    return "\n".join(lines) or f"it wrote no cubin (exit status {status})"


def _usage_by_entry(log: str) -> dict[str, Usage]:
    _, *parts = re.split(r"Compiling entry function '([^']+)'", log)
    return {symbol: _usage(text) for symbol, text in zip(parts[::2], parts[1::2], strict=True)}


def _usage(text: str) -> Usage:
    def count(what: str) -> int:
        # The functions that the entry calls follow it, each with spills of its own.
        return sum(map(int, re.findall(rf"(\d+) {what}", text)))

    return Usage(
        registers=count("registers"),
        barriers=count("barriers"),
        static_shared=count("bytes smem"),
        stack=count("bytes cumulative stack size") or count("bytes stack frame"),
        spill_stores=count("bytes spill stores"),
        spill_loads=count("bytes spill loads"),
    )
