"""Measures a file of any kind on its own: an input of `make_report`, or what is compared."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import fields, replace

from ..bound_values import GIVEN_BOUNDS
from ..compiling import pipeline
from ..compiling.inputs import as_source, compiled_kind, is_ir, read_bytes
from ..core.diagnostics import Diagnostic
from ..errors import CompileError, ToolError
from ..options import Options
from ..program import Program
from .inputs import Found, of_compiled, of_ir
from .inputs.subject import FromSource, Subject
from .measure import measure
from .records import KernelReport, Report
from .stored import read_report

_OF_THE_FIRST_SIDE = (
    *GIVEN_BOUNDS,
    *"bounds_for bounds_file bounds_from infer_bounds kernels".split(),
)


def subjects_in(path: str, data: bytes, named: Sequence[str], options: Options) -> Found:
    """For the `named` architectures, or else the file's own. Raises `CompileError`."""
    if compiled_kind(data):
        return of_compiled(path, data, named, options)
    compile_for = _of_ir if is_ir(path, data) else _of_source
    parts = [compile_for(path, data, options.changed(arch=a)) for a in named or [options.arch]]
    return Found(
        [subject for each in parts for subject in each.subjects],
        [identity for each in parts for identity in each.identities],
        [*dict.fromkeys(diagnostic for each in parts for diagnostic in each.diagnostics)],
    )


def _of_source(path: str, data: bytes, options: Options) -> Found:
    translation = pipeline.translate([as_source(path, data)], options, None)
    program = Program(translation, options)
    subjects = [*map(FromSource, program.kernels.values())]
    return Found(subjects, translation.identities, program.diagnostics)


def _of_ir(path: str, data: bytes, options: Options) -> Found:
    from ..bounds.existing_ir import BoundedModule

    module = BoundedModule(data, path, options.changed(kernels=()), is_final=False)
    identities = [each.identity for each in module.kernels.values()]
    return Found(of_ir(module, path, options), identities, module.diagnostics)


def kernels_to_compare(
    paths: Iterable[str], report: Report, options: Options
) -> list[KernelReport]:
    """They get no bounds from the options, and the architectures of `report` where they can."""
    defaults = {f.name: f.default for f in fields(Options) if f.name in _OF_THE_FIRST_SIDE}
    plain = replace(options, **defaults)  # type: ignore[arg-type]
    architectures = [*dict.fromkeys(each.arch for each in report.kernels)]
    kernels: list[KernelReport] = []
    for path in paths:
        data = read_bytes(path, may_be_compiled=True)
        if path.lower().endswith(".json") or re.match(rb'\s*\{\s*"', data):
            kernels += read_report(path, data).kernels
            continue
        try:
            kernels += measure(_nearest(path, data, architectures, plain), False).kernels
        except ToolError as error:
            raise CompileError([Diagnostic("error", str(error), path)]) from None
    return kernels


def _nearest(path: str, data: bytes, architectures: list[str], options: Options) -> list[Subject]:
    """Compiled code is measured for those that can run it, or else for its own."""
    if not compiled_kind(data):
        return [*subjects_in(path, data, architectures, options).subjects]
    subjects: list[Subject] = []
    for arch in architectures:
        with suppress(CompileError):
            subjects += of_compiled(path, data, [arch], options).subjects
    return subjects or [*of_compiled(path, data, (), options).subjects]
