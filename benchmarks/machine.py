"""Names the hardware and the tools that a run's figures depend on."""

from __future__ import annotations

import os
import platform
import re
import subprocess
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import sycl2ptx
from sycl2ptx.nvptx.toolkit import ToolkitError, ptxas_path

from .findings import Settings


def description(settings: Settings) -> str:
    tools: dict[str, str | Path] = {"nvcc": settings.nvcc, "DPC++": settings.dpcpp, "g++": "g++"}
    with suppress(ToolkitError):
        tools["ptxas"] = ptxas_path()
    parts = [
        f"{os.cpu_count()} cores of {_processor()}",
        _answer("nvidia-smi", "--query-gpu=name", "--format=csv,noheader").partition("\n")[0],
        f"sycl2ptx {sycl2ptx.__version__}",
        f"Python {platform.python_version()}",
        f"llvmlite {version('llvmlite')}",
    ]
    for name, program in tools.items():
        if found := re.search(r"\d+\.\d+\.\d+", _answer(program, "--version")):
            parts.append(f"{name} {found[0]}")
    clock = "CPU time" if settings.uses_cpu_time else "Elapsed time"
    return f"{clock} over {settings.rounds} rounds, with {', '.join(filter(None, parts))}."


def _processor() -> str:
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text("utf-8")):
            return found[1]
    return platform.machine()


def _answer(*command: str | Path) -> str:
    """Returns a program's output, or nothing if it is missing or fails."""
    try:
        return subprocess.run(command, capture_output=True, errors="replace", check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return ""
