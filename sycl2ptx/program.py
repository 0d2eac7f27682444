"""Compiled programs and their kernels. They hold plain data, and run LLVM and ptxas on demand."""

from __future__ import annotations

import copy
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from . import faults
from .bounds import resolve
from .cache.results import cached_assembly, cached_ptx, cached_translation, using_toolkit
from .errors import CompileError, OptionError
from .frontend.derived_cache import cached
from .frontend.kernels.description import Bounds, Description, Sizes
from .frontend.lazy import cached_property
from .frontend.preprocess.file_system import Snapshot
from .frontend.source import Source
from .inputs import as_source, read_bytes
from .launch_sites import launch_warnings
from .lowering.lowered import LoweredKernel
from .nvptx.architectures import architecture
from .options import Options, options_from
from .translation import Translation

if TYPE_CHECKING:
    from .nvptx.ptxas import Assembly


class Origin(NamedTuple):
    """What it takes to compile a kernel again."""

    texts: Sequence[tuple[str, str]]
    disk: Snapshot
    bounds: Bounds  # those that it had then


class Kernel:
    """One kernel of a program. Every size here is in SYCL order."""

    tests_architecture = False  # as by the value of __SYCL_CUDA_ARCH__
    _origin: Origin | None = None

    def __init__(self, description: Description, lowered: LoweredKernel, options: Options) -> None:
        self.name = description.name
        self.symbol = description.symbol
        self.file = description.file
        self.line = description.line
        self.kind = description.kind
        self.dimensions = description.dimensions
        self.parameters = description.parameters
        self.bounds = self.author_bounds = description.bounds
        self.origins: Mapping[str, str] = dict.fromkeys(self.bounds, "source")
        self.launch_defaults = description.launch_defaults
        self.launches = description.launches
        self.attribute_site = description.attribute_site
        # What a specialized kernel is fixed to. A constant's value is its parameter's default.
        self.local_size: Sizes | None = None
        self.constants: tuple[str, ...] = ()
        self.lowered = lowered
        self.options = options
        self.arch = options.arch
        self._ptx: dict[str, str] = {}
        self._assemblies: dict[str, Assembly] = {}

    @property
    def ptx(self) -> str:
        """The PTX of this kernel alone."""
        return self.ptx_for(self.arch)

    def for_architecture(self, arch: str) -> Kernel:
        """Compiled again if its source tests for the architecture; else this very kernel."""
        if not self.tests_architecture or _number_of(arch) == _number_of(self.arch):
            return self
        from .retargeting import for_architecture

        return for_architecture(self, arch)

    def ptx_for(self, arch: str) -> str:
        if (suited := self.for_architecture(arch)) is not self:
            return suited.ptx_for(arch)
        if arch not in self._ptx:
            with _compiling([self], self.options):
                self._ptx[arch] = cached_ptx(_module([self], arch), arch, self.options)
        return self._ptx[arch]

    def assembly(self, arch: str) -> Assembly:
        """The cubin of this kernel alone, and the registers and memory that it takes."""
        if arch not in self._assemblies:
            self._assemblies[arch] = cached_assembly(self.ptx_for(arch), arch, self.options)
        return self._assemblies[arch]

    def with_bounds(self, bounds: Bounds, origin: str = "option") -> Kernel:
        """A copy with exactly these bounds. `origin` goes into `origins` for those that change."""
        kernel = copy.copy(self)
        kernel._ptx, kernel._assemblies = {}, {}
        kernel.bounds = bounds
        kernel.origins = {
            name: self.origins[name] if value == self.bounds.get(name) else origin
            for name, value in bounds.items()
        }
        return kernel

    def specialize(
        self,
        local_size: int | Sequence[int] | None = None,
        constants: Mapping[str, Any] | None = None,
        policy: str | None = None,
    ) -> Kernel:
        """This kernel compiled for one local size, and for these values of scalar parameters.

        The result refuses to launch with any others. `policy` sets the size against the kernel's
        own bounds: "keep", "tighten" or "override"; the default is the program's.
        """
        from .specialization import specialize

        return specialize(self, local_size, constants, policy)

    def __copy__(self) -> Kernel:
        kernel = Kernel.__new__(type(self))
        vars(kernel).update(vars(self))
        return kernel

    def __deepcopy__(self, memo: object) -> Kernel:
        """What it shares never changes, and the way through a pickle would lose its source."""
        return copy.copy(self)

    def __getstate__(self) -> dict[str, Any]:
        from .pickling import kernel_record

        return kernel_record(self)

    def __setstate__(self, record: dict[str, Any]) -> None:
        from .pickling import restore_kernel

        restore_kernel(self, record)

    def __repr__(self) -> str:
        parameters = ", ".join(f"{each.type} {each.name}" for each in self.parameters)
        return f"<Kernel {self.name}({parameters})>"


class KernelsByName(dict[str, Kernel]):
    def __missing__(self, name: str) -> NoReturn:
        raise KeyError(f"no kernel is named {name!r}; the program has {', '.join(self)}")


