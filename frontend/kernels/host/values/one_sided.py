"""Whether text that only the host or only the device sees may change a launch's sizes.

We read host code as the device's compiler does. Mostly the two differ only inside kernels and the
functions that those call. So each declaration that differs marks its name, and so does one that
mentions a marked name. A size is in doubt if it comes from a marked name, or its function differs.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from ....errors import SourceError
from ....model.entities import Entity, Scope, Template
from ....names import lookup
from ....preprocess import gaps
from ....preprocess.conditional.sides import OneSidedText
from ....source import Source, Token, Tokens
from ....syntax.brackets import find, kind_at
from ....syntax.declarations import (
    AliasDeclaration,
    ClassDeclaration,
    EnumDeclaration,
    FunctionDeclaration,
    VariableDeclaration,
)
from ....syntax.lambdas import read_lambda
from ..definitions import Placed

_QUALIFYING = (".", "->", "::")


class Differences:
    """`kernels` are the lambdas that are launched where they stand."""

    def __init__(
        self, text: OneSidedText, file: Tokens, placed: list[Placed], kernels: set[Token]
    ) -> None:
        self._text = text
        self._file = file
        self._starts = {source: [r[0].offset for r in runs] for source, runs in text.runs.items()}
        self._own = {source: {t.offset for t in chain(*runs)} for source, runs in text.runs.items()}
        self._marked: set[str] = set()  # a member's name has a dot before it
        self._differing_code: set[int] = set()  # the orders of its tokens
        for offsets in self._starts.values():
            offsets.sort()
        self._mark({each: list(_host_parts(each, kernels)) for each in placed})

    def _mark(self, parts_of: dict[Placed, list[Tokens]]) -> None:
        users, pending = defaultdict(list), list(_declared_for_host_alone(self._text, [*parts_of]))
        for placed, parts in parts_of.items():
            if any(map(self._differs, parts)):
                pending += _names_of(placed)
                self._differing_code.update(token.order for token in placed.code)
            is_member, own = bool(placed.class_names), _parameter_names(placed)
            for name in _mentioned(parts, is_member) - own:
                users[name].append(placed)
        while pending:
            self._marked.add(name := pending.pop())
            pending += (each for user in users.pop(name, ()) for each in _names_of(user))

    def _differs(self, part: Tokens) -> bool:
        """Whether it has one-sided tokens, or skipped text among them or right behind them."""
        if not part:
            return False
        own, macros = self._own, self._text.macros
        for token in _with_origins(part):
            if token.text in macros or token.offset in own.get(token.source, ()):
                return True
        if gaps.is_among(part):
            return True
        last = min(part[-1].order + (part[-1].kind != "}"), len(self._file) - 1)
        first, behind = part[0].written_at, self._file[last].written_at
        offsets = self._starts.get(first.source, [])
        end = behind.offset if behind.source is first.source else len(first.source.text)
        return bisect_left(offsets, first.offset) < bisect_left(offsets, end)

    def affect(self, tokens: Tokens, scope: Scope) -> bool:
        """Whether the host's compiler may give this expression another value."""
        if self._text.is_anywhere or (tokens and tokens[0].order in self._differing_code):
            return True
        pending, seen = [(tokens, scope)] * bool(self._marked), set[Entity]()
        while pending:
            part, scope = pending.pop()
            for index, token in enumerate(part):
                before = kind_at(part, index - 1)
                local = None if before in _QUALIFYING else _local_named(token, scope)
                if local is None:
                    if not self._marked.isdisjoint(_spellings(token.text, before, True)):
                        return True
                elif local not in seen:
                    seen.add(local)
                    pending += ((each, local.scope) for each in _written_parts(local))
        return False


def _local_named(token: Token, scope: Scope) -> Entity | None:
    """A function's own name, or a template's parameter, which is the same on both sides."""
    with suppress(SourceError):
        found = lookup.unqualified(scope, token.text, token) if token.kind == "NAME" else []
        if found and found[0].scope.owner is None and not isinstance(found[0], Template):
            return found[0]
    return None


