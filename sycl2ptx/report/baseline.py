"""`--baseline`: no kernel may spill more, or have a lower occupancy, than in an earlier report."""

from __future__ import annotations

from collections.abc import Iterator

from ..core.diagnostics import Diagnostic
from ..options import Options
from . import wording
from .gate import by_architecture
from .pairing import earlier_selves
from .records import KernelReport, LaunchCase, Report

_FLAG = "baseline"


def regressions(report: Report, baseline: Report, options: Options) -> list[Diagnostic]:
    """An error for each, and a warning for each kernel that the baseline lacks."""
    pairs = earlier_selves(report.kernels, baseline.kernels)

    def verdicts(index: int, kernel: KernelReport) -> Iterator[Diagnostic]:
        place = kernel.file, kernel.line, 1
        if index in pairs:
            for fault in _faults(kernel, baseline.kernels[pairs[index]]):
                yield Diagnostic("error", f"kernel '{kernel.name}' {fault} [--baseline]", *place)
        elif _FLAG not in options.disabled_warnings:
            severity = "error" if _FLAG in options.fatal_warnings else "warning"
            message = f"kernel '{kernel.name}' is not in the baseline{_only_for(kernel, baseline)}"
            yield Diagnostic(severity, message, *place, _FLAG)

    return by_architecture([(k, list(verdicts(n, k))) for n, k in enumerate(report.kernels)])


def _only_for(kernel: KernelReport, baseline: Report) -> str:
    held = dict.fromkeys(each.arch for each in baseline.kernels)
    return f", which holds only {', '.join(held)}" if held and kernel.arch not in held else ""


def _faults(now: KernelReport, then: KernelReport) -> Iterator[str]:
    new, old = now.code, then.code
    if new.spill_store_bytes > old.spill_store_bytes or new.spill_load_bytes > old.spill_load_bytes:
        before = f"{old.spill_store_bytes} and {old.spill_load_bytes}" if old.spills else "none"
        yield f"spills more: {wording.spills(new)}, up from {before}"
    for launch in now.launches:
        earlier = _counterpart(launch, then)
        if launch.occupancy.percent < earlier.occupancy.percent:
            is_resized = earlier.local_size != launch.local_size
            at = f" at {wording.size(earlier)}" * is_resized
            yield f"{wording.occupancy(launch)}, down from {earlier.occupancy.percent:g}%{at}"


def _counterpart(launch: LaunchCase, then: KernelReport) -> LaunchCase:
    """The launch of that size, or else the one with the lowest occupancy."""
    alike = [each for each in then.launches if each.local_size == launch.local_size]
    return min(alike or then.launches, key=lambda each: each.occupancy.percent)
