"""What a bounds file, or a CUDA original, can know a kernel by besides its name."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ....core.description import Callee
from ...model.entities import Argument, Function, spell_arguments
from ...model.types import Class, Enum, Value
from ..reading.launch import Launch
from .reach import Reach


def callees_of(reach: Reach, own: Function) -> tuple[Callee, ...]:
    callees = []
    for function in reach.functions:
        if function.is_library or function is own or not function.name.isidentifier():
            continue
        path, outer = [function.name], function.owner or function.scope.enclosing
        while outer:
            path.insert(0, outer.name)
            outer = None if outer.scope.frame else outer.scope.enclosing
        arguments = (spell_arguments((each,))[1:-1] for each in function.arguments)
        is_direct = function in reach.called_directly
        callees.append(Callee(tuple(filter(None, path)), tuple(arguments), is_direct))
    return tuple(dict.fromkeys(callees))


def enumerators_of(launch: Launch, reach: Reach) -> tuple[tuple[str, int], ...]:
    """We spell a template argument by its enumerator, and a mangled name has only the number."""
    arguments: list[Argument] = [launch.tag] if launch.tag else []
    for function in (launch.enclosing, *reach.functions):
        if not function.is_library:
            arguments += function.arguments + (function.owner.arguments if function.owner else ())
    return tuple(dict.fromkeys(_enumerators_in(arguments)))


def _enumerators_in(arguments: Iterable[Argument]) -> Iterator[tuple[str, int]]:
    pending, seen = list(arguments), set()
    while pending:
        each = pending.pop()
        if isinstance(each, Value) and isinstance(each.type, Enum):
            yield str(each), int(each.number)
        elif isinstance(each, Class) and each.record not in seen:
            seen.add(each.record)
            pending += each.record.arguments
