"""`apply_bounds`: gives launch bounds to the kernels in another compiler's LLVM IR."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ..compiling.inputs import is_bitcode
from ..compiling.isolated_llvm import ir_text, run_llvm
from ..core.description import Bounds, Description, Identity, LaunchDefaults
from ..core.diagnostics import Diagnostic, has_errors
from ..core.lazy import cached_property
from ..core.tuples import NamedTuple
from ..errors import CompileError, OptionError
from ..lowering.bounds_pass.assumptions import loosened_assumption
from ..lowering.bounds_pass.externals import undefined_names
from ..lowering.bounds_pass.reading import IrKernel, read_kernels
from ..lowering.bounds_pass.scanning import IrError, Outline
from ..lowering.bounds_pass.writing import with_bounds
from ..options import Options, options_from
from .checks import warnings_of
from .resolution import decide, placed
from .unmatched import unmatched

_DIMENSIONS = 3  # IR does not say how many a kernel uses
_UNDEFINED = "undefined-symbols"


class IrParameter(NamedTuple):
    name: str
    type: str


class BoundedKernel(NamedTuple):
    name: str
    symbol: str
    file: str
    line: int  # 0 in bitcode
    parameters: tuple[IrParameter, ...]
    bounds: Bounds
    origins: Mapping[str, str]
    kind: str = "nd_range"
    dimensions: int = _DIMENSIONS

    @property
    def identity(self) -> Identity:
        return Identity(self.name, self.file, self.file)


class BoundedModule:
    """LLVM IR with its new bounds. LLVM and ptxas run when their output is first read."""

    def __init__(
        self, module: str | bytes, name: str, options: Options, is_final: bool = True
    ) -> None:
        """Applies the bounds. Pass `is_final=False` for IR that may still be linked with more."""
        if options.kernels:
            raise OptionError("no kernel of LLVM IR can be left out; --bounds-for chooses some")
        self.arch = options.arch
        self._name, self._options = name, options
        self._has_lines = isinstance(module, str) or not is_bitcode(module)
        if isinstance(module, str):
            self._original_ir = module.removeprefix("\ufeff")
        elif self._has_lines:
            self._original_ir = ir_text(module)
        else:
            self._original_ir = run_llvm("print", module, name, options)
        kernels: dict[str, BoundedKernel] = {}
        diagnostics: list[Diagnostic] = []
        try:
            self.llvm_ir = self._apply(Outline(self._original_ir), kernels, diagnostics)
        except IrError as error:
            raise CompileError([*diagnostics, self._error(str(error), error.offset)]) from None
        diagnostics += self._undefined() if is_final else ()
        identities = [each.identity for each in kernels.values()]
        diagnostics += unmatched(identities, options) if options.checks_globs else ()
        if has_errors(diagnostics) and not options.keep_going:
            raise CompileError(diagnostics)
        self.kernels: Mapping[str, BoundedKernel] = kernels
        self.diagnostics = tuple(diagnostics)

    def _apply(
        self, outline: Outline, kernels: dict[str, BoundedKernel], diagnostics: list[Diagnostic]
    ) -> str:
        if outline.triple and not outline.triple.startswith("nvptx64"):
            raise IrError(f"this module is for '{outline.triple}', not for nvptx64")
        if not (ir_kernels := read_kernels(outline)):
            raise IrError("there is no kernel in this module: no ptx_kernel or annotated function")
        new_bounds = {}
        for (name, kernel), line in zip(ir_kernels.items(), self._lines(ir_kernels), strict=True):
            place = name, name, self._name, line
            described = Description(
                *place, "nd_range", _DIMENSIONS, (), kernel.bounds, LaunchDefaults()
            )
            decision = decide(described, self._options, has_launches=False)
            warnings = warnings_of(decision.bounds, _DIMENSIONS, self._options)
            source_warnings = [
                w for w in placed(warnings, described) if w not in decision.diagnostics
            ]
            diagnostics += source_warnings + decision.diagnostics
            if assumption := loosened_assumption(outline, kernel, decision.bounds):
                message = (
                    f"kernel '{name}' may have been optimised for {assumption}, and could be wrong"
                    " under a looser bound; give the bound to IR that is not yet optimised"
                )
                raise IrError(message, kernel.function.name.start)
            if decision.is_addressed:
                new_bounds[name] = decision.bounds
            parameters = tuple(IrParameter(*each) for each in outline.parameters(kernel.function))
            kernels[name] = BoundedKernel(*place, parameters, decision.bounds, decision.origins)
        if self._options.infer_bounds:
            diagnostics.append(
                Diagnostic("note", "LLVM IR has no launches to infer from", self._name)
            )
        return with_bounds(outline, ir_kernels, new_bounds)

    def _undefined(self) -> Iterator[Diagnostic]:
        options, names = self._options, undefined_names(self._original_ir)
        if names and _UNDEFINED not in options.disabled_warnings:
            more = f" and {len(names) - 1} more" * (len(names) > 1)
            message = (
                f"this module does not define '{names[0]}'{more}, so no driver will load its PTX "
                "alone; link the IR with its libraries first (DPC++'s needs libspirv)"
            )
            severity = "error" if _UNDEFINED in options.fatal_warnings else "warning"
            yield Diagnostic(severity, message, self._name, flag=_UNDEFINED)

    def _lines(self, kernels: Mapping[str, IrKernel]) -> Iterator[int]:
        line, counted = 1, 0
        for kernel in kernels.values():
            line += self._original_ir.count("\n", counted, counted := kernel.function.name.start)
            yield line if self._has_lines else 0

    def _error(self, message: str, offset: int | None) -> Diagnostic:
        error = Diagnostic("error", message, self._name)
        if offset is None or not self._has_lines:
            return error
        start = self._original_ir.rfind("\n", 0, offset) + 1
        text = self._original_ir[start:].partition("\n")[0]
        line = self._original_ir.count("\n", 0, start) + 1
        return replace(error, line=line, column=offset - start + 1, source_line=text)

    @cached_property
    def optimized_ir(self) -> str:
        return run_llvm("optimize", self._encoded(), self._name, self._options)

    @cached_property
    def ptx(self) -> str:
        return run_llvm("ptx", self._encoded(), self._name, self._options)

    @cached_property
    def cubin(self) -> bytes:
        from ..compiling import pipeline

        return pipeline.assemble(self.ptx, self.arch, self._options).cubin

    def _encoded(self) -> bytes:
        return self.llvm_ir.encode("utf-8", "surrogateescape")

    def __repr__(self) -> str:
        return f"<LLVM IR for {self.arch}: {', '.join(self.kernels)}>"


def apply_bounds(
    ir: str | bytes, *, filename: str | os.PathLike[str] = "<ir>", **options: Any
) -> BoundedModule:
    """Gives launch bounds to the kernels of LLVM IR, text or bitcode, or raises `CompileError`.

    The options are those of `compile`: the bounds, bounds_for, bounds_file, policy, arch and so on.
    The result has a `Program`'s llvm_ir, optimized_ir, ptx, cubin, kernels and diagnostics.
    """
    if not isinstance(ir, str | bytes):
        raise TypeError(f"apply_bounds takes IR as text or bytes, not {type(ir).__name__}")
    return BoundedModule(ir, os.fspath(filename), options_from(options))
