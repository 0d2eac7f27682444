"""`--fail-on`: the conditions under which a kernel fails a build."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from ..core.diagnostics import Diagnostic, proposal
from ..errors import OptionError

if TYPE_CHECKING:
    from .records import KernelReport, Report

_PLAIN = ("spill", "stack", "launch")
# The largest limit that means anything, and its name in the help.
_WITH_LIMIT = {
    "registers-over": (255, "N"),
    "occupancy-under": (100, "PERCENT"),
    "work-group-under": (1024, "N"),
}
CONDITIONS = ", ".join([*_PLAIN, *(f"{name}={unit}" for name, (_, unit) in _WITH_LIMIT.items())])


class Condition(NamedTuple):
    name: str
    limit: float = 0

    def __str__(self) -> str:
        return self.name if self.name in _PLAIN else f"{self.name}={self.limit:g}"


def parse_conditions(words: Iterable[str]) -> tuple[Condition, ...]:
    """Reads the values of `--fail-on`, each a list with commas. Raises OptionError."""
    return tuple(dict.fromkeys(_parse(text.strip()) for word in words for text in word.split(",")))


def _parse(text: str) -> Condition:
    name, equals, limit = text.partition("=")
    if name in _PLAIN:
        if equals:
            raise OptionError(f"--fail-on {name} takes no limit")
        return Condition(name)
    if name not in _WITH_LIMIT:
        advice = proposal(name, [*_PLAIN, *_WITH_LIMIT]) or f"; choose from {CONDITIONS}"
        raise OptionError(f"--fail-on has no condition '{name}'{advice}")
    most, unit = _WITH_LIMIT[name]
    # A percentage below 1 is a fraction written by mistake, and would let everything pass.
    number = re.fullmatch(r"([0-9]+(?:\.[0-9]+)?)%?" if unit == "PERCENT" else "([0-9]+)", limit)
    if not number or not 1 <= float(number[1]) <= most:
        raise OptionError(f"--fail-on {name}={unit} needs a number from 1 to {most}, not '{limit}'")
    return Condition(name, float(number[1]))


def failures(report: Report, conditions: Iterable[Condition]) -> list[Diagnostic]:
    conditions = tuple(conditions)
    return [
        Diagnostic("error", f"kernel '{kernel.name}' {fault} [--fail-on {condition}]",
                   kernel.file, kernel.line, 1)
        for kernel in report.kernels
        for condition in conditions
        for fault in _faults(kernel, condition)
    ]  # fmt: skip


def _faults(kernel: KernelReport, condition: Condition) -> Iterator[str]:
    from . import wording

    code, largest = kernel.code, kernel.largest_work_group
    match condition.name:
        case "spill" if code.spills:
            yield f"spills at {code.registers} registers: {wording.spills(code)}"
        case "stack" if code.stack_bytes:
            yield f"has {code.stack_bytes} bytes of stack"
        case "registers-over" if code.registers > condition.limit:
            yield f"uses {code.registers} registers"
        case "work-group-under" if largest.work_items < condition.limit:
            yield f"has a largest work-group of {wording.largest(largest)}"
        case "launch":
            yield from (
                f"cannot launch: {each.problem}" for each in kernel.launches if each.problem
            )
        case "occupancy-under":
            for launch in kernel.launches:
                if (occupancy := launch.occupancy).percent < condition.limit:
                    yield (
                        f"has an occupancy of {occupancy.percent:g}% at {wording.size(launch)}, "
                        f"limited by {wording.limits(occupancy.limited_by)}"
                    )
