"""Compiles one module to what `--emit` asks for."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Sequence
from typing import NamedTuple

from ..driver import preprocess, translate
from ..errors import CompileError, Error
from ..frontend.diagnostics import Diagnostic
from ..frontend.source import Source, decode
from ..options import Options
from ..program import Kernel, Program, read_source
from .arguments import STANDARD_STREAM

_STDIN_NAME = "<stdin>"


class Product(NamedTuple):
    data: bytes | None  # None if there is nothing to emit
    diagnostics: Sequence[Diagnostic]
    files: Sequence[str] = ()  # the headers that were read
    kernels: Sequence[Kernel] = ()

    @property
    def has_errors(self) -> bool:
        return any(each.severity == "error" for each in self.diagnostics)


def produce(paths: Sequence[str], kind: str, options: Options) -> Product:
    """Never raises: whatever goes wrong is a diagnostic."""
    name = _STDIN_NAME if paths[0] == STANDARD_STREAM else paths[0]
    diagnostics: Sequence[Diagnostic] = ()
    try:
        source, *linked = map(_read, paths)
        if kind == "preprocessed":
            result = preprocess(source, options)
            return Product(_encoded(result.text), result.diagnostics, result.files)
        translation = translate(source, options, linked)
        diagnostics = translation.diagnostics
        program = Program(translation, options)
        data = _encoded(translation.ast()) if kind == "ast" else _emit(program, kind)
        return Product(data, diagnostics, translation.files, list(program.kernels.values()))
    except CompileError as error:
        return Product(None, error.diagnostics)
    except Error as error:
        first, *rest = str(error).splitlines()
        notes = [Diagnostic("note", line, name) for line in rest]
        return Product(None, [*diagnostics, Diagnostic("error", first, name), *notes])
    except Exception as error:
        if os.environ.get("SYCL2PTX_TRACEBACK"):
            raise
        return Product(None, [*diagnostics, *_internal_error(error, name)])


def _read(path: str) -> Source:
    if path != STANDARD_STREAM:
        return read_source(path)
    return Source(_STDIN_NAME, decode(sys.stdin.buffer.read()) if sys.stdin else "")


def _emit(program: Program, kind: str) -> bytes:
    match kind:
        case "ptx":
            return _encoded(program.ptx)
        case "llvm":
            return _encoded(program.llvm_ir)
        case "llvm-opt":
            return _encoded(program.optimized_ir)
        case "cubin":
            return program.cubin
        case _:
            return as_json(list(program.kernels.values()), program.diagnostics)


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def as_json(kernels: Sequence[Kernel], diagnostics: Sequence[Diagnostic]) -> bytes:
    def fields(record: object, names: str) -> dict[str, object]:
        return {name: getattr(record, name) for name in names.split()}

    document = {
        "kernels": [
            {
                **fields(kernel, "name symbol file line kind dimensions"),
                "parameters": [fields(each, "name type") for each in kernel.parameters],
                "bounds": dict(kernel.bounds),
            }
            for kernel in kernels
        ],
        "diagnostics": [fields(d, "severity file line column message flag") for d in diagnostics],
    }
    return _encoded(json.dumps(document, indent=2) + "\n")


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
