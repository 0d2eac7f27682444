"""Reads the kernels of a CUDA original, with their bounds, from its PTX or LLVM IR."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import prod
from typing import NamedTuple

from .bound_values import checked_bound
from .core.description import Bounds
from .core.diagnostics import Diagnostic
from .core.host_answers import spelled
from .errors import CompileError, OptionError
from .host.entry_names import entry_names, entry_of
from .lowering.bounds_pass.reading import read_kernels
from .lowering.bounds_pass.scanning import IrError, Outline
from .nvptx.entries import read_entries, target_of

# CUDA's bound is a count of threads, whatever shape it is written in.
_BOUND_OF_DIRECTIVE = {
    "maxntid": "max_linear_work_group_size",
    "reqntid": "max_linear_work_group_size",
    "minnctapersm": "min_work_groups_per_cu",
    "minctasm": "min_work_groups_per_cu",
    "maxclusterrank": "max_work_groups_per_mp",
    "maxnreg": "max_registers",
}
_Head = tuple[str, int, Mapping[str, tuple[int, ...]]]  # symbol, line and directives


class OriginalKernel(NamedTuple):
    name: str  # for messages
    symbol: str
    path: tuple[str, ...]  # its namespaces, then its name
    arguments: tuple[str, ...]  # of the template
    bounds: Bounds
    file: str
    line: int


def read_original(path: str) -> list[OriginalKernel]:
    """Raises `CompileError`."""
    try:
        with open(path, "rb") as file:
            heads = [*_heads(file.read())]
        if not heads:
            raise OptionError("it has no kernel; make it with 'nvcc -ptx' or 'clang -S -emit-llvm'")
        names = entry_names(symbol for symbol, _, _ in heads)
        return [
            OriginalKernel(names[symbol], symbol, *name_parts(symbol), _bounds(given), path, line)
            for symbol, line, given in heads
        ]
    except OSError as error:
        problem = str(error.strerror)
    except (OptionError, IrError, ValueError) as error:
        problem = str(error)
    raise CompileError([Diagnostic("error", f"cannot take bounds from this: {problem}", path)])


def name_parts(symbol: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A kernel's path and its template arguments."""
    if (named := entry_of(symbol)) is None:
        return (symbol,), ()
    path, outer = [named.name], named.outer
    while outer:
        path.insert(0, outer.name)
        outer = outer.outer
    return tuple(filter(None, path)), tuple(filter(None, map(spelled, named.arguments or ())))


def _heads(data: bytes) -> Iterator[_Head]:
    if b"\0" in data[:64]:
        raise OptionError("it is not text; --bounds-from takes a .ptx or an .ll file")
    text = data.decode("utf-8-sig", "replace")
    if target_of(text):
        yield from ((each.symbol, each.line, each.directives) for each in read_entries(text))
        return
    for symbol, kernel in read_kernels(Outline(text)).items():
        yield symbol, text.count("\n", 0, kernel.function.name.start) + 1, kernel.values


def _bounds(directives: Mapping[str, tuple[int, ...]]) -> Bounds:
    values = {
        name: checked_bound(name, prod(directives[directive]))
        for directive, name in _BOUND_OF_DIRECTIVE.items()
        if directive in directives and all(directives[directive])
    }
    return Bounds(**values)  # type: ignore[arg-type]
