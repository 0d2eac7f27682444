"""Launch bounds as NVVM annotations."""

from math import prod

from ..core.description import Bounds, Sizes
from .dimensions import AXES, flip


def annotations(bounds: Bounds) -> list[tuple[str, int]]:
    """Each key once, with its value."""
    # ptxas rejects `.maxntid` beside `.reqntid`, and a required size says more.
    if bounds.reqd_work_group_size:
        pairs = _per_axis("reqntid", bounds.reqd_work_group_size)
    elif maximum := tightest_maximum(bounds):
        pairs = _per_axis("maxntid", maximum)
    else:
        pairs = []
    if bounds.min_work_groups_per_cu and pairs:
        pairs.append(("minctasm", bounds.min_work_groups_per_cu))
    if bounds.max_work_groups_per_mp:
        pairs.append(("maxclusterrank", bounds.max_work_groups_per_mp))
    if bounds.max_registers:
        pairs.append(("maxnreg", bounds.max_registers))
    return pairs


def tightest_maximum(bounds: Bounds) -> Sizes | None:
    """PTX has one maximum, of which only the product counts."""
    linear = bounds.max_linear_work_group_size
    maxima = (bounds.max_work_group_size, (linear,) if linear else None)
    return min(filter(None, maxima), key=prod, default=None)


def _per_axis(key: str, sizes: Sizes) -> list[tuple[str, int]]:
    pairs = [(key + axis, size) for axis, size in zip(AXES, flip(sizes), strict=True)]
    return pairs[: len(sizes)]
