"""Holds bounds from outside to the rules that attributes in the source are held to."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from ..frontend.diagnostics import Diagnostic, Reporter
from ..frontend.errors import Note
from ..frontend.kernels.bound_rules import Written, bounds_in_force
from ..frontend.kernels.description import Bounds, DeviceLimits
from ..frontend.source import Source, Token
from ..nvptx.architectures import MAX_REGISTERS_PER_THREAD, architecture
from .policy import MAXIMA, excludes_required_size

if TYPE_CHECKING:
    from ..options import Options

_MIN_REGISTERS = 24  # ptxas raises a lower limit to this


class _Findings(Reporter):
    """Outside bounds have no place in the source, so only the words of a warning are kept."""

    def __init__(self, options: Options) -> None:
        super().__init__(options.warnings, options.disabled_warnings)
        self.warnings: list[tuple[str, str]] = []

    def warn(self, flag: str, token: Token, message: str, notes: Iterable[Note] = ()) -> None:
        self.add(flag, message)

    def add(self, flag: str, message: str) -> None:
        if flag in self._active and flag != "portability":
            self.warnings.append((flag, message))


def in_force(
    merged: Bounds, author: Bounds, outside: Bounds, dimensions: int, options: Options
) -> tuple[Bounds, list[Diagnostic]]:
    """`merged` less the outside bounds that have no effect, and warnings that still lack a place.

    What the author's bounds alone would be warned of is not said again.
    """
    known, found = _Findings(options), _Findings(options)
    _apply_rules(author, dimensions, options, known)
    kept = _apply_rules(merged, dimensions, options, found)
    if excludes_required_size(author, outside):
        maximum = " with ".join(spelled(name, outside) for name in MAXIMA if name in outside)
        required = spelled("reqd_work_group_size", author)
        found.add("ignored-attributes", f"{maximum} is ignored: it does not allow {required}")
    severity = "error" if options.warnings_are_errors else "warning"
    warnings = [
        Diagnostic(severity, message, "", flag=flag)
        for flag, message in found.warnings
        if (flag, message) not in known.warnings
    ]
    dropped = {name: getattr(author, name) for name in merged if name not in kept}
    return replace(merged, **dropped), warnings


def spelled(name: str, bounds: Bounds) -> str:
    return f"'{name}({', '.join(map(str, _values(bounds[name])))})'"


def _values(value: int | tuple[int, ...]) -> tuple[int, ...]:
    return value if isinstance(value, tuple) else (value,)


def _apply_rules(bounds: Bounds, dimensions: int, options: Options, found: _Findings) -> Bounds:
    target = architecture(options.arch)
    limits = DeviceLimits(*(getattr(target, name) for name in DeviceLimits._fields))
    nowhere = Token("NAME", "", Source("<command line>", ""), 0, spaced=False)
    written = {name: Written(name, nowhere, name, _values(v)) for name, v in bounds.items()}
    if registers := bounds.max_registers:
        subject = spelled("max_registers", bounds)
        if registers < _MIN_REGISTERS:
            found.add("hardware-limits", f"{subject} is below ptxas's least, {_MIN_REGISTERS}")
        elif registers > MAX_REGISTERS_PER_THREAD:
            limit = f"a work-item has at most {MAX_REGISTERS_PER_THREAD}"
            found.add("hardware-limits", f"{subject} has no effect: {limit}")
    return bounds_in_force(written, dimensions, limits, found, is_complete=True)
