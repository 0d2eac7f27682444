"""Chooses the work-group size of a `range` kernel, which has none in its source."""

from __future__ import annotations

from functools import lru_cache
from itertools import product
from math import prod

from ..core.alignment import round_up
from ..core.description import Bounds, Sizes
from ..lowering.dimensions import flip
from ..nvptx.architectures import MAX_BLOCK, MAX_THREADS_PER_GROUP, WARP_SIZE
from .request import GroupPreference
from .resources import Resources
from .sizes import by_dimension

DEFAULT_WORK_ITEMS = 256


def choose_group(
    extent: Sizes,
    bounds: Bounds,
    resources: Resources,
    for_launch: GroupPreference | None,
    for_queue: GroupPreference | None,
) -> Sizes:
    """Returns the work-group shape for a range of size `extent`.

    A shape that is given for the launch is used as it is. Any other preference is reduced to what
    the kernel allows.
    """
    dimensions = len(extent)
    if isinstance(for_launch, tuple):
        return fold(for_launch, dimensions)
    if bounds.reqd_work_group_size:
        return by_dimension(flip(bounds.reqd_work_group_size), dimensions)

    preferred = for_launch or bounds.work_group_size_hint or for_queue or DEFAULT_WORK_ITEMS
    budget = preferred if isinstance(preferred, int) else prod(preferred)
    budget = min(budget, bounds.max_linear_work_group_size or budget, MAX_THREADS_PER_GROUP)
    budget = resources.fit(budget)
    limits = by_dimension(MAX_BLOCK, dimensions)
    if bounds.max_work_group_size:
        limits = tuple(map(min, limits, by_dimension(flip(bounds.max_work_group_size), dimensions)))
    if isinstance(preferred, tuple):
        shape = fold(preferred, dimensions)
        if prod(shape) <= budget and all(a <= b for a, b in zip(shape, limits, strict=True)):
            return shape
    return _best_shape(extent, limits, budget)


def fold(shape: Sizes, dimensions: int) -> Sizes:
    """Fits a shape to `dimensions`: merges extra leading sizes into one, or pads with 1."""
    surplus = len(shape) - dimensions
    if surplus < 0:
        return (1,) * -surplus + shape
    return (prod(shape[: surplus + 1]), *shape[surplus + 1 :])


@lru_cache(maxsize=256)
def _best_shape(extent: Sizes, limits: Sizes, budget: int) -> Sizes:
    def cost(shape: Sizes) -> tuple[bool, float]:
        work_items = prod(shape)
        launched_per_useful = prod(map(round_up, extent, shape)) / prod(extent)
        # Small groups leave a multiprocessor half empty, and short rows scatter a warp's loads.
        smallness = 1 + 8 / work_items
        narrowness = 1 + 1 / shape[-1] if shape[-1] < extent[-1] else 1
        return work_items % WARP_SIZE != 0, launched_per_useful * smallness * narrowness

    sides = [_sides(size, min(limit, budget)) for size, limit in zip(extent, limits, strict=True)]
    return min((shape for shape in product(*sides) if prod(shape) <= budget), key=cost)


def _sides(size: int, limit: int) -> list[int]:
    """The lengths worth trying in one dimension."""
    powers_of_two = (1 << exponent for exponent in range(limit.bit_length()))
    exact = (size, round_up(size, WARP_SIZE), limit, limit // WARP_SIZE * WARP_SIZE)
    return sorted({side for side in (*powers_of_two, *exact) if 0 < side <= limit})
