"""Compiles one module to what `--emit` asks for."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..cache.results import cached_translation
from ..errors import CompileError, Error
from ..frontend.diagnostics import Diagnostic
from ..frontend.source import Source, decode
from ..options import Options
from ..program import Kernel, Program
from ..report import build_report, failures
from .arguments import STANDARD_STREAM, Request

if TYPE_CHECKING:
    from ..bounds.existing_ir import BoundedKernel, BoundedModule
    from ..report.records import Report

_STDIN_NAME = "<stdin>"


class Product(NamedTuple):
    data: bytes | None  # None if there is nothing to emit; empty if `documents` makes it
    diagnostics: Sequence[Diagnostic]
    files: Sequence[str] = ()  # the headers that were read
    kernels: Sequence[Kernel | BoundedKernel] = ()
    names: Sequence[str] = ()  # of all its kernels, even those that --kernel leaves out
    report: Report | None = None
    verdicts: Sequence[Diagnostic] = ()  # of --fail-on; they do not hold a report back

    @property
    def has_errors(self) -> bool:
        return any(each.severity == "error" for each in self.diagnostics)


def produce(paths: Sequence[str], request: Request) -> Product:
    """Never raises: whatever goes wrong is a diagnostic."""
    name, said = _name(paths[0]), list[Diagnostic]()
    try:
        if request.is_ir(paths[0]):
            return _from_ir(paths[0], request.kind, request.options, said)
        return _from_source(paths, request, said)
    except CompileError as error:
        return Product(None, [*said, *error.diagnostics])
    except Error as error:
        first, *rest = str(error).splitlines()
        notes = [Diagnostic("note", line, name) for line in rest]
        return Product(None, [*said, Diagnostic("error", first, name), *notes])
    except Exception as error:
        if os.environ.get("SYCL2PTX_TRACEBACK"):
            raise
        return Product(None, [*said, *_internal_error(error, name)])


def _from_source(paths: Sequence[str], request: Request, said: list[Diagnostic]) -> Product:
    kind, options = request.kind, request.options
    source, *linked = (Source(_name(path), decode(_read(path))) for path in paths)
    if kind == "preprocessed":
        from ..driver import preprocess

        result = preprocess(source, options)
        return Product(encoded(result.text), result.diagnostics, result.files)
    translation = cached_translation(source, options, linked)
    program = Program(translation, options)
    said += program.diagnostics
    kernels = list(program.kernels.values())
    if kind == "report":
        report = build_report(kernels, request.has_what_if)
        verdicts = failures(report, request.fail_on)
        return Product(b"", said, translation.files, kernels, translation.names, report, verdicts)
    if request.fail_on:
        said += failures(build_report(kernels, what_if=False), request.fail_on)
    data = encoded(translation.ast()) if kind == "ast" else _emit(program, kind)
    return Product(data, said, translation.files, kernels, translation.names)


def _from_ir(path: str, kind: str, options: Options, said: list[Diagnostic]) -> Product:
    from ..bounds.existing_ir import BoundedModule
    from ..bounds.isolated_llvm import is_bitcode, run_llvm

    if not is_bitcode(given := _read(path)):
        run_llvm("print", given, _name(path), options)  # the pass itself checks only the bounds
    module = BoundedModule(given, _name(path), options)
    said += module.diagnostics
    return Product(
        _emit(module, kind), said, (), list(module.kernels.values()), list(module.kernels)
    )


def _name(path: str) -> str:
    return _STDIN_NAME if path == STANDARD_STREAM else path


def _read(path: str) -> bytes:
    try:
        if path == STANDARD_STREAM:
            return sys.stdin.buffer.read() if sys.stdin else b""
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        problem = Diagnostic("error", f"cannot read the file: {error.strerror}", _name(path))
        raise CompileError([problem]) from error


def _emit(program: Program | BoundedModule, kind: str) -> bytes:
    match kind:
        case "ptx":
            return encoded(program.ptx)
        case "llvm":
            return encoded(program.llvm_ir)
        case "llvm-opt":
            return encoded(program.optimized_ir)
        case "cubin":
            return program.cubin
        case _:
            return b""


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _internal_error(error: Exception, name: str) -> list[Diagnostic]:
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{os.path.basename(frame.filename)}:{frame.lineno}"
    apology = (
        "this is a fault of sycl2ptx, not of your code;"
        " please report it, with the output of a run under SYCL2PTX_TRACEBACK=1"
    )
    return [
        Diagnostic("error", f"internal compiler error at {place}: {error!r:.300}", name),
        Diagnostic("note", apology, name),
    ]
