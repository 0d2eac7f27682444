"""Finds every launch in the file, once for each instance of the templates around it.

A template matters if it launches a kernel, is one, or mentions a template that matters. Starting
from the ordinary functions, each such mention is resolved to an instance, which is searched in turn.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

from .. import limits
from ..check import expressions, functions
from ..errors import LimitError, SourceError, UndecidedError
from ..model.entities import Function, Scope
from ..model.types import Class
from ..names import lookup, reader
from ..source import Token, Tokens
from ..syntax.brackets import closing_angle, find, kind_at, skip_name, start_of_postfix
from ..syntax.declarations import Declaration, FunctionDeclaration, Unreadable
from ..unit import Unit
from . import definitions
from .definitions import Placed
from .host_scopes import HostWalk

_LAUNCHERS = frozenset(("parallel_for", "single_task", "parallel_for_work_group", "nd_launch"))


class Site(NamedTuple):
    """A launch, or without a scope a free function kernel."""

    order: int
    function: Function
    scope: Scope | None


def is_free_kernel(declaration: Declaration) -> bool:
    return any(each.spelling == "sycl2ptx::property" for each in declaration.attributes)


class Search:
    def __init__(self, unit: Unit, tokens: Tokens, declarations: list[Declaration]) -> None:
        self.sites: list[Site] = []
        self.unit = unit
        self.tokens = tokens
        self.all = list(definitions.placed(declarations, unit.root.members))
        lambdas = list(definitions.generic_lambdas(tokens, unit.root.members))
        self._lambdas = {each.declaration.token: each.declaration.name for each in lambdas}
        self._bodies = [each for each in self.all if each.body] + lambdas
        self._own_names = {each.declaration.name for each in self.all}
        self._free_kernels = {
            each.declaration.name for each in self.all if is_free_kernel(each.declaration)
        }
        declared = {each.declaration.token for each in self.all}
        self._launches = {
            token.order
            for token in tokens
            if token.text in _LAUNCHERS
            and kind_at(tokens, token.order + 1) in ("(", "<")
            and token not in declared
        }
        self._places = sorted(self._launches)
        self._templates: list[Placed] = []
        self._find_templates_that_matter()
        self._searched: dict[Token, set[object]] = {}

    def _places_in(self, body: Tokens) -> list[int]:
        places = self._places
        return places[bisect_left(places, body[0].order) : bisect_left(places, body[-1].order + 1)]

    def _matters(self, definition: Placed) -> bool:
        return (
            bool(self._places_in(definition.body))
            or definition.declaration.name in self._free_kernels
        )

    def _find_templates_that_matter(self) -> None:
        rest = [each for each in self._bodies if each.is_templated]
        while found := list(filter(self._matters, rest)):
            self._templates += found
            rest = [each for each in rest if not any(each is other for other in found)]
            names = {each.mentioned_as for each in found}
            self._places = sorted(
                {*self._places, *(t.order for t in self.tokens if t.text in names)}
            )

    def run(self, requested: Iterable[Tokens]) -> None:
        """`requested` are the names given to `--instantiate`."""
        for each in self.all:
            try:
                if "instantiation" in each.declaration.specifiers:
                    if each.declaration.name in {
                        *(t.mentioned_as for t in self._templates),
                        *(c.name for t in self._templates for c in t.classes),
                    }:
                        self._search_instances(definitions.explicit_instances(each), 0)
                elif each.body and not each.is_templated and self._matters(each):
                    self._search(definitions.function_of(each), each.body, 0)
                elif isinstance(each.declaration, Unreadable) and self._launches & {
                    t.order for t in each.declaration.tokens
                }:
                    raise each.declaration.error
            except SourceError as error:
                self.unit.report(error)
        for name in requested:
            try:
                if not self._search_instances(
                    definitions.named_instances(
                        reader.read_name(name, 0, self.unit.root.members)[0]
                    ),
                    0,
                ):
                    raise SourceError(name[0], "this names no template that launches a kernel")
            except SourceError as error:
                self.unit.report(error)
        self.sites.sort(key=lambda site: site.order)

    def knows(self, name: Tokens) -> bool:
        return any(token.text in self._own_names for token in name[: find(name, ("<",))][-1:])

    def uninstantiated(self) -> list[Declaration]:
        return [
            each.declaration
            for each in self._templates
            if each.declaration.token not in self._searched
            and (
                self._launches.intersection(self._places_in(each.body))
                or each.declaration.name in self._free_kernels
            )
        ]

    def _search_instances(self, instances: list[Function], depth: int) -> bool:
        templates = {each.declaration.token for each in self._templates}
        instances = [each for each in instances if each.declaration.token in templates]
        for function in instances:
            key = function.owner, function.arguments
            if key not in self._searched.setdefault(function.declaration.token, set()):
                self._searched[function.declaration.token].add(key)
                self._search(function, function.declaration.body or [], depth + 1)
        return bool(instances)

    def _search(self, function: Function, body: Tokens, depth: int) -> None:
        if depth > limits.INSTANTIATION_DEPTH:
            raise LimitError(
                function.token, f"templates nest deeper than {limits.INSTANTIATION_DEPTH}"
            )
        if function.name in self._free_kernels and self._is_free_kernel(function):
            self.sites.append(Site(function.token.order, function, None))
            return
        walk, outer = (
            HostWalk(self._places, self._lambdas),
            functions.enter(function, is_host=True)[0],
        )
        for order, scope in (
            walk.block(body, outer) if function.declaration.body else walk.expression(body, outer)
        ):
            if order in self._launches and self._is_launch(order, scope):
                self.sites.append(Site(order, function, scope))
                continue
            try:
                self._search_instances(self._mentioned_at(order, scope), depth)
            except LimitError:
                raise
            except SourceError as error:
                use = self.tokens[order]
                message = (
                    f"cannot tell which instance of '{use.text}', which launches a kernel, this is"
                )
                notes = [
                    (error.token, error.message),
                    *error.notes,
                    (use, "write its template arguments out"),
                ]
                self.unit.report(UndecidedError(use, message, notes))

    def declarations_of(self, function: Function) -> list[FunctionDeclaration]:
        """A free function's definition and its prototypes, which may hold its attributes."""
        return [function.declaration] + [
            each.declaration
            for each in self.all
            if isinstance(each.declaration, FunctionDeclaration)
            and (each.declaration.name, each.declaration.body) == (function.name, None)
            and each.scope.owner is function.scope.enclosing
            and len(each.declaration.parameters) == len(function.declaration.parameters)
            and (
                each.is_templated
                or functions.same_parameters(definitions.function_of(each), function)
            )
        ]

    def _is_free_kernel(self, function: Function) -> bool:
        return any(map(is_free_kernel, self.declarations_of(function)))

    def _is_launch(self, order: int, scope: Scope) -> bool:
        """Other libraries, and the user, may have a `parallel_for` of their own."""
        tokens = self.tokens
        start = start_of_postfix(tokens, order)
        access = order - 1 - (kind_at(tokens, order - 1) == "template")
        if tokens[access].kind == "::":
            outer = reader.read_name(tokens[start:access], 0, scope)[0].entities
            return bool(outer) and outer[0].qualified_name.startswith("sycl")
        if tokens[order].text not in self._own_names:
            return True
        if start == order:
            return not lookup.unqualified(scope, tokens[order].text, tokens[order])
        try:
            type_ = expressions.check_tokens(tokens[start:access], scope, tokens[order]).type
        except SourceError:
            return True
        type_ = getattr(type_, "pointee", type_)
        return not isinstance(type_, Class) or not lookup.member(
            type_.record, tokens[order].text, tokens[order]
        )

    def _mentioned_at(self, order: int, scope: Scope) -> list[Function]:
        tokens, use = self.tokens, self.tokens[order]
        if not any(each.mentioned_as == use.text for each in self._templates):
            return []
        start = start_of_postfix(tokens, order)
        end = skip_name(tokens, order, lookup.value_test(scope))
        if start == order and lookup.value_test(scope)(use):
            if use.text not in self._lambdas.values():
                return []
            if kind_at(tokens, end) == ".":  # `.template operator()<...>(...)`
                end = find(tokens, ("(",), end) + 2
                end = (
                    (closing_angle(tokens, end) or end) + 1 if kind_at(tokens, end) == "<" else end
                )
        if (
            tokens[start].kind == "NAME"
            and start < order
            and kind_at(tokens, start + 1) == "::"
            and not lookup.unqualified(scope, tokens[start].text, use, lookup.SCOPES)
        ):
            return []  # a namesake in a library that we do not have
        is_member = any(token.kind in (".", "->") for token in tokens[start:order])
        name = None if is_member else reader.read_name(tokens[start:end], 0, scope)[0]
        if name and name.type:
            return [
                each for each in definitions.named_instances(name) if not each.name.isidentifier()
            ]
        if kind_at(tokens, end) == "(":
            return definitions.callee_of(tokens[start : end + tokens[end].width], scope)
        return definitions.named_instances(name) if name and name.arguments is not None else []
