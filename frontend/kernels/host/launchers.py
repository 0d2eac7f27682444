"""Tells a launch of SYCL's from a call of some other function with the same name."""

from __future__ import annotations

from ...check.expression import expressions
from ...errors import SourceError, UndecidedError
from ...model.entities import Scope
from ...model.types import Class, Pointer
from ...names import lookup, reader
from ...source import Token, Tokens
from ...syntax.brackets import find, inside, kind_at, split, start_of_postfix

# They launch the user's kernels too, in ways that we do not read.
_FOREIGN_LAUNCHERS = {
    "launch": ("syclcompat", "compat", "experimental", "khr", "kernel_launcher"),
    "launch_grouped": ("khr",),
    "launch_task": ("khr",),
    "launch_reduce": ("khr",),
    "launch_grouped_reduce": ("khr",),
}


def is_launch(tokens: Tokens, use: Token, scope: Scope, own_names: set[str]) -> bool:
    """Other libraries, and the user, may have a `parallel_for` of their own."""
    start = start_of_postfix(tokens, use.order)
    access = use.order - 1 - (kind_at(tokens, use.order - 1) == "template")
    if tokens[access].kind == "::":
        outer = reader.read_name(tokens[start:access] or [use], 0, scope)[0].entities
        return bool(outer) and outer[0].qualified_name.startswith("sycl")
    if use.text not in own_names:
        return True
    if start == use.order:
        return not lookup.unqualified(scope, use.text, use)
    try:
        type_ = expressions.check_tokens(tokens[start:access], scope, use).type
    except SourceError:
        return True
    type_ = type_.pointee if isinstance(type_, Pointer) else type_
    found = lookup.member(type_.record, use.text, use) if isinstance(type_, Class) else []
    return all(each.is_library for each in found)


def tokens_of_kernel(tokens: Tokens, launcher: Token) -> Tokens:
    """The launcher's name, and the first token of its last argument."""
    opening = find(tokens, ("(",), launcher.order)
    arguments = split(inside(tokens, opening)) if opening < len(tokens) else []
    return [launcher, *(arguments[-1][:1] if arguments else ())]


def foreign_launches(tokens: Tokens, own_names: set[str]) -> list[SourceError]:
    return [
        UndecidedError(token, f"a launch by '{name}' is not supported; write it as a parallel_for")
        for token in tokens
        if token.text in _FOREIGN_LAUNCHERS and token.text not in own_names
        if kind_at(tokens, token.order - 1) == "::"
        if (outer := tokens[token.order - 2].text) in _FOREIGN_LAUNCHERS[token.text]
        if (name := f"{outer}::{token.text}")
    ]
