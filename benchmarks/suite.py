"""Lists the benchmark kernels. A kernel, its CUDA twin and their two files share one name."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import sycl2ptx

ROOT = Path(__file__).resolve().parent.parent
KERNELS = ROOT / "benchmarks" / "kernels"
NAMES = tuple(sorted(path.stem for path in KERNELS.glob("*.cu")))
ARCH = "sm_90"


def sycl_path(name: str) -> Path:
    return KERNELS / f"{name}.cpp"


def twin_path(name: str) -> Path:
    return KERNELS / f"{name}.cu"


def compiled(name: str, **options: Any) -> sycl2ptx.Kernel:
    return sycl2ptx.compile_file(sycl_path(name), **options).kernels[name]


def mean_of(ratios: Mapping[str, float]) -> float:
    """Returns the geometric mean, leaving out the trivial saxpy unless it is the only kernel."""
    counted = [ratio for name, ratio in ratios.items() if name != "saxpy"]
    return geometric_mean(counted or ratios.values())
