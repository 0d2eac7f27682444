"""Infers a kernel's maximum work-group size from its launches in the source."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from ..core.description import Description, LaunchSite, Sizes, padded
from ..core.diagnostics import Diagnostic, diagnostic_at
from ..nvptx.architectures import MAX_THREADS_PER_GROUP


def covering_size(launches: Sequence[LaunchSite]) -> Sizes | None:
    """The smallest `max_work_group_size` that admits every launch, if all their sizes are known."""
    known = [(site.local_size,) if site.local_size else site.local_sizes for site in launches]
    if not known or not all(known):
        return None
    sizes = [padded(size) for each in known for size in each]
    return tuple(map(max, zip(*sizes, strict=True)))


def inferred_maximum(kernel: Description) -> Sizes | None:
    maximum = covering_size(kernel.launches)
    return maximum if maximum and 0 < prod(maximum) <= MAX_THREADS_PER_GROUP else None


def why_not_inferred(kernel: Description) -> Diagnostic:
    """A note, at the place that is to blame if there is one."""
    start = f"kernel '{kernel.name}': no bound is inferred"
    for at, doubt in (site.doubt for site in kernel.launches if site.doubt):
        return diagnostic_at(at, "note", f"{start}: {doubt}", None)
    if maximum := covering_size(kernel.launches):
        shape = f"({', '.join(map(str, maximum))})"
        reason = f"its launches need {shape}, and a work-group holds 1 to 1,024 work-items"
    elif kernel.launches:
        reason = "which of several kernels a launch means is not known"
    else:
        reason = "no launch of it is found in this file"
    return Diagnostic("note", f"{start}: {reason}", kernel.file, kernel.line, 1)
