"""Chooses between a kernel's own bounds and those from outside, as `--policy` says."""

from __future__ import annotations

from dataclasses import replace
from math import prod
from typing import Any

from ..bound_values import checked_policy
from ..core.description import Bounds
from ..lowering.annotations import tightest_maximum

# PTX has one maximum size, so these two are kept or replaced together.
MAXIMA = ("max_work_group_size", "max_linear_work_group_size")
_TIGHTER = {"min_work_groups_per_cu": max, "max_work_groups_per_mp": min, "max_registers": min}


def merge(author: Bounds, outside: Bounds, policy: str) -> Bounds:
    """Returns the bounds that result from the policy.

    A required size always stays, and an outside maximum that does not allow it is ignored.
    """
    checked_policy(policy)
    taken: dict[str, Any] = {}
    if _takes_maximum(author, outside, policy):
        taken = {name: getattr(outside, name) for name in MAXIMA}
    for name, tighter in _TIGHTER.items():
        old, new = getattr(author, name), getattr(outside, name)
        if new and (not old or policy == "override"):
            taken[name] = new
        elif new and policy == "tighten":
            taken[name] = tighter(old, new)
    return replace(author, **taken)


def excludes_required_size(author: Bounds, outside: Bounds) -> bool:
    if not (required := author.reqd_work_group_size):
        return False
    maximum = (1, 1, *(outside.max_work_group_size or required))
    exceeds = any(size > limit for size, limit in zip(required[::-1], maximum[::-1], strict=False))
    return exceeds or prod(required) > (outside.max_linear_work_group_size or prod(required))


def _takes_maximum(author: Bounds, outside: Bounds, policy: str) -> bool:
    old, new = tightest_maximum(author), tightest_maximum(outside)
    if new is None or excludes_required_size(author, outside):
        return False
    if old is None or policy == "override":
        return True
    return policy == "tighten" and prod(new) < prod(old)
