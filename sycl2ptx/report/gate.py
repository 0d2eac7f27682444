"""`--fail-on` and budgets: the conditions under which a kernel fails a build."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ..core.diagnostics import Diagnostic, proposal
from ..core.tuples import NamedTuple
from ..errors import OptionError

if TYPE_CHECKING:
    from .records import KernelReport, Report

_PLAIN = ("spill", "stack", "launch", "unbounded")
# The largest limit that means anything, and its name in the help.
_WITH_LIMIT = {
    "registers-over": (255, "N"),
    "occupancy-under": (100, "PERCENT"),
    "work-group-under": (1024, "N"),
}
CONDITIONS = ", ".join([*_PLAIN, *(f"{name}={unit}" for name, (_, unit) in _WITH_LIMIT.items())])
_SIZE_BOUNDS = ("reqd_work_group_size", "max_work_group_size", "max_linear_work_group_size")
# The condition that each key of a budget stands in for.
_OF_BUDGET = {
    "spilled_bytes": "spill",
    "registers": "registers-over",
    "occupancy": "occupancy-under",
}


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
    """A kernel's budget counts too, in place of the condition on the same figure."""
    conditions = tuple(conditions)

    def errors(kernel: KernelReport) -> list[Diagnostic]:
        return [
            Diagnostic(
                "error", f"kernel '{kernel.name}' {fault} [{why}]", kernel.file, kernel.line, 1
            )
            for condition, why in _in_force(kernel, conditions)
            for fault in _faults(kernel, condition)
        ]

    return by_architecture([(kernel, errors(kernel)) for kernel in report.kernels])


def by_architecture(verdicts: Sequence[tuple[KernelReport, list[Diagnostic]]]) -> list[Diagnostic]:
    """What does not hold for all of a kernel's architectures says for which it does."""
    lists = defaultdict(list)
    for kernel, diagnostics in verdicts:
        lists[kernel.source, kernel.name].append(diagnostics)
    architectures = {kernel.arch for kernel, _ in verdicts}

    def worded(kernel: KernelReport, each: Diagnostic) -> Diagnostic:
        own = lists[kernel.source, kernel.name]
        if len(own) >= len(architectures) and all(each in others for others in own):
            return each
        return replace(each, message=f"for {kernel.arch}: {each.message}")

    return [*dict.fromkeys(worded(kernel, each) for kernel, found in verdicts for each in found)]


def _in_force(
    kernel: KernelReport, conditions: Iterable[Condition]
) -> Iterator[tuple[Condition, str]]:
    """Each with the words that asked for it."""
    budget = {key: limit for key, limit in kernel.budget._asdict().items() if limit is not None}
    replaced = [_OF_BUDGET[key] for key in budget]
    yield from ((each, f"--fail-on {each}") for each in conditions if each.name not in replaced)
    for key, limit in budget.items():
        yield Condition(_OF_BUDGET[key], limit), f"budget {key.replace('_', '-')} = {limit}"


def _faults(kernel: KernelReport, condition: Condition) -> Iterator[str]:
    from . import wording

    code, largest = kernel.code, kernel.largest_work_group
    match condition.name:
        case "spill" if code.spills and (
            not condition.limit or code.spill_store_bytes > condition.limit
        ):
            yield f"spills at {code.registers} registers: {wording.spills(code)}"
        case "stack" if code.stack_bytes:
            yield f"has {code.stack_bytes} bytes of stack"
        case "registers-over" if code.registers > condition.limit:
            yield f"uses {code.registers} registers"
        case "work-group-under" if largest.work_items < condition.limit:
            yield f"has a largest work-group of {wording.largest(largest)}"
        case "unbounded" if _needs_a_bound(kernel):
            yield "has no bound on its work-group size"
        case "launch":
            yield from (
                f"cannot launch: {each.problem}" for each in kernel.launches if each.problem
            )
        case "occupancy-under":
            for launch in kernel.launches:
                if launch.occupancy.percent < condition.limit:
                    yield wording.occupancy(launch)


def _needs_a_bound(kernel: KernelReport) -> bool:
    """The other kinds get a work-group size that fits their registers."""
    is_bounded = any(bound.name in _SIZE_BOUNDS for bound in kernel.bounds)
    return kernel.kind in ("nd_range", "entry") and not is_bounded
