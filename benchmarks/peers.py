"""Finds the compilers and libraries that sycl2ptx is measured against. Any may be missing."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from .findings import BenchmarkError, NotMeasuredError, Settings
from .suite import ARCH, sycl_path, twin_path


def program(name: str, advice: str) -> str:
    if not (path := shutil.which(name)):
        raise NotMeasuredError(f"{name} was not found; {advice}")
    return os.path.abspath(path)


def output_of(command: Sequence[str | Path]) -> str:
    run = subprocess.run(command, capture_output=True, errors="replace")
    if run.returncode:
        raise BenchmarkError(f"{' '.join(map(str, command))} failed:\n{run.stderr}")
    return run.stdout


def nvcc_command(name: str, settings: Settings, arch: str = ARCH) -> list[str]:
    nvcc = program(settings.nvcc, "give its path with --nvcc")
    return [nvcc, "-ptx", f"-arch={arch}", str(twin_path(name))]


def dpcpp_command(name: str, settings: Settings) -> list[str]:
    dpcpp = program(settings.dpcpp, "give its path with --dpcpp")
    device_only = ["-fsycl-device-only", "-fsycl-device-obj=asm", "-S"]
    return [
        dpcpp,
        "-fsycl",
        f"-fsycl-targets=nvidia_gpu_{ARCH}",
        *device_only,
        str(sycl_path(name)),
    ]


def twin_ptx(name: str, settings: Settings, arch: str = ARCH) -> Path:
    path = settings.scratch / f"{name}.nvcc.{arch}.ptx"
    output_of([*nvcc_command(name, settings, arch), "-o", path])
    return path


@cache
def nvdisasm() -> str:
    try:
        from cuda.pathfinder import find_nvidia_binary_utility
    except ImportError:
        found = None
    else:
        found = find_nvidia_binary_utility("nvdisasm")
    return found or program("nvdisasm", "install the `bench` extra")
