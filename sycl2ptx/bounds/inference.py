"""Infers a kernel's maximum work-group size from its launches in the source."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from ..core.description import Bounds, Description, LaunchSite, Sizes, local_sizes_of, padded
from ..core.diagnostics import Diagnostic, diagnostic_at
from ..nvptx.architectures import MAX_THREADS_PER_GROUP


def covering_size(launches: Sequence[LaunchSite]) -> Sizes | None:
    """The smallest `max_work_group_size` that admits every launch, if all their sizes are known."""
    return tuple(map(max, zip(*map(padded, local_sizes_of(launches)), strict=True))) or None


def inferred_maximum(kernel: Description) -> Bounds:
    """A count of work-items if one launch may have shapes that no size covers tightly."""
    if (maximum := covering_size(kernel.launches)) is None:
        return Bounds()
    most, has_shapes = kernel.identity.most_work_items, any(e.local_sizes for e in kernel.launches)
    if has_shapes and 0 < most < prod(maximum) and most <= MAX_THREADS_PER_GROUP:
        return Bounds(max_linear_work_group_size=most)
    return Bounds(maximum if 0 < prod(maximum) <= MAX_THREADS_PER_GROUP else None)


def why_not_inferred(kernel: Description) -> Diagnostic:
    """A note, at the place that is to blame if there is one."""
    start = f"kernel '{kernel.name}': no bound is inferred"
    for at, doubt in (site.doubt for site in kernel.launches if site.doubt):
        return diagnostic_at(at, "note", f"{start}: {doubt}", None)
    if maximum := covering_size(kernel.launches):
        shape = f"({', '.join(map(str, maximum))})"
        reason = f"its launches need {shape}, and a work-group holds 1 to 1,024 work-items"
    elif kernel.launches:
        reason = "it is not known which launches in the source are its own"
    else:
        reason = "no launch of it is found in this file"
    return Diagnostic("note", f"{start}: {reason}", kernel.file, kernel.line, 1)
