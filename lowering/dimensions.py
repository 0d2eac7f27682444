"""The one flip between SYCL's order of dimensions and CUDA's.

In SYCL the last dimension varies fastest; in CUDA that is x, the first. The two orders are
different types, so that one cannot be passed for the other, and `flip` is the only way across.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..core.tuples import NamedTuple

AXES = ("x", "y", "z")


class CudaOrder(NamedTuple):
    x: int
    y: int
    z: int


def flip(sycl_order: Sequence[int], padding: int = 1) -> CudaOrder:
    """One to three numbers in SYCL order; the axes that they leave out get `padding`."""
    if isinstance(sycl_order, CudaOrder):
        raise TypeError("these sizes are in CUDA order already")
    if not 1 <= len(sycl_order) <= len(AXES):
        raise ValueError(f"SYCL has one to three dimensions, not {len(sycl_order)}")
    return CudaOrder(*reversed(sycl_order), *[padding] * (len(AXES) - len(sycl_order)))


def unflip(cuda_order: Sequence[int]) -> tuple[int, ...]:
    """Three sizes in SYCL order, of one to three that were read from another compiler's IR."""
    return tuple(flip((*cuda_order, 1, 1)[: len(AXES)]))


def axis_of(dimension: int, dimensions: int) -> str:
    """The CUDA axis that carries this SYCL dimension of a kernel with so many dimensions."""
    return AXES[flip(range(dimensions), padding=-1).index(dimension)]
