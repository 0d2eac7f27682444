"""Lowers the functions that kernels reach. One that compiles share is lowered only once."""

from __future__ import annotations

from collections.abc import Iterable

from ..core import lowered
from ..core.tuples import NamedTuple
from ..frontend import reuse
from ..frontend.model.entities import Function
from .codegen.builder import Builder
from .codegen.module import Module
from .codegen.statements import lower_function


class Written(NamedTuple):
    function: lowered.Function
    constants: Iterable[str] = ()
    inline_ptx_at: str | None = None


class _Kept(NamedTuple):
    """A function's text, less the names that each module gives out anew."""

    text: list[str | Function]
    callees: list[str | Function]
    intrinsics: dict[str, lowered.Signature]


def write(function: Function, module: Module) -> Written:
    if isinstance(kept := (function.lowered or {}).get(module.arithmetic), _Kept):
        module.intrinsics.update(kept.intrinsics)
        text, callees = (
            [each if isinstance(each, str) else module.name_of(each) for each in pieces]
            for pieces in (kept.text, kept.callees)
        )
        return Written(lowered.Function("".join(text), tuple(callees)))
    code = Builder(module, function.is_library)
    if function.is_library and not _is_vector_operator(function):
        code.keep_arithmetic_apart()
    result = lower_function(code, function)
    is_plain = not (
        code.constants or code.inline_ptx_at or module.static_local.keys() & result.callees
    )
    if is_plain and not module.kind and reuse.is_shared(function):
        function.lowered = {
            module.arithmetic: _keep(result, [module.name_of(function), *code.calls], module)
        }
    return Written(result, code.constants, code.inline_ptx_at)


def _is_vector_operator(function: Function) -> bool:
    """On vectors `a * b + c` is the caller's own arithmetic, and fuses as it does on scalars."""
    return function.owner is not None and function.owner.name in ("__lanes", "__vector")


def _keep(function: lowered.Function, names: list[str], module: Module) -> _Kept:
    """`names` holds the function's own name and those that it calls, in the order of its text."""
    pieces: list[str | Function] = []
    start = 0
    for name in filter(module.functions.__contains__, names):
        end = function.text.index(f"@{name}(", start) + 1
        pieces += function.text[start:end], module.functions[name]
        start = end + len(name)
    return _Kept(
        [*pieces, function.text[start:]],
        [module.functions.get(each, each) for each in function.callees],
        {name: module.intrinsics[name] for name in function.callees if name in module.intrinsics},
    )
