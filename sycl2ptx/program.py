"""Compiled programs and their kernels. They hold plain data, and run LLVM and ptxas on demand."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn

from .driver import Translation, translate
from .errors import CompileError, OptionError, ToolError
from .frontend.derived_cache import cached
from .frontend.diagnostics import Diagnostic
from .frontend.errors import proposal
from .frontend.kernels.description import Description
from .frontend.source import Source, decode
from .lowering.lowered import LoweredKernel
from .nvptx.architectures import architecture
from .nvptx.toolkit import ToolkitError
from .options import Options

if TYPE_CHECKING:
    from .nvptx.ptxas import Assembly


class Kernel:
    """One kernel of a program. Every size here is in SYCL order."""

    def __init__(self, description: Description, lowered: LoweredKernel, options: Options) -> None:
        self.name = description.name
        self.symbol = description.symbol
        self.file = description.file
        self.line = description.line
        self.kind = description.kind
        self.dimensions = description.dimensions
        self.parameters = description.parameters
        self.bounds = description.bounds
        self.launch_defaults = description.launch_defaults
        self.lowered = lowered
        self.options = options
        self.arch = options.arch
        self._ptx: dict[str, str] = {}
        self._assemblies: dict[str, Assembly] = {}

    def ptx_for(self, arch: str) -> str:
        """The PTX of this kernel alone."""
        if arch not in self._ptx:
            self._ptx[arch] = _generate_ptx(_module([self], arch), arch, self.options)
        return self._ptx[arch]

    def assembly(self, arch: str) -> Assembly:
        """The cubin of this kernel alone, and the registers and memory that it takes."""
        if arch not in self._assemblies:
            self._assemblies[arch] = _assemble(self.ptx_for(arch), arch, self.options)
        return self._assemblies[arch]

    def __repr__(self) -> str:
        parameters = ", ".join(f"{each.type} {each.name}" for each in self.parameters)
        return f"<Kernel {self.name}({parameters})>"


class _KernelsByName(dict[str, Kernel]):
    def __missing__(self, name: str) -> NoReturn:
        raise KeyError(f"no kernel is named {name!r}; the program has {', '.join(self)}")


class Program:
    """The kernels of a source file, or of linked ones. See `compile` and `compile_file`."""

    def __init__(self, translation: Translation, options: Options) -> None:
        has_errors = any(each.severity == "error" for each in translation.diagnostics)
        if has_errors and not (options.keep_going and translation.kernels):
            raise CompileError(translation.diagnostics)
        self.arch = options.arch
        self.diagnostics = tuple(translation.diagnostics)
        self.kernels: Mapping[str, Kernel] = _KernelsByName(
            (description.name, Kernel(description, lowered, options))
            for description, lowered in translation.kernels
        )
        self._options = options

    @cached_property
    def llvm_ir(self) -> str:
        """Before optimisation, with one `!nvvm.annotations` node for each key."""
        return _module(self.kernels.values(), self.arch)

    @cached_property
    def optimized_ir(self) -> str:
        from .nvptx.compiler import optimize

        level, fast_math = self._options.optimization, self._options.fast_math
        with _using_toolkit():
            return optimize(self.llvm_ir, self.arch, level, fast_math, store=cached)

    @cached_property
    def ptx(self) -> str:
        return _generate_ptx(self.llvm_ir, self.arch, self._options)

    @cached_property
    def cubin(self) -> bytes:
        return _assemble(self.ptx, self.arch, self._options).cubin

    def __repr__(self) -> str:
        return f"<Program for {self.arch}: {', '.join(self.kernels)}>"


def compile(text: str, *, filename: str | os.PathLike[str] = "<source>", **options: Any) -> Program:
    """Compiles SYCL source, or raises `CompileError`.

    `filename` names the text in diagnostics, and `#include "..."` looks beside it. The options are
    arch, defines, undefines, include_dirs, includes, optimization, fast_math, contract, kernels,
    instantiate, keep_going, warnings, disabled_warnings, warnings_are_errors and ptxas_options.
    """
    if not isinstance(text, str):
        raise TypeError(f"compile takes source text, not {type(text).__name__}; see compile_file")
    checked = _checked(options)
    return Program(translate(Source(os.fspath(filename), text), checked), checked)


def compile_file(
    path: str | os.PathLike[str], *linked_paths: str | os.PathLike[str], **options: Any
) -> Program:
    """Compiles a SYCL source file, with the options of `compile`.

    Several files make one program, whose kernels may call each other's `SYCL_EXTERNAL` functions.
    """
    checked = _checked(options)
    source, *linked = (read_source(os.fspath(each)) for each in (path, *linked_paths))
    return Program(translate(source, checked, linked), checked)


def read_source(path: str) -> Source:
    try:
        with open(path, "rb") as file:
            return Source(path, decode(file.read()))
    except OSError as error:
        problem = Diagnostic("error", f"cannot read the file: {error.strerror}", path)
        raise CompileError([problem]) from error


def _checked(options: dict[str, Any]) -> Options:
    known = [field.name for field in dataclasses.fields(Options)]
    for name in options:
        if name not in known:
            raise OptionError(f"unknown option '{name}'{proposal(name, known)}")
    return Options(**options)


@contextmanager
def _using_toolkit() -> Iterator[None]:
    try:
        yield
    except ToolkitError as error:
        raise ToolError(str(error)) from error


def _module(kernels: Iterable[Kernel], arch: str) -> str:
    from .lowering.targets.gpu import gpu_module

    try:
        number = architecture(arch).number
    except ValueError as error:
        raise OptionError(str(error)) from None
    return gpu_module([(kernel.lowered, kernel.bounds) for kernel in kernels], number)


def _generate_ptx(ir: str, arch: str, options: Options) -> str:
    from .nvptx.compiler import compile_to_ptx

    with _using_toolkit():
        return compile_to_ptx(ir, arch, options.optimization, options.fast_math, store=cached)


def _assemble(ptx: str, arch: str, options: Options) -> Assembly:
    from .nvptx.ptxas import assemble

    with _using_toolkit():
        return assemble(ptx, arch, options.ptxas_options)
