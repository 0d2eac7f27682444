"""Reads and prints sizes in SYCL order, and converts CUDA's limits to that order."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ..core.description import Sizes
from ..errors import LaunchError
from ..lowering.dimensions import CudaOrder, axis_of

SizesLike = int | Sequence[int]


def whole_number(value: Any, what: str) -> int:
    if not isinstance(value, bool):
        try:
            number = operator.index(value)
        except TypeError:
            pass
        else:
            if 0 <= number < 2**63:
                return number
    raise LaunchError(f"{what} takes whole numbers from 0 to 2^63 - 1, not {value!r}")


def read_sizes(value: Any, what: str) -> Sizes:
    """Reads a sequence of sizes, or a single number for one dimension."""
    is_sequence = isinstance(value, Sequence) and not isinstance(value, str | bytes)
    if is_sequence or getattr(value, "ndim", 0) > 0:
        return tuple([whole_number(size, what) for size in value])
    return (whole_number(value, what),)


def show(sizes: Sequence[int]) -> str:
    return f"({', '.join(map(str, sizes))})"


@lru_cache(maxsize=256)
def by_dimension(limits: tuple[int, int, int], dimensions: int) -> Sizes:
    """Takes three limits in CUDA order, and returns the limit of each SYCL dimension."""
    axes = CudaOrder(*limits)
    return tuple(getattr(axes, axis_of(each, dimensions)) for each in range(dimensions))


def name_dimension(dimension: int, dimensions: int) -> str:
    return f"SYCL dimension {dimension} (CUDA's {axis_of(dimension, dimensions)})"
