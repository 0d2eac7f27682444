"""The `Program` that users hold, and the two functions that make one."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any

from .compiling import pipeline
from .compiling.compiled import compile_together, recipe, reporting_faults
from .compiling.inputs import as_source, read_bytes
from .compiling.translation import Translation
from .core.diagnostics import has_errors
from .core.lazy import cached_property
from .errors import CompileError
from .frontend.source import Source
from .kernel import Kernel
from .launching.recipes import Recipe
from .launching.sources import Sources, current_folder, kernels_of
from .launching.warnings import launch_warnings
from .options import Options, options_from
from .support import faults


class KernelsByName(dict[str, Kernel]):
    """A name without template arguments gives a `KernelTemplate`, which is not listed."""

    def __init__(self, kernels: Mapping[str, Kernel], sources: Sources[Kernel] | None) -> None:
        super().__init__(kernels)
        self._sources = sources
        self._templates: dict[str, Any] = {}

    def __missing__(self, name: str) -> Any:
        if name not in self._templates:
            from .template import find_template

            if not (isinstance(name, str) and (found := find_template(name, self, self._sources))):
                templates = self._sources.templates if self._sources else ()
                known = dict.fromkeys([*self, *(t.name for t in templates if not t.instances)])
                raise KeyError(f"no kernel is named {name!r}; the program has {', '.join(known)}")
            self._templates.setdefault(name, found)
        return self._templates[name]


class Program:
    """The kernels of a source file, or of linked ones. See `compile` and `compile_file`."""

    def __init__(
        self, translation: Translation, options: Options, files: Sequence[Source] = ()
    ) -> None:
        """With its `files`, the kernels can be compiled again."""
        found, diagnostics = kernels_of(Kernel, translation, options, current_folder())
        sources = Sources(Kernel, files, translation, options) if files else None
        if sources:
            Recipe(sources).attach(found, translation.templates)
        kernels = KernelsByName(found, sources)
        self.diagnostics = (*diagnostics, *launch_warnings(kernels.values(), options))
        if has_errors(self.diagnostics) and not (options.keep_going and kernels):
            raise CompileError(self.diagnostics)
        self.arch = options.arch
        self.kernels: Mapping[str, Kernel] = kernels
        self._options = options

    @cached_property
    def llvm_ir(self) -> str:
        """Before optimisation, with one `!nvvm.annotations` node for each key."""
        with self._compiling():
            kernels = ((each.lowered, each.bounds) for each in self.kernels.values())
            return pipeline.to_llvm_ir(kernels, self.arch)

    @cached_property
    def optimized_ir(self) -> str:
        with self._compiling():
            return pipeline.optimize(self.llvm_ir, self.arch, self._options)

    @cached_property
    def ptx(self) -> str:
        kernels = list(self.kernels.values())
        if len(kernels) == 1:
            return kernels[0].ptx
        with self._compiling():
            if kernels and not self._options.line_info:  # each module would number its files anew
                from .nvptx.joining import joined

                compile_together(kernels, self.arch, self._options)
                if ptx := joined([each.ptx for each in kernels]):
                    return ptx
            together = [(each.lowered, each.bounds) for each in kernels]
            return pipeline.to_ptx(together, self.arch, self._options)

    @cached_property
    def cubin(self) -> bytes:
        return pipeline.assemble(self.ptx, self.arch, self._options).cubin

    def _compiling(self) -> AbstractContextManager[None]:
        return reporting_faults(self.kernels.values(), self._options)

    def __getstate__(self) -> dict[str, Any]:
        from .pickling import StoredProgram, program_record

        outputs = {name: made for name, made in vars(self).items() if name in ("ptx", "cubin")}
        kernels = list(self.kernels.values())
        return program_record(StoredProgram(kernels, self.diagnostics, outputs, self._options))

    def __setstate__(self, record: dict[str, Any]) -> None:
        from .pickling import restore_program

        kernels, self.diagnostics, outputs, self._options = restore_program(record, Kernel)
        self.kernels = KernelsByName({each.name: each for each in kernels}, None)
        self.arch = self._options.arch
        vars(self).update(outputs)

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
    with faults.as_internal_errors(lambda: recipe([each.name for each in sources], options)):
        return Program(pipeline.translate(sources, options, None), options, sources)
