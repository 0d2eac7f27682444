"""`make_report`: the report, the comparison and the gate in one call."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ..bounds.unmatched import unmatched
from ..compiling.inputs import read_bytes
from ..core.diagnostics import Diagnostic, has_errors
from ..errors import CompileError, OptionError
from ..kernel import Kernel
from ..options import Options, SharedOptions, named_architecture, options_from
from ..program import Program
from ..support import faults
from . import failures, format_of, parse_conditions, render
from .baseline import regressions
from .comparison import compared
from .files import kernels_to_compare, subjects_in
from .inputs import Found
from .inputs.subject import FromSource
from .measure import measure
from .records import Report
from .stored import read_report

FileName = str | os.PathLike[str]


class Findings:
    """What `make_report` found. `kernels` and `comparison` have the fields of the JSON."""

    def __init__(self, report: Report, diagnostics: Iterable[Diagnostic]) -> None:
        self.kernels, self.comparison = report.kernels, report.comparison
        self.diagnostics = tuple(diagnostics)
        self.failures = tuple(each for each in self.diagnostics if each.severity == "error")
        self._report = report

    def render(self, format: str = "text") -> str:
        """As "text", "json", "html" or "svg"."""
        return render(self._report, format)

    def save(self, path: FileName) -> None:
        """In the format that the suffix names, as for `-o`."""
        Path(path).write_text(self.render(format_of(os.fspath(path))), encoding="utf-8")

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def __repr__(self) -> str:
        return f"<Findings on {', '.join(dict.fromkeys(each.name for each in self.kernels))}>"


def make_report(
    *inputs: FileName | Program | Kernel,
    arch: str | Sequence[str] = (),
    what_if: bool = True,
    compare: FileName | Sequence[FileName] = (),
    baseline: FileName | None = None,
    fail_on: str | Sequence[str] = (),
    **options: Any,
) -> Findings:
    """Measures kernels, as `--emit report` does. A failed gate raises nothing: see `failures`.

    A file holds SYCL source, LLVM IR, PTX or a cubin, or was built by `sycl2ptx-cxx`. `arch` and
    the options of `compile` apply to files; a `Program` or a `Kernel` has its own.
    """
    if not inputs:
        raise TypeError("make_report needs a file, a Program or a Kernel")
    named = [named_architecture(each).name for word in _listed(arch) for each in word.split(",")]
    settings = SharedOptions(**vars(options_from(options)))
    conditions = parse_conditions(_listed(fail_on))
    earlier = read_report(os.fsdecode(baseline)) if baseline is not None else None
    others = _listed(compare)
    with faults.as_internal_errors(lambda: f"sycl2ptx.make_report{inputs!r}"):
        found = [_found(each, named, settings, bool(named or options)) for each in inputs]
        diagnostics = [diagnostic for each in found for diagnostic in each.diagnostics]
        diagnostics += unmatched([kernel for e in found for kernel in e.identities], settings)
        if not settings.keep_going and has_errors(diagnostics):
            raise CompileError(diagnostics)
        report = measure([s for each in found for s in each.subjects], what_if and not others)
        if others:
            theirs = kernels_to_compare(others, report, settings)
            report = compared(report, theirs, lists_rest=not settings.kernels)
    diagnostics += failures(report, conditions)
    diagnostics += regressions(report, earlier, settings) if earlier else ()
    return Findings(report, diagnostics)


def _listed(given: FileName | Sequence[FileName]) -> list[str]:
    return [*map(os.fsdecode, [given] if isinstance(given, str | os.PathLike) else given)]


def _found(
    given: FileName | Program | Kernel, named: Sequence[str], options: Options, has_options: bool
) -> Found:
    if not isinstance(given, Program | Kernel):
        path = os.fsdecode(given)
        return subjects_in(path, read_bytes(path, may_be_compiled=True), named, options)
    if has_options:
        raise OptionError(f"{given!r} is compiled already; give the options to compile_file")
    kernels = given.kernels.values() if isinstance(given, Program) else [given]
    return Found([*map(FromSource, kernels)], (), ())
