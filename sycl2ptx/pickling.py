"""The record that a `Program` or a `Kernel` is pickled as: numbers, text, lists and dictionaries.

It holds the lowered IR, so an opened kernel needs neither its source nor its headers. A release
that changes what a stored field or a `sycl.*` intrinsic means must raise `VERSION`, and convert
the older records in `_opened`.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import fields
from typing import Any, Generic, NamedTuple

from .cache.records import from_table, to_table
from .compiling.compiled import AnyKernel, CompiledKernel
from .core.diagnostics import Diagnostic
from .errors import Error
from .options import Options
from .support.version import __version__

VERSION = 1

Record = dict[str, Any]


class StoredProgram(NamedTuple, Generic[AnyKernel]):
    kernels: Sequence[AnyKernel]
    diagnostics: tuple[Diagnostic, ...]
    outputs: dict[str, str | bytes]  # those that are made already travel along
    options: Options


def kernel_record(kernel: CompiledKernel) -> Record:
    return _record(kernel.options, kernel=_fields(kernel))


def program_record(program: StoredProgram[AnyKernel]) -> Record:
    return _record(
        program.options,
        kernels=[_fields(kernel) for kernel in program.kernels],
        diagnostics=program.diagnostics,
        outputs=program.outputs,
    )


def restore_kernel(kernel: CompiledKernel, record: Record) -> None:
    content, options = _opened(record)
    _fill(kernel, content["kernel"], options)


def restore_program(record: Record, kind: type[AnyKernel]) -> StoredProgram[AnyKernel]:
    content, options = _opened(record)
    kernels = [_fill(kind.__new__(kind), each, options) for each in content["kernels"]]
    return StoredProgram(kernels, content["diagnostics"], content["outputs"], options)


def _record(options: Options, **content: object) -> Record:
    # All are stored, for a later release may have other defaults.
    content["options"] = {field.name: getattr(options, field.name) for field in fields(options)}
    return {"version": VERSION, "written_by": __version__, "content": to_table(content)}


def _opened(record: Record) -> tuple[Record, Options]:
    origin = f"this pickle was written by sycl2ptx {record.get('written_by')}"
    if record["version"] != VERSION:
        raise Error(
            f"{origin} in format {record['version']}, and sycl2ptx {__version__} reads formats up"
            f" to {VERSION}: upgrade sycl2ptx, or compile the source again"
        )
    try:
        content = from_table(record["content"])
        return content, Options(**content["options"])
    except (LookupError, TypeError, ValueError) as error:
        raise Error(f"{origin}, and sycl2ptx {__version__} cannot read it: {error}") from error


def _fields(kernel: CompiledKernel) -> Record:
    public = {name: value for name, value in vars(kernel).items() if not name.startswith("_")}
    del public["options"]
    return public | {"ptx": dict(kernel._ptx)}


def _fill(kernel: AnyKernel, stored: Record, options: Options) -> AnyKernel:
    kernel._ptx, kernel._assemblies, kernel.options = stored.pop("ptx"), {}, options
    kernel._recipe = None
    vars(kernel).update(stored)
    return kernel