_KernelsByName = KernelsByName  # its name in pickles that have no version


class Program:
    """The kernels of a source file, or of linked ones. See `compile` and `compile_file`."""

    def __init__(self, translation: Translation, options: Options) -> None:
        resolved, said = resolve(translation, options)
        kernels = KernelsByName()
        for (as_written, lowered), (description, origins) in zip(
            translation.kernels, resolved, strict=True
        ):
            kernel = kernels[description.name] = Kernel(description, lowered, options)
            kernel.author_bounds, kernel.origins = as_written.bounds, origins
            if translation.tests_architecture:
                kernel.tests_architecture = True
            if translation.tests_architecture or lowered.inline_ptx_at:
                disk = Snapshot(translation.answers, _current_folder())
                kernel._origin = Origin(translation.texts, disk, kernel.bounds)
        said += launch_warnings(kernels.values(), options)
        self.diagnostics = (*translation.diagnostics, *said)
        has_errors = any(each.severity == "error" for each in self.diagnostics)
        if has_errors and not (options.keep_going and kernels):
            raise CompileError(self.diagnostics)
        self.arch = options.arch
        self.kernels: Mapping[str, Kernel] = kernels
        self._options = options

    @cached_property
    def llvm_ir(self) -> str:
        """Before optimisation, with one `!nvvm.annotations` node for each key."""
        with self._compiling():
            return _module(self.kernels.values(), self.arch)

    @cached_property
    def optimized_ir(self) -> str:
        from .nvptx.compiler import optimize

        level, fast_math = self._options.optimization, self._options.approximates
        with self._compiling(), using_toolkit():
            return optimize(self.llvm_ir, self.arch, level, fast_math, store=cached)

    @cached_property
    def ptx(self) -> str:
        if len(self.kernels) == 1:  # the launch warning may have needed it already
            return next(iter(self.kernels.values())).ptx
        with self._compiling():
            return cached_ptx(self.llvm_ir, self.arch, self._options)

    @cached_property
    def cubin(self) -> bytes:
        return cached_assembly(self.ptx, self.arch, self._options).cubin

    def _compiling(self) -> AbstractContextManager[None]:
        return _compiling(self.kernels.values(), self._options)

    def __getstate__(self) -> dict[str, Any]:
        from .pickling import program_record

        return program_record(self)

    def __setstate__(self, record: dict[str, Any]) -> None:
        from .pickling import restore_program

        restore_program(self, record)

    def __repr__(self) -> str:
        return f"<Program for {self.arch}: {', '.join(self.kernels)}>"


def compile(text: str, *, filename: str | os.PathLike[str] = "<source>", **options: Any) -> Program:
    """Compiles SYCL source, or raises `CompileError`.

    `filename` names the text in diagnostics, and `#include "..."` looks beside it. The options are
    the fields of `Options`, such as arch, standard, defines, include_dirs, fast_math, kernels,
    max_work_group_size and infer_bounds; docs/command-line.md explains each.
    """
    if not isinstance(text, str):
        raise TypeError(f"compile takes source text, not {type(text).__name__}; see compile_file")
    return _compile([Source(os.fsdecode(filename), text)], options_from(options))


def compile_file(
    path: str | os.PathLike[str], *linked_paths: str | os.PathLike[str], **options: Any
) -> Program:
    """Compiles a SYCL source file, with the options of `compile`.

    Several files make one program, whose kernels may call each other's `SYCL_EXTERNAL` functions.
    """
    checked = options_from(options)
    paths = map(os.fsdecode, (path, *linked_paths))
    return _compile([as_source(each, read_bytes(each)) for each in paths], checked)


def _compile(sources: list[Source], options: Options) -> Program:
    with faults.ours(lambda: _recipe([each.name for each in sources], options)):
        return Program(cached_translation(sources[0], options, sources[1:]), options)


def _compiling(kernels: Collection[Kernel], options: Options) -> AbstractContextManager[None]:
    names = (each.name for each in kernels)
    return faults.ours(lambda: _recipe(["FILE"], options) + ".cubin", names)


def _recipe(files: Iterable[str], options: Options) -> str:
    default = vars(Options())
    chosen = {name: getattr(options, name) for name in default}
    keywords = [f"{name}={value!r}" for name, value in chosen.items() if value != default[name]]
    return f"sycl2ptx.compile_file({', '.join([*map(repr, files), *keywords])})"


def _module(kernels: Iterable[Kernel], arch: str) -> str:
    from .lowering.targets.gpu.module import gpu_module

    return gpu_module([(kernel.lowered, kernel.bounds) for kernel in kernels], _number_of(arch))


def _number_of(arch: str) -> int:
    try:
        return architecture(arch).number
    except ValueError as error:
        raise OptionError(str(error)) from None


def _current_folder() -> str:
    try:
        return os.getcwd()
    except FileNotFoundError:  # it has been deleted, and holds no header
        return ""
