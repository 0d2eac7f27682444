"""Infers a kernel's maximum work-group size from its launches in the source."""

from __future__ import annotations

from math import prod

from ..core.description import Description, Sizes, padded
from ..nvptx.architectures import MAX_THREADS_PER_GROUP


def inferred_maximum(description: Description) -> Sizes | None:
    """The smallest `max_work_group_size` that admits every launch, if all are constant."""
    sizes = [padded(site.local_size) for site in description.launches if site.local_size]
    if not sizes or len(sizes) < len(description.launches):
        return None
    maximum = tuple(map(max, zip(*sizes, strict=True)))
    is_useful = description.bounds.reqd_work_group_size is None
    return maximum if is_useful and 0 < prod(maximum) <= MAX_THREADS_PER_GROUP else None
