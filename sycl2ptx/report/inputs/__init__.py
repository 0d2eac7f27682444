"""Turns any input of the report into `Subject`s: kernels, each on one architecture.

SYCL source and LLVM IR are compiled first, and so take bounds from the options. PTX, cubins and
whole programs are measured as they are.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ...bound_values import GIVEN_BOUNDS
from ...bounds.findings import listed
from ...bounds.selectors import matches
from ...bounds.unmatched import unmatched
from ...compiling import inputs
from ...compiling.labels import stored_kernels
from ...core.description import Identity
from ...core.diagnostics import Diagnostic
from ...errors import CompileError
from ...nvptx.architectures import architecture
from ...nvptx.cubins import read_cubin
from ...nvptx.entries import target_of
from ...options import Options
from .compiled import FromPtx, Module, of_cubin, of_ptx
from .programs import assembled_as, of_program, runs_on
from .subject import Subject

if TYPE_CHECKING:
    from ...bounds.existing_ir import BoundedModule

_OLDEST = 75
_OTHERS_BINARY = "give its PTX or its cubin, as from nvcc -ptx or nvcc -cubin"

AnySubject = TypeVar("AnySubject", bound=Subject)


class Found(NamedTuple):
    subjects: Sequence[Subject]
    identities: Sequence[Identity]  # even of the kernels that the options leave out
    diagnostics: Sequence[Diagnostic]


def of_compiled(name: str, data: bytes, named: Sequence[str], options: Options) -> Found:
    """For the `named` architectures, or else the input's own. Raises `CompileError`."""
    try:
        _refuse_bounds(options)
        subjects = _subjects(name, data, named, options)
        if not subjects:
            raise ValueError("there is no kernel in this file")
    except ValueError as error:
        raise CompileError([Diagnostic("error", str(error), name)]) from None
    identities = [identity for each in subjects for identity in each.identities]
    diagnostics = [*unmatched(identities, options)] if options.checks_globs else []
    return Found(_chosen(subjects, name, options), identities, diagnostics)


def of_ir(module: BoundedModule, name: str, options: Options) -> list[FromPtx]:
    subjects = of_ptx(Module(module.ptx, module.arch, options), name)
    for each in subjects:
        kernel = module.kernels.get(each.label.symbol)
        each.label = each.label._replace(line=kernel.line if kernel else 0)
        if kernel and kernel.bounds:
            origins = {n: "input" if o == "source" else o for n, o in kernel.origins.items()}
            each.label = each.label._replace(bounds=kernel.bounds, origins=origins)
    return _chosen(subjects, name, options)


def _refuse_bounds(options: Options) -> None:
    """A bounds file is welcome, for its budgets."""
    for name in (*GIVEN_BOUNDS, "bounds_from", "infer_bounds"):
        if getattr(options, name):
            flag = name.replace("_", "-")
            raise ValueError(f"this is compiled already, so --{flag} cannot change it")


def _subjects(name: str, data: bytes, named: Sequence[str], options: Options) -> Sequence[Subject]:
    kind = inputs.compiled_kind(data)
    if kind == inputs.PTX:
        return _of_ptx(name, data.rstrip(b"\0").decode(errors="replace"), named, options)
    if kind == inputs.CUBIN:
        return _of_cubin(name, data, named, options)
    if kind not in (inputs.OBJECT, inputs.ARCHIVE):
        raise ValueError(f"this is {kind}, which the report cannot read; {_OTHERS_BINARY}")
    from ...building.link_records import has_waiting_kernels

    if has_waiting_kernels(data):
        raise ValueError(
            "some of its kernels call SYCL_EXTERNAL functions, and are compiled only when they "
            "are linked; give the executable or the shared library"
        )
    try:
        stored = list(stored_kernels(data))
    except ValueError as error:
        raise ValueError(f"cannot read its kernels: {error}") from None
    if not stored:
        raise ValueError(
            f"this holds no kernel that sycl2ptx-cxx built; for another compiler, {_OTHERS_BINARY}"
        )
    return list(of_program(stored, named, options))


def _of_ptx(name: str, ptx: str, named: Sequence[str], options: Options) -> list[FromPtx]:
    if not (target := target_of(ptx)):
        raise ValueError("this PTX names no architecture in a .target directive")
    is_too_old = int(target[3:].rstrip("af")) < _OLDEST
    architectures = named or [options.arch if is_too_old else architecture(target).name]
    for arch in (each for each in architectures if not runs_on(target, each)):
        raise ValueError(f"this PTX is for {target}, and does not run on {arch}")
    modules = [Module(ptx, assembled_as(target, arch), options) for arch in architectures]
    return [subject for module in modules for subject in of_ptx(module, name)]


def _of_cubin(name: str, data: bytes, named: Sequence[str], options: Options) -> list[Subject]:
    try:
        cubin = read_cubin(data)
    except ValueError:
        raise ValueError(
            "this cubin is damaged, or of a form that sycl2ptx does not know"
        ) from None
    own = architecture(cubin.arch).number
    for arch in named:
        if not own <= (number := architecture(arch).number) or own // 10 != number // 10:
            raise ValueError(f"this cubin is for {cubin.arch}, and does not run on {arch}")
    return [each for arch in named or [cubin.arch] for each in of_cubin(cubin, name, arch, options)]


def _chosen(subjects: Sequence[AnySubject], name: str, options: Options) -> list[AnySubject]:
    def is_named(subject: Subject, glob: str) -> bool:
        return any(matches(each.name, glob) for each in subject.identities)

    for glob in options.kernels:
        if not any(is_named(each, glob) for each in subjects):
            names = listed(dict.fromkeys(each.label.name for each in subjects))
            message = f"--kernel '{glob}' matches none of the kernels, which are: {names}"
            raise CompileError([Diagnostic("error", message, name)])
    return [s for s in subjects if any(is_named(s, glob) for glob in options.kernels or "*")]
