"""Which of a file's definitions may lead to a launch, judged by their names alone.

A template is relevant if it launches a kernel, is one, or mentions a relevant template. Most
functions are called by name, so their names are all that the search has to look for.

Operators, constructors, destructors, virtual functions and generic lambdas are not. If one of them
is relevant, its class is a carrier, and so is each declaration that mentions a carrier in its type.
Code that mentions a carrier is searched thoroughly: see unnamed_calls.py.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise

from .....core.lazy import cached_property
from ....source import Token, Tokens
from ....syntax.brackets import find, kind_at
from ....syntax.declarations import ClassDeclaration, FunctionDeclaration, VariableDeclaration
from ....syntax.lambdas import read_lambda
from ..definitions import Placed
from ..walk import Places, is_command_group

LAUNCHERS = frozenset(("parallel_for", "single_task", "parallel_for_work_group", "nd_launch"))
CALLED_BY_LOOPS = ("begin", "end")


class Relevance:
    def __init__(self, placed: list[Placed], launches: set[int], free_kernels: set[str]) -> None:
        self.templates: dict[Token, Placed] = {}  # the relevant ones
        self.names: set[str] = set()  # by which those are called
        self.carriers: set[str] = set()
        self.free_operators: dict[str, list[Placed]] = defaultdict(list)  # by their carriers
        self._thorough: set[Token] = set()
        self._placed = placed
        self.trusts_submit = all(each.name != "submit" for each in placed)
        self._launches = Places(launches)
        self._pending = [
            each
            for each in placed
            if self._launches.among(each.code) or (each.code and each.name in free_kernels)
        ]
        while self._pending:
            self._note_relevant(self._pending.pop())

    def is_thorough(self, placed: Placed) -> bool:
        is_member = not self.carriers.isdisjoint(placed.class_names)
        return is_member or placed.declaration.token in self._thorough

    def _note_relevant(self, placed: Placed) -> None:
        token = placed.declaration.token
        if token not in self._thorough and self._has_generic_lambda(placed):
            self._thorough.add(token)
            self._note_result(placed)
        if not placed.is_templated or token in self.templates:
            return
        self.templates[token] = placed
        if self._is_called_without_name(placed):
            for name in self._reached_through(placed):
                self._add_carrier(name)
                if not placed.class_names:
                    self.free_operators[name].append(placed)
        if placed.name.isidentifier() and placed.name not in self.names:
            self.names.add(placed.name)
            self._pending += self._in_code[placed.name]

    def _has_generic_lambda(self, placed: Placed) -> bool:
        """One that may lead to a launch."""
        return any(map(self._has_lead, _generic_lambdas(placed.code, self.trusts_submit)))

    def _has_lead(self, body: Tokens) -> bool:
        leads = (token.text in self.names or token.text in self.carriers for token in body)
        return bool(self._launches.among(body)) or any(leads)

    def _is_called_without_name(self, placed: Placed) -> bool:
        if not placed.name.isidentifier():
            return True
        if isinstance(placed.declaration, VariableDeclaration):  # a default member initializer
            return bool(placed.classes) and "static" not in placed.declaration.specifiers
        is_member = bool(placed.class_names)
        return is_member and (placed.name in self.virtual_names or placed.name in CALLED_BY_LOOPS)

    @cached_property
    def virtual_names(self) -> set[str]:
        return {each.name for each in self._placed if each.is_virtual}

    def _reached_through(self, placed: Placed) -> list[str]:
        """The names, one of which is mentioned wherever this may be used."""
        declaration = placed.declaration
        if isinstance(declaration, ClassDeclaration):
            return [declaration.name, *placed.class_names]
        names = [name for name in placed.class_names if name in self._class_names]
        if names or placed.name.isidentifier() or not isinstance(declaration, FunctionDeclaration):
            return names or [placed.name]
        # An operator takes an object of some class; of any, if it names none.
        pairs = [pair for each in declaration.parameters for pair in pairwise(each.type)]
        deduced_from = {name.text for name, after in pairs if after.kind == "<"}
        written = {token.text for each in declaration.parameters for token in each.type}
        classes = self._class_names
        return sorted(deduced_from & classes or written & classes or classes)

    def _add_carrier(self, first: str) -> None:
        pending = [first]
        while pending:
            if not (name := pending.pop()) or name in self.carriers:
                continue
            self.carriers.add(name)
            for placed in self._in_heads[name]:
                self._thorough.add(placed.declaration.token)
                pending += self._reached_through(placed)
            for placed in self._in_code[name]:
                self._thorough.add(placed.declaration.token)
                if placed.has_deduced_type:
                    pending += self._reached_through(placed)
                if name not in placed.class_names:  # else its caller holds a carrier already
                    self._pending.append(placed)

    def _note_result(self, placed: Placed) -> None:
        """A generic lambda may be what it holds or returns."""
        for name in self._reached_through(placed) if placed.has_deduced_type else ():
            self._add_carrier(name)

    @cached_property
    def _class_names(self) -> set[str]:
        return {e.name for e in self._placed if isinstance(e.declaration, ClassDeclaration)}

    @cached_property
    def _in_code(self) -> dict[str, list[Placed]]:
        return _index((each, each.code) for each in self._placed)

    @cached_property
    def _in_heads(self) -> dict[str, list[Placed]]:
        return _index((each, list(chain(*each.head))) for each in self._placed)


def _index(parts: Iterator[tuple[Placed, Tokens]]) -> dict[str, list[Placed]]:
    index = defaultdict(list)
    for placed, tokens in parts:
        for name in {token.text for token in tokens if token.kind == "NAME"}:
            index[name].append(placed)
    return index


def _generic_lambdas(tokens: Tokens, trusts_submit: bool) -> Iterator[Tokens]:
    """The bodies of those that host code may call, so not of kernels or command groups."""
    launch_end = 0
    for index in [i for i, t in enumerate(tokens) if t.kind == "[" or t.text in LAUNCHERS]:
        if index < launch_end:
            continue
        if tokens[index].kind != "[":
            if kind_at(tokens, index - 1) in (".", "->", "template"):
                opening = find(tokens, ("(",), index)
                launch_end = opening + (tokens[opening].width if opening < len(tokens) else 0)
        elif found := read_lambda(tokens, index):
            takes_handler = trusts_submit and is_command_group(tokens, index)
            if found[0].function.template_headers and not takes_handler:
                yield found[0].function.body or []
