"""Finds which overload the host compiler means by a function that is a template's argument."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from ....core import host_answers as host
from ....core.host_answers import HostType, Named
from ...check.function import functions
from ...errors import SourceError, UndecidedError
from ...model import types
from ...model.entities import Binding, Entity, Function, Template
from ...source import Token
from ...syntax.declarators import OF_OBJECT
from ...templates import deduction


def choose(
    named: Named, overloads: Sequence[Entity], binding: Callable[[HostType], Binding], use: Token
) -> Function:
    found: list[Function] = []
    for each in overloads:
        if isinstance(each, Function) and named.arguments is None:
            found.append(each)
        elif isinstance(each, Template) and len(each.parameters) == len(named.arguments or ()):
            with suppress(SourceError):
                found.append(
                    deduction.instantiate(each, [*map(binding, named.arguments or ())], use)
                )
    if len(found) > 1 and named.parameters is not None:
        # A template's symbol begins with the result, and has `void` for no parameters.
        written = named.parameters[named.arguments is not None :]
        hosts = [binding(_substituted(each, named.arguments or ())) for each in written]
        found = [
            each for each in found if _may_take(each, [e for e in hosts if e is not types.VOID])
        ]
    if len(found) > 1:
        wanted = {*named.of_object}
        found = [each for each in found if each.declaration.qualifiers & {*OF_OBJECT} == wanted]
    if not found or not all(functions.is_same(found[0], each) for each in found[1:]):
        raise UndecidedError(use, f"cannot tell which '{host.spelled(named)}' the host means")
    return found[0]


def _substituted(type_: HostType, arguments: tuple[HostType, ...]) -> HostType:
    """A symbol has `T_`, `T0_` and so on for the template's parameters."""
    if isinstance(type_, host.Derived):
        return replace(type_, base=_substituted(type_.base, arguments))
    if isinstance(type_, host.Opaque) and (found := re.fullmatch(r"T(\d*)_", type_.what)):
        index = int(found[1] or -1) + 1
        return arguments[index] if index < len(arguments) else type_
    return type_


def _may_take(function: Function, hosts: list[Binding]) -> bool:
    functions.signature(function)
    if any(isinstance(each, list) for each in hosts):  # a pack
        return True
    ours = [each.type.plain for each in function.parameters if each.type]
    return len(ours) == len(hosts) and all(
        isinstance(a, types.Unknown) or not isinstance(b, types.Type) or _is_same(a, b)
        for a, b in zip(ours, hosts, strict=True)
    )


def _is_same(ours: types.Type, hosts: types.Type) -> bool:
    return isinstance(hosts, types.Unknown) or ours is types.decayed(hosts)
