"""What the launches in the source say of a kernel: a bound for it, or that they will fail."""

from __future__ import annotations

from collections.abc import Iterable
from math import prod
from typing import TYPE_CHECKING

from .errors import LaunchError, ToolError
from .frontend.diagnostics import Diagnostic, diagnostic_at
from .frontend.kernels.description import Description, LaunchSite, Sizes, padded
from .lowering.lowered import static_local_bytes
from .nvptx.architectures import (
    MAX_BLOCK,
    MAX_GRID,
    MAX_REGISTERS_PER_THREAD,
    MAX_THREADS_PER_GROUP,
    SHARED_WITHOUT_OPT_IN,
)
from .nvptx.occupancy import largest_group
from .nvptx.pressure import registers_at_most

if TYPE_CHECKING:
    from .options import Options
    from .program import Kernel


def inferred_maximum(description: Description) -> Sizes | None:
    """The smallest `max_work_group_size` that admits every launch, if all are constant."""
    sizes = [padded(site.local_size) for site in description.launches if site.local_size]
    if not sizes or len(sizes) < len(description.launches):
        return None
    maximum = tuple(map(max, zip(*sizes, strict=True)))
    is_useful = description.bounds.reqd_work_group_size is None
    return maximum if is_useful and 0 < prod(maximum) <= MAX_THREADS_PER_GROUP else None


def launch_warnings(kernels: Iterable[Kernel], options: Options) -> list[Diagnostic]:
    if "launch" in options.disabled_warnings:
        return []
    severity = "error" if "launch" in options.fatal_warnings else "warning"
    found = [
        diagnostic_at(site.at, severity, refusal, "launch")
        for kernel in kernels
        for site in kernel.launches
        if _may_fail(kernel, site) and (refusal := _refusal(kernel, site))
    ]
    return list(dict.fromkeys(found))


def _may_fail(kernel: Kernel, site: LaunchSite) -> bool:
    """A quick sieve: the real check needs NumPy and ptxas, and most launches are plainly fine."""
    local, bounds, defaults = site.local_size, kernel.bounds, kernel.launch_defaults
    if static_local_bytes(kernel.lowered) > SHARED_WITHOUT_OPT_IN:  # ptxas refuses it too
        return True
    if local is None or defaults.cluster == ():
        return False
    counts = zip(site.global_size or local, local, strict=False)
    local_bytes = sum(
        prod(each.fixed_shape) * each.layout.element.size
        for each in kernel.parameters
        if each.fixed_shape and each.layout.element
    )
    maximum = padded(bounds.max_work_group_size or local)
    return (
        not 0 < prod(local) <= (bounds.max_linear_work_group_size or MAX_THREADS_PER_GROUP)
        or prod(local) > MAX_THREADS_PER_GROUP
        or padded(local)[0] > min(MAX_BLOCK)
        or padded(bounds.reqd_work_group_size or local) != padded(local)
        or any(size > most for size, most in zip(padded(local), maximum, strict=True))
        or any(total % size or total // size > min(MAX_GRID) for total, size in counts)
        or local_bytes > SHARED_WITHOUT_OPT_IN
        or bool(defaults.cluster)
        or _may_lack_registers(kernel, prod(local))
    )


def _may_lack_registers(kernel: Kernel, work_items: int) -> bool:
    if work_items <= largest_group(MAX_REGISTERS_PER_THREAD):
        return False
    try:
        guess = registers_at_most(kernel.ptx)
    except ToolError:
        return False
    return work_items > largest_group(min(guess, MAX_REGISTERS_PER_THREAD))


def _refusal(kernel: Kernel, site: LaunchSite) -> str | None:
    from .runtime.api import Local, check_launch

    local = site.local_size or (1,) * kernel.dimensions
    cluster = kernel.launch_defaults.cluster or (1,) * len(local)
    smallest = tuple(size * groups for size, groups in zip(local, cluster, strict=False))
    unsized = {
        each.name: Local((0,) * each.layout.dimensions)
        for each in kernel.parameters
        if each.layout.kind == "local_accessor" and not each.fixed_shape
    }
    scratch = kernel.launch_defaults.scratch_bytes or 0
    try:
        check_launch(
            kernel, site.global_size or smallest, local, args=unsized, scratch_bytes=scratch
        )
    except LaunchError as error:
        return str(error)
    except ToolError:  # whoever needs the tool's output will hear of it then
        pass
    return None
