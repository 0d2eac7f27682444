"""Compiles one module to what `--emit` asks for."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ..compiling import pipeline
from ..compiling.inputs import STDIN_NAME, as_source, compiled_kind, is_bitcode, read_bytes
from ..core.description import Identity
from ..core.diagnostics import Diagnostic, has_errors
from ..errors import CompileError, Error
from ..options import Options
from ..report import build_report
from ..support import faults
from .arguments import Request
from .files import STANDARD_STREAM

if TYPE_CHECKING:
    from ..bounds.existing_ir import BoundedKernel, BoundedModule
    from ..kernel import Kernel
    from ..program import Program
    from ..report.records import Report

_NO_KERNEL = "there is no kernel in this file"


class Product:
    """It is filled as the compile goes on, so a failure still tells what was read."""

    def __init__(self, data: bytes | None, diagnostics: Sequence[Diagnostic]) -> None:
        self.data = data  # None if there is nothing to emit; empty if `documents` makes it
        self.diagnostics = list(diagnostics)
        self.files: Sequence[str] = ()  # the headers that were read
        self.probes: list[tuple[str, str, bool | str | bytes]] = []  # all that the disk was asked
        self.kernels: Sequence[Kernel | BoundedKernel] = ()  # for JSON and a patch
        self.identities: Sequence[Identity] = ()  # even of kernels that --kernel leaves out
        self.report: Report | None = None
        self.is_skipped = False  # a file of a whole build, without kernels
        self.is_compiled = False  # PTX, a cubin or a program, which can only be measured

    def join(self, others: list[Product], architectures: list[str]) -> None:
        """Adds the figures of the same module for other architectures. Its own is the last."""
        every = [*others, self]

        def merged(lists: list[Sequence[Diagnostic]]) -> list[Diagnostic]:
            """What does not hold for all says for which it does."""
            common = set(lists[0]).intersection(*lists)
            return [
                each if each in common else replace(each, message=f"for {arch}: {each.message}")
                for arch, diagnostics in zip(architectures, lists, strict=True)
                for each in diagnostics
                if each not in common or arch == architectures[-1]
            ]

        self.diagnostics = merged([each.diagnostics for each in every])
        self.files = [file for each in every for file in each.files]
        self.identities = [kernel for each in every for kernel in each.identities]
        self.probes = [probe for each in every for probe in each.probes]
        self.is_skipped = all(each.is_skipped for each in every)
        if reports := [each.report for each in every if each.report]:
            from ..report.records import joined

            self.report = joined(reports)

    @property
    def has_errors(self) -> bool:
        return has_errors(self.diagnostics)


def produce(index: int, request: Request) -> Product:
    """Never raises: whatever goes wrong is a diagnostic."""
    paths, (options, other_architectures, remarks) = request.modules[index], request.settings[index]
    product = _produce(paths, options, request, other_architectures)
    if other_architectures and request.is_measured and not product.is_compiled:
        others = [_produce(paths, options.changed(arch=a), request) for a in other_architectures]
        product.join(others, [*other_architectures, options.arch])
        if request.kind == "report" and product.report:
            product.data = b""
    if other_architectures and request.kind != "report" and not product.is_compiled:
        message = f"the output holds {options.arch} alone, not {', '.join(other_architectures)}"
        remarks = [*remarks, Diagnostic("warning", message, _name(paths[0]))]
    if product.is_skipped:
        return product
    if has_errors(remarks):  # it was compiled with the wrong meaning
        product = Product(None, [])
    product.diagnostics[:0] = [r for r in remarks if r.severity == "error" or not options.is_quiet]
    return product


def _produce(
    paths: list[str], options: Options, request: Request, others: Sequence[str] = ()
) -> Product:
    product, name = Product(None, []), _name(paths[0])
    try:
        with faults.as_internal_errors(faults.command_recipe):
            takes_compiled = request.is_measured and request.kind in ("report", "ptx")
            contents = [_read(path, request, takes_compiled and len(paths) == 1) for path in paths]
            if compiled_kind(contents[0]):
                named = [*others, options.arch] if request.names_architecture else []
                _from_compiled(name, contents[0], named, options, request, product)
                return product
            product.probes += [("read", *each) for each in zip(paths, contents, strict=True)]
            if request.is_ir(paths[0]):
                _from_ir(name, contents[0], options, request, product)
            else:
                _from_source(paths, contents, options, request, product)
    except CompileError as error:
        product.diagnostics += error.diagnostics
    except MemoryError:
        product.diagnostics.append(Diagnostic("error", "out of memory", name))
    except Error as error:
        product.diagnostics += faults.as_diagnostics(error, name)
    rest = [each for each in product.diagnostics if not each.message.startswith(_NO_KERNEL)]
    if request.is_whole_build and len(rest) < len(product.diagnostics):
        product.is_skipped = all(each.severity != "error" for each in rest)
    if product.is_skipped:
        missing = [each for each in rest if each.flag == "missing-header"]
        product.diagnostics = [Diagnostic("note", "skipped: it shows no kernel", name), *missing]
    if request.kind not in ("json", "patch"):
        product.kernels = ()  # a build may have thousands
    return product


def _from_source(
    paths: list[str], contents: list[bytes], options: Options, request: Request, product: Product
) -> None:
    kind, trusts_suffix = request.kind, not request.language
    sources = [
        as_source(_name(p), data, trusts_suffix) for p, data in zip(paths, contents, strict=True)
    ]
    if kind == "preprocessed":
        from ..compiling.preprocessing import preprocess

        result = preprocess(sources[0], options)
        product.data, product.files = encoded(result.text), result.files
        product.diagnostics += result.diagnostics
        return
    if kind == "ast":
        from ..compiling.front_end import translate

        translation = translate(sources[0], options, sources[1:], shows_trees=True)
    else:
        translation = pipeline.translate(sources, options, None)
    product.files, product.identities = translation.files, translation.identities
    product.probes += translation.probes
    from ..program import Program  # only now, while the other core runs LLVM

    program = Program(translation, options)
    product.diagnostics += program.diagnostics
    product.kernels = kernels = list(program.kernels.values())
    if request.is_measured:
        product.report = build_report(kernels, kind == "report" and request.has_what_if)
    product.data = encoded(translation.trees) if kind == "ast" else _emit(program, kind)


def _from_ir(name: str, data: bytes, options: Options, request: Request, product: Product) -> None:
    from ..bounds.existing_ir import BoundedModule
    from ..compiling.isolated_llvm import run_llvm

    if not is_bitcode(data):
        run_llvm("print", data, name, options)  # the pass itself checks only the bounds
    is_final = request.kind in ("ptx", "cubin")
    module = BoundedModule(data, name, options.changed(kernels=()), is_final)
    product.diagnostics += module.diagnostics
    product.kernels = list(module.kernels.values())
    product.identities = [each.identity for each in product.kernels]
    if request.is_measured:
        from ..report.inputs import of_ir
        from ..report.measure import measure

        has_what_if = request.kind == "report" and request.has_what_if
        product.report = measure(of_ir(module, name, options), has_what_if)
    product.data = _emit(module, request.kind)


def _from_compiled(
    name: str, data: bytes, named: list[str], options: Options, request: Request, product: Product
) -> None:
    from ..report.inputs import of_compiled
    from ..report.measure import measure

    product.is_compiled, is_report = True, request.kind == "report"
    subjects, product.identities, diagnostics = of_compiled(name, data, named, options)
    product.diagnostics += diagnostics
    product.report = measure(subjects, is_report and request.has_what_if)
    if is_report:
        product.data = b""
    elif request.output != STANDARD_STREAM and not options.is_quiet:
        message = "this is compiled already, so it is judged and nothing is written"
        product.diagnostics.append(Diagnostic("warning", message, name))


def _name(path: str) -> str:
    return STDIN_NAME if path == STANDARD_STREAM else path


def _read(path: str, request: Request, may_be_compiled: bool) -> bytes:
    """A pipe can be read only once, and may be compiled for several architectures."""
    if path != STANDARD_STREAM and os.path.isfile(path):
        return read_bytes(path, may_be_compiled)
    if path not in request.piped:
        request.piped[path] = read_bytes(None if path == STANDARD_STREAM else path, may_be_compiled)
    return request.piped[path]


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
