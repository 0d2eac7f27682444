"""Spells the arguments of the attributes that a patch writes.

The instances of a template share one text, so a bound that differs among them becomes an
expression: the launch's own where that will do, else one in the template's parameters.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import TYPE_CHECKING, Any

from ..bounds.inference import covering_size
from ..core.description import AttributeSite, Sizes

if TYPE_CHECKING:
    from ..kernel import Kernel

MAXIMUM, MINIMUM = "max_work_group_size", "min_work_groups_per_cu"
ATTRIBUTES = (MAXIMUM, MINIMUM, "max_work_groups_per_mp")
_LINEAR = "max_linear_work_group_size"
_OTHER_BOUNDS = "other kernels have the same source and need other bounds"


class UnwritableError(Exception):
    """A kernel's bounds cannot be written into the source. The message says why."""


def new_arguments(group: Sequence[Kernel], site: AttributeSite) -> dict[str, str]:
    """By attribute, for kernels that are made from one text. Only what changes is there."""
    changes = [_changes(each) for each in group]
    if not all(changes):
        raise UnwritableError(_OTHER_BOUNDS)
    arguments = {}
    for name in sorted({name for each in changes for name in each}):
        if name not in ATTRIBUTES:
            raise UnwritableError(f"no attribute can change {name}")
        values = [
            each.get(name, kernel.bounds.get(name))
            for each, kernel in zip(changes, group, strict=True)
        ]
        if name == MAXIMUM:
            arguments[name] = ", ".join(_sizes(values, group, site))
        else:
            arguments[name] = _number([each or 0 for each in values], group, name != MINIMUM)
    return arguments


def _changes(kernel: Kernel) -> dict[str, Any]:
    old, new = dict(kernel.author_bounds), dict(kernel.bounds)
    if _LINEAR in new and _LINEAR not in old and MAXIMUM not in new:
        new[MAXIMUM] = _shape_of_count(kernel)
        del new[_LINEAR]
    return {name: new.get(name) for name in {*old, *new} if old.get(name) != new.get(name)}


def _shape_of_count(kernel: Kernel) -> Sizes:
    """The attribute has no count of work-items, so it needs a shape that admits every launch."""
    count = kernel.bounds.max_linear_work_group_size or 0
    shape = covering_size(kernel.launches) if kernel.dimensions > 1 else (1, 1, 1)
    if shape is None or not 0 < prod(shape) <= count or count % prod(shape[:-1]):
        raise UnwritableError(
            f"the attribute takes a shape, and none of {count} work-items is known to fit"
        )
    return *shape[:-1], count // prod(shape[:-1])


def _sizes(values: list[Sizes | None], group: Sequence[Kernel], site: AttributeSite) -> list[str]:
    shapes = [each for each in values if each and len(each) == 3]
    if len(shapes) < len(values):
        raise UnwritableError(f"{MAXIMUM} takes three sizes")
    launched = [covering_size(each.launches) for each in group]
    spellings = {each.attribute_site and each.attribute_site.local_size for each in group}
    if site.local_size and len(spellings) == 1 and shapes == launched:
        return ["1", "1", *site.local_size][-3:]
    is_fixed = site.local_size and all(each.isdecimal() for each in site.local_size)
    is_of_instance = any(launched) or any(each.origins.get(_LINEAR) == "original" for each in group)
    if site.has_instances_elsewhere and is_of_instance and not is_fixed:
        raise UnwritableError("other files may have instances that launch larger work-groups")
    return [_number([*sizes], group, is_upper_limit=True) for sizes in zip(*shapes, strict=True)]


def _number(values: list[int], group: Sequence[Kernel], is_upper_limit: bool) -> str:
    """An expression that has these values in the kernels of the group."""
    if len(set(values)) == 1:
        return str(values[0])
    bound = [dict(e.attribute_site.template_values if e.attribute_site else ()) for e in group]
    parameters = {
        name: [each[name] for each in bound] for name in bound[0] if all(name in e for e in bound)
    }
    for name, given in parameters.items():
        products = {a * b for a, b in zip(given, values, strict=True)}
        if given == values:
            return name
        if len(products) == 1 and 0 not in products:
            return f"{products.pop()} / {name}"
    loosest = max(values) if is_upper_limit else min(values)
    for name, given in parameters.items():
        cases = sorted(set(zip(given, values, strict=True)))
        if len(cases) == len(set(given)):
            tests = (f"{name} == {key} ? {value} : " for key, value in cases if value != loosest)
            return "".join(tests) + str(loosest)
    raise UnwritableError(_OTHER_BOUNDS)
