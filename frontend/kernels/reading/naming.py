"""Kernel names, and the PTX symbols that stand for them."""

from __future__ import annotations

import re
from collections import Counter

from ...model.entities import Entity, Function, Record, spell_arguments
from ...model.types import Class
from ...records import replace
from .launch import Launch

_WORDS = {"*": "_ptr", "&": "_ref", "-": "_neg"}
_RESERVED = re.compile(
    r"_|WARP_SZ|A7|function_name|inlined_at|[0-9].*|"  # ptxas's, whose `A7` is in no manual
    r"|(param|retval|func_retval|__local_depot)\d+"  # LLVM's
    r"|vprintf|__assertfail|__(nv|cuda|tcgen|sycl_).*"  # the driver's, libdevice's and our own
)


def _without_namespaces(name: str) -> str:
    return re.sub(r"\b\w+::", "", name)


def _function_name(function: Function) -> tuple[str, str]:
    """Its own name, and the template arguments of it and of its class."""
    owner = function.owner
    if owner and owner.closure and owner.scope.frame:
        outer = owner.scope.frame.function
        return _function_name(replace(outer, arguments=outer.arguments + function.arguments))
    name = function.name if function.name.isidentifier() or not owner else owner.name
    arguments = (function.owner.arguments if function.owner else ()) + function.arguments
    return name, spell_arguments(arguments) if arguments else ""


def _names(launch: Launch) -> tuple[str, str]:
    """The short name, and the one that tells it from namesakes."""
    functor = launch.functor
    named: Entity | None = launch.tag.record if isinstance(launch.tag, Class) else None
    if launch.tag and not named:
        return (launch.tag.name or str(launch.tag),) * 2
    if named is None and functor and not functor.closure:
        named = functor
    if isinstance(named, Record):
        name = named.display_name
        if named.scope.frame and not named.template:  # a new class in each instance of its function
            name += _function_name(named.scope.frame.function)[1]
    else:
        frame = functor.scope.frame if functor else None
        named = frame.function if frame else launch.enclosing
        name = "".join(_function_name(named))
    outer = named.scope.enclosing
    prefix = outer.qualified_name if outer else ""
    return _without_namespaces(name), f"{prefix}::{name}".removeprefix("::")


def stem_of(launch: Launch) -> str:
    """Its name if it has no namesake."""
    return _names(launch)[0]


def numbered(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        unique, number = name, 1
        while unique in taken or (number > 1 and unique in names):
            number += 1
            unique = f"{name}_{number}"
        taken[unique] = None
    return list(taken)


def kernel_names(launches: list[Launch]) -> list[str]:
    pairs = [_names(launch) for launch in launches]
    meanings = Counter(short for short, _ in set(pairs))
    return numbered([short if meanings[short] == 1 else full for short, full in pairs])


def _escape(name: str) -> str:
    if not (name.isascii() and name.isidentifier()):
        name = "".join(_WORDS.get(c, c if c.isascii() else f"u{ord(c):04x}") for c in name)
        name = re.sub(r"[\W_]+", "_", name).strip("_")
    return f"kernel_{name}" if _RESERVED.fullmatch(name) else name


def symbols(names: list[str]) -> list[str]:
    """A name that needs no escape keeps its spelling, whatever else would escape to it."""
    ordered = sorted(names, key=lambda name: _escape(name) != name)
    escaped = [_escape(name) for name in ordered]
    # In PTX, `k_param_0` is the first parameter of the kernel `k`.
    owners = [re.fullmatch(r"(.*)_param_\d+", each) for each in escaped]
    escaped = [
        f"{each}_" if owner and owner[1] in escaped else each
        for each, owner in zip(escaped, owners, strict=True)
    ]
    symbol_of = dict(zip(ordered, numbered(escaped), strict=True))
    return [symbol_of[name] for name in names]
