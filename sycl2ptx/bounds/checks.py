"""Checks outside bounds by the same rules as attributes in the source."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from math import prod
from typing import TYPE_CHECKING

from ..core.description import Bounds, DeviceLimits
from ..core.diagnostics import Diagnostic
from ..frontend.diagnostics import Reporter
from ..frontend.errors import Note, SourceError
from ..frontend.kernels.reading.bound_rules import Written, bounds_in_force
from ..frontend.source import Source, Token
from ..lowering.annotations import tightest_maximum
from ..nvptx.architectures import (
    MAX_REGISTERS_PER_THREAD,
    MAX_THREADS_PER_GROUP,
    REGISTERS_PER_MULTIPROCESSOR,
    WARP_SIZE,
    architecture,
)
from .policy import MAXIMA, excludes_required_size

if TYPE_CHECKING:
    from ..options import Options

_MIN_REGISTERS = 24  # ptxas raises a lower limit to this


class _Findings(Reporter):
    """Collects warnings without a position, because outside bounds have none in the source."""

    def __init__(self, options: Options) -> None:
        super().__init__(options.warnings, options.disabled_warnings, options.fatal_warnings)

    def error(self, error: SourceError) -> None:
        """Ignores the one possible error: a required size above a maximum, which IR may have."""

    def warn(self, flag: str, token: Token, message: str, notes: Iterable[Note] = ()) -> None:
        self.add(flag, message)

    def add(self, flag: str, message: str) -> None:
        if flag in self._active and flag != "portability":
            self.diagnostics.append(Diagnostic(self.severity_of(flag), message, "", flag=flag))


def warnings_of(author: Bounds, dimensions: int, options: Options) -> list[Diagnostic]:
    """Returns the warnings for bounds that the front end has not checked, without positions."""
    findings = _Findings(options)
    _apply_rules(author, dimensions, options, findings)
    return findings.diagnostics


def in_force(
    merged: Bounds, author: Bounds, outside: Bounds, dimensions: int, options: Options
) -> tuple[Bounds, list[Diagnostic]]:
    """Returns `merged` without the outside bounds that have no effect, and the new warnings.

    The warnings have no position yet. Those that the author's bounds get anyway are left out.
    """
    findings = _Findings(options)
    kept = _apply_rules(merged, dimensions, options, findings)
    if excludes_required_size(author, outside):
        maximum = " with ".join(spelled(name, outside) for name in MAXIMA if name in outside)
        required = spelled("reqd_work_group_size", author)
        findings.add("ignored-attributes", f"{maximum} is ignored: it does not allow {required}")
    author_warnings = warnings_of(author, dimensions, options)
    warnings = [each for each in findings.diagnostics if each not in author_warnings]
    dropped = {name: getattr(author, name) for name in merged if name not in kept}
    return replace(merged, **dropped), warnings


def spelled(name: str, bounds: Bounds) -> str:
    return f"'{name}({', '.join(map(str, _values(bounds[name])))})'"


def _values(value: int | tuple[int, ...]) -> tuple[int, ...]:
    return value if isinstance(value, tuple) else (value,)


def _apply_rules(bounds: Bounds, dimensions: int, options: Options, findings: _Findings) -> Bounds:
    target = architecture(options.arch)
    limits = DeviceLimits(*(getattr(target, name) for name in DeviceLimits._fields))
    nowhere = Token("NAME", "", Source("<command line>", ""), 0, spaced=False)
    written = {name: Written(name, nowhere, name, _values(v)) for name, v in bounds.items()}
    if bounds.max_registers and (fault := _register_fault(bounds.max_registers, bounds)):
        findings.add("hardware-limits", f"{spelled('max_registers', bounds)} {fault}")
    return bounds_in_force(written, dimensions, limits, findings, is_complete=True)


def _register_fault(registers: int, bounds: Bounds) -> str | None:
    if registers < _MIN_REGISTERS:
        return f"is raised to {_MIN_REGISTERS}, the least that ptxas takes"
    if registers > MAX_REGISTERS_PER_THREAD:
        return f"has no effect: a work-item has at most {MAX_REGISTERS_PER_THREAD}"
    # ptxas prefers this limit to the one that follows from the size. The register file is in
    # four parts, and is handed out to a work-item eight registers at a time.
    size = prod(bounds.reqd_work_group_size or tightest_maximum(bounds) or ())
    sub_groups_in_a_part = -(-size // (4 * WARP_SIZE))
    fitting = REGISTERS_PER_MULTIPROCESSOR // (4 * WARP_SIZE * sub_groups_in_a_part) // 8 * 8
    if size <= MAX_THREADS_PER_GROUP and registers > fitting:
        return f"allows more than the {fitting} with which {size:,} work-items can be launched"
    return None
