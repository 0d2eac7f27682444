"""Compiles one module to what `--emit` asks for."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ..compiling import pipeline
from ..compiling.inputs import STDIN_NAME, as_source, is_bitcode, read_bytes
from ..core.description import Identity
from ..core.diagnostics import Diagnostic
from ..errors import CompileError, Error
from ..kernel import Kernel
from ..options import Options
from ..program import Program
from ..report import build_report, failures
from ..support import faults
from .arguments import Request
from .files import STANDARD_STREAM

if TYPE_CHECKING:
    from ..bounds.existing_ir import BoundedKernel, BoundedModule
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
        self.verdicts: Sequence[Diagnostic] = ()  # of --fail-on; they do not hold a report back
        self.is_skipped = False  # a file of a whole build, without kernels

    def join(self, others: list[Product], architectures: list[str]) -> None:
        """Adds the judgement of the same module for other architectures. Its own is the last."""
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
        self.verdicts = merged([each.verdicts for each in every])
        self.files = [file for each in every for file in each.files]
        self.identities = [kernel for each in every for kernel in each.identities]
        self.probes = [probe for each in every for probe in each.probes]
        self.is_skipped = all(each.is_skipped for each in every)
        if reports := [each.report for each in every if each.report]:
            kernels = tuple(kernel for each in reports for kernel in each.kernels)
            self.report, self.data = reports[0]._replace(kernels=kernels), b""

    @property
    def has_errors(self) -> bool:
        return any(each.severity == "error" for each in self.diagnostics)


def produce(index: int, request: Request) -> Product:
    """Never raises: whatever goes wrong is a diagnostic."""
    paths, (options, other_architectures, remarks) = request.modules[index], request.settings[index]
    product = _produce(paths, options, request)
    is_judged = request.kind == "report" or bool(request.fail_on)
    if other_architectures and is_judged:
        others = [_produce(paths, _for(arch, options), request) for arch in other_architectures]
        product.join(others, [*other_architectures, options.arch])
    if other_architectures and request.kind != "report":
        message = f"the output holds {options.arch} alone, not {', '.join(other_architectures)}"
        remarks = [*remarks, Diagnostic("warning", message, _name(paths[0]))]
    if product.is_skipped:
        return product
    if any(each.severity == "error" for each in remarks):  # it was compiled with the wrong meaning
        product = Product(None, [])
    product.diagnostics[:0] = [r for r in remarks if r.severity == "error" or not options.is_quiet]
    return product


def _for(arch: str, options: Options) -> Options:
    other = replace(options, arch=arch)
    vars(other)["bounds_tables"] = options.bounds_tables  # the file is read only once
    return other


def _produce(paths: list[str], options: Options, request: Request) -> Product:
    product, name = Product(None, []), _name(paths[0])
    try:
        with faults.as_internal_errors(faults.command_recipe):
            if request.is_ir(paths[0]):
                _from_ir(paths[0], options, request, product)
            else:
                _from_source(paths, options, request, product)
    except CompileError as error:
        product.diagnostics += error.diagnostics
    except MemoryError:
        product.diagnostics.append(Diagnostic("error", "out of memory", name))
    except Error as error:
        product.diagnostics += faults.as_diagnostics(error, name)
    others = [each for each in product.diagnostics if not each.message.startswith(_NO_KERNEL)]
    if request.is_whole_build and len(others) < len(product.diagnostics):
        product.is_skipped = all(each.severity != "error" for each in others)
    if product.is_skipped:
        missing = [each for each in others if each.flag == "missing-header"]
        product.diagnostics = [Diagnostic("note", "skipped: it shows no kernel", name), *missing]
    if request.kind not in ("json", "patch"):
        product.kernels = ()  # a build may have thousands
    return product


def _from_source(paths: list[str], options: Options, request: Request, product: Product) -> None:
    kind, sources = request.kind, []
    for path in paths:
        product.probes.append(("read", path, data := _read(path, request)))
        sources.append(as_source(_name(path), data, trusts_suffix=not request.language))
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
    program = Program(translation, options)
    product.diagnostics += program.diagnostics
    product.kernels = kernels = list(program.kernels.values())
    if kind == "report":
        product.report = build_report(kernels, request.has_what_if)
        product.verdicts = failures(product.report, request.fail_on)
    elif request.fail_on:
        product.diagnostics += failures(build_report(kernels, what_if=False), request.fail_on)
    product.data = encoded(translation.trees) if kind == "ast" else _emit(program, kind)


def _from_ir(path: str, options: Options, request: Request, product: Product) -> None:
    from ..bounds.existing_ir import BoundedModule
    from ..compiling.isolated_llvm import run_llvm

    product.probes.append(("read", path, given := _read(path, request)))
    if not is_bitcode(given):
        run_llvm("print", given, _name(path), options)  # the pass itself checks only the bounds
    module = BoundedModule(given, _name(path), options, request.kind in ("ptx", "cubin"))
    product.diagnostics += module.diagnostics
    product.kernels = list(module.kernels.values())
    product.identities = [each.identity for each in product.kernels]
    product.data = _emit(module, request.kind)


def _name(path: str) -> str:
    return STDIN_NAME if path == STANDARD_STREAM else path


def _read(path: str, request: Request) -> bytes:
    """A pipe can be read only once, and may be compiled for several architectures."""
    if path != STANDARD_STREAM and os.path.isfile(path):
        return read_bytes(path)
    if path not in request.piped:
        request.piped[path] = read_bytes(None if path == STANDARD_STREAM else path)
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
