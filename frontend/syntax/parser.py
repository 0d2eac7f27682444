"""Runs the grammar's tables over terminals, giving a syntax tree."""

from __future__ import annotations

from typing import Any

from .. import limits
from ..errors import LimitError, SourceError, unsupported
from ..preprocess.strays import stray_error
from ..source import Token
from . import tables

# The grammar's name for a terminal, what the tree is to hold for it, and its place.
Terminal = tuple[str, Any, Token]

_REFUSED = {
    "...": "a '...' that expands no pack is",
    "co_await": "coroutines are",
    "co_return": "coroutines are",
    "co_yield": "coroutines are",
    "typeid": "run-time type information is",
}

_shortcuts: dict[tuple[int, int, str], int] = {}


class Syntax:
    """A node named after the grammar's rule or alias; `token` is its first."""

    __slots__ = ("children", "kind", "token")

    def __init__(self, kind: str, token: Token, children: list[Any]) -> None:
        self.kind = kind
        self.token = token
        self.children = children


class _Spliced(list[Any]):
    """The children of a repetition, on their way into the parent node."""


def parse(start: str, terminals: list[Terminal], near: Token) -> Syntax:
    """`near` is blamed if there are no terminals at all."""
    grammar = tables.load()
    actions, rules = grammar["actions"], grammar["rules"]
    state, end_state = grammar["start_states"][start], grammar["end_states"][start]
    below: list[int] = []  # for each of `values`, the state that it was read in
    values: list[Any] = []
    firsts: list[Token] = []
    for kind, value, token in (*terminals, ("$END", None, terminals[-1][2] if terminals else near)):
        while (action := actions[state].get(kind)) is not None and action < 0:
            symbol, length, kept, node_kind, is_slice = rules[~action]
            if not node_kind:
                key = below[-1], action, kind
                state = _shortcuts.get(key) or _find_shortcut(key, end_state)
            elif is_slice and length == 1:
                values[-1] = Syntax(node_kind, firsts[-1], [values[-1]])
                state = actions[below[-1]][symbol]
            else:
                base = len(values) - length
                if is_slice:
                    children = values[base + kept[0] : base + kept[-1] + 1]
                else:
                    children = _children(values, base, kept)
                if length:
                    del values[base + 1 :], firsts[base + 1 :], below[base + 1 :]
                else:
                    values.append(None)
                    firsts.append(token)
                    below.append(state)
                is_part = node_kind == "_"
                values[-1] = children if is_part else Syntax(node_kind, firsts[-1], children)
                state = actions[below[-1]][symbol]
            if state == end_state and kind == "$END":
                tree: Syntax = values[0]
                if len(terminals) > limits.SYNTAX_DEPTH:
                    _refuse_deep(tree)
                return tree
        if action is None:
            raise _syntax_error(kind, token, actions[state])
        below.append(state)
        values.append(value)
        firsts.append(token)
        state = action
    raise AssertionError("the end of input is never shifted")


def _find_shortcut(key: tuple[int, int, str], end_state: int) -> int:
    """The state after a run of rules that build nothing: an operand climbs a dozen of them."""
    below, action, kind = key
    grammar = tables.load()
    actions, rules = grammar["actions"], grammar["rules"]
    while True:
        state = actions[below][rules[~action][0]]
        action = actions[state].get(kind, 0)
        if state == end_state or action >= 0 or rules[~action][3]:
            return _shortcuts.setdefault(key, state)


def _children(values: list[Any], base: int, kept: list[int]) -> _Spliced:
    children = _Spliced()
    for position in kept:
        child = values[base + position]
        if type(child) is not _Spliced:
            children.append(child)
        elif children:
            children += child
        else:
            children = child  # reused, so that a long list grows in linear time
    return children


def _refuse_deep(tree: Syntax) -> None:
    level = [tree]
    for _ in range(limits.SYNTAX_DEPTH):
        level = [child for node in level for child in node.children if type(child) is Syntax]
        if not level:
            return
    message = f"operators or statements chain or nest deeper than {limits.SYNTAX_DEPTH:,}"
    raise LimitError(tree.token, message)


def _syntax_error(kind: str, token: Token, expected: dict[str, int]) -> SourceError:
    if kind in _REFUSED:
        return unsupported(token, _REFUSED[kind])
    if kind == "STRAY":
        return stray_error(token)
    place = f"{'after' if kind == '$END' else 'before'} '{token.text}'"
    if "statement" in expected:
        return SourceError(token, f"expected a statement {place}")
    if "primary" in expected:
        return SourceError(token, f"expected an expression {place}")
    if "specifiers" in expected:
        return SourceError(token, f"expected a type {place}")
    if "MEMBER" in expected:
        return SourceError(token, f"expected the name of a member {place}")
    if "$END" in expected and "[" in expected and "->" in expected:
        return SourceError(token, f"expected an operator or ';' {place}")
    if kind == "$END":
        return SourceError(token, f"expected more {place}")
    return SourceError(token, f"unexpected '{token.text}'")
