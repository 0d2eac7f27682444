"""Checks the bounds and policies that a user gives. A bad one raises `OptionError`."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping, Set
from math import prod
from typing import Any

from .core.description import padded
from .errors import OptionError

POLICIES = ("keep", "tighten", "override")
GIVEN_BOUNDS = (
    "max_work_group_size",
    "max_linear_work_group_size",
    "min_work_groups_per_cu",
    "max_work_groups_per_mp",
    "max_registers",
)
_LARGEST = 2**31 - 1


def checked_policy(policy: object) -> str:
    if policy not in POLICIES:
        raise OptionError(f"the policy is keep, tighten or override, not {policy!r}")
    return str(policy)


def checked_bound(name: str, value: object) -> int | tuple[int, ...]:
    """A count, or three sizes. Sizes may be given as one number, a sequence or "A,B,C"."""
    if name != "max_work_group_size":
        return _number(name, value, least=0 if "_per_" in name else 1)
    given: list[object] = [value]
    if isinstance(value, str):
        given = [int(w) if w.strip().isdecimal() and len(w) < 20 else w for w in value.split(",")]
    elif isinstance(value, Iterable) and not isinstance(value, Mapping | Set | bytes):
        given = list(value)
    if not 1 <= len(given) <= 3:
        raise OptionError(f"{name} takes one to three sizes, not {len(given)}")
    sizes = tuple(_number(name, each, least=1) for each in given)
    if prod(sizes) >= 2**32:
        raise OptionError(f"the product of {name}'s sizes must fit in 32 bits")
    return padded(sizes)


def _number(name: str, value: Any, least: int) -> int:
    is_integer = hasattr(value, "__index__") and not isinstance(value, bool)
    if not is_integer or not least <= operator.index(value) <= _LARGEST:
        raise OptionError(f"{name} takes integers from {least} to {_LARGEST:,}, not {value!r}")
    return operator.index(value)