def _written_parts(local: Entity) -> list[Tokens]:
    match getattr(local, "declaration", None):
        case VariableDeclaration(type=type_, initializer=initializer):
            return [type_, initializer]
        case AliasDeclaration(type=tokens) | ClassDeclaration(body=tokens):
            return [tokens or []]
    return []


def _mentioned(parts: list[Tokens], is_in_class: bool) -> set[str]:
    uses = {
        (token.text, part[index - 1].kind if index else "")
        for part in parts
        for index, token in enumerate(part)
        if token.kind == "NAME"
    }
    return {each for name, before in uses for each in _spellings(name, before, is_in_class)}


def _spellings(name: str, before: str, is_in_class: bool) -> tuple[str, ...]:
    """`before` is the kind of the token in front of it."""
    if before in (".", "->"):
        return (f".{name}",)
    return (name, f".{name}") if is_in_class or before == "::" else (name,)


def _parameter_names(placed: Placed) -> set[str]:
    declaration = placed.declaration
    own = [each.name for header in declaration.template_headers for each in header]
    if isinstance(declaration, FunctionDeclaration):
        own += [each.name for each in declaration.parameters]
    return set(own)


def _host_parts(placed: Placed, kernels: set[Token]) -> Iterator[Tokens]:
    """Its tokens, but for the kernels that are written in it."""
    yield from ([placed.declaration.token], *placed.head)
    if isinstance(placed.declaration, EnumDeclaration):
        yield [
            token
            for name, value in placed.declaration.enumerators or ()
            for token in (name, *value)
        ]
    if isinstance(placed.declaration, ClassDeclaration):
        yield from _outside_braces(placed.declaration.body or [])
    code, start = placed.code, 0
    for index, token in enumerate(code):
        if token in kernels and token.kind == "[" and (found := read_lambda(code, index)):
            yield code[start:index]
            start = found[1]
    yield code[start:]


def _outside_braces(body: Tokens) -> Iterator[Tokens]:
    """A class's body without those of its functions, which are declarations of their own."""
    start = 0
    while (opening := find(body, ("{",), start + 1)) < len(body):
        yield body[start:opening]
        start = opening + body[opening].width - 1
    yield body[start:]


def _with_origins(tokens: Tokens) -> Tokens:
    found = [*tokens]
    while tokens := [*{token.origin for token in tokens if token.origin}]:
        found += tokens
    return found


def _declared_for_host_alone(text: OneSidedText, placed: list[Placed]) -> set[str]:
    """The names that skipped text outside all functions may overload or specialise."""
    edges: dict[Source, list[int]] = defaultdict(list)  # where functions' bodies begin and end
    for each in placed:
        if isinstance(each.declaration, FunctionDeclaration) and (body := each.declaration.body):
            first, last = body[0].written_at, body[-1].written_at
            edges[first.source] += (first.offset, last.offset) * (first.source is last.source)
    names: set[str] = set()
    for source, runs in text.runs.items():
        offsets = sorted(edges[source])
        for run in runs:
            if run[0] in text.skipped and bisect_left(offsets, run[0].offset) % 2 == 0:
                names.update(token.text for token in run)
    return {name for each in placed if each.name in names for name in _names_of(each)}


def _names_of(placed: Placed) -> list[str]:
    """Those through which its value may be used. A kernel's call operator has none."""
    declaration, dot = placed.declaration, "." * bool(placed.classes)
    own = [dot + placed.name, *[f".{placed.name}"] * bool(declaration.qualifier)]
    if isinstance(declaration, EnumDeclaration):
        return own + [dot + name.text for name, _ in declaration.enumerators or ()]
    if not isinstance(declaration, FunctionDeclaration) or placed.name.isidentifier():
        return own
    is_void = [token.kind for token in declaration.result] == ["void"]
    parameters = [token.text for each in declaration.parameters for token in each.type]
    return [] if is_void else placed.class_names or parameters
