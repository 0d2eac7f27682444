"""Finds every launch in the file, once for each instance of the templates around it.

It starts from the ordinary functions. Each use of a relevant template (relevance.py) is resolved to
an instance, which is searched in turn. A use that cannot be resolved is an error: no kernel is ever
left out in silence.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from ....core import progress
from ....core.lazy import cached_property
from ....core.tuples import NamedTuple
from ... import limits
from ...check.function import functions
from ...errors import LimitError, SourceError, UndecidedError
from ...model.entities import Function, Scope, Variable
from ...names import lookup, reader
from ...source import Token, Tokens
from ...syntax.brackets import find, kind_at
from ...syntax.declarations import (
    Declaration,
    FunctionDeclaration,
    StaticAssertion,
    Unreadable,
    VariableDeclaration,
)
from ...templates import deduction
from ...unit import Unit, nested_too_deeply
from . import assertions, definitions, launchers
from .definitions import Placed
from .instances import mentions
from .instances.relevance import LAUNCHERS, Relevance
from .walk import Declared, HostWalk, Place, Places, Steps

if TYPE_CHECKING:
    from .instances.carriers import Carriers, Reached
    from .instances.unnamed_calls import UnnamedCalls


class Site(NamedTuple):
    """A launch, or without a scope a free function kernel."""

    order: int
    function: Function
    scope: Scope | None


def _has_properties(declaration: Declaration) -> bool:
    return any(each.spelling == "sycl2ptx::property" for each in declaration.attributes)


def _identity(entity: Reached) -> object:
    """Tells apart the instances of one declaration."""
    if not isinstance(entity, Function):
        return entity
    return entity.owner or entity.scope.enclosing, entity.arguments  # a friend has no owner


class Search:
    def __init__(self, unit: Unit, tokens: Tokens, declarations: list[Declaration]) -> None:
        self.sites: list[Site] = []
        self.unit = unit
        self.tokens = tokens
        self.placed = list(definitions.placed(declarations, unit.root.members))
        self._placed_at = {each.declaration.token: each for each in self.placed}
        self._own_names = {each.name for each in self.placed}
        self._free_kernels = {e.name for e in self.placed if _has_properties(e.declaration)}
        self._launches = {
            token.order
            for token in tokens
            if token.text in LAUNCHERS and token not in self._placed_at
            if kind_at(tokens, token.order + 1) in ("(", "<")
        }
        self._relevance = Relevance(self.placed, self._launches, self._free_kernels)
        names = self._relevance.names
        leads = self._launches | {t.order for t in (tokens if names else ()) if t.text in names}
        self._leads = Places(leads)
        self._places = Places(leads | {t.order for t in tokens if t.kind == "static_assert"})
        self._doubts: dict[Token, SourceError] = {}  # by the template that each is about
        self._generic_lambdas: dict[Token, FunctionDeclaration] = {}
        self._searched: dict[Token, dict[object, Reached]] = {}
        self._compiled_elsewhere: set[tuple[Token, object]] = set()
        self._asked_for: set[Token] = set()  # templates with explicit instances
        self._depth = 0

    @cached_property
    def _carriers(self) -> Carriers:
        from .instances.carriers import Carriers  # most files have none

        return Carriers(self._relevance, self._reach, self._doubts)

    @cached_property
    def _unnamed(self) -> UnnamedCalls:
        from .instances.unnamed_calls import UnnamedCalls

        return UnnamedCalls(self._carriers, self._relevance.names, self._generic_lambdas)

    def knows(self, name: Tokens) -> bool:
        return any(token.text in self._own_names for token in name[: find(name, ("<",))][-1:])

    def run(self, requested: Iterable[Tokens]) -> None:
        """`requested` are the names given to `--instantiate`."""
        self._note_extern_templates()
        own = self.placed
        if self.unit.wants_only_requested:
            own = [each for each in own if isinstance(each.declaration, StaticAssertion)]
        tasks: list[Placed | Tokens] = [*own, *requested]
        for each in progress.through(tasks, "finding kernels"):
            try:
                if isinstance(each, Placed):
                    self._search_declaration(each)
                else:
                    self._search_request(each)
            except SourceError as error:
                self.unit.report(error)
        self.sites.sort(key=lambda site: site.order)
        for doubt in (*self._doubts.values(), *self._launches_out_of_reach()):
            self.unit.report(doubt)
        self.compare_sides()
        for found in self._searched.values():
            mentions.simplify_name_of_lambda([*found.values()], self.tokens)

    def compare_sides(self) -> None:
        self.unit.differs_on_host = self._comparison_of_sides()

    def _comparison_of_sides(self) -> Callable[[Tokens, Scope], bool]:
        text = self.unit.one_sided
        if not (text.runs or text.macros or text.lacks_text):
            return lambda tokens, scope: text.is_anywhere
        from .values.one_sided import Differences

        frames = {site.scope.frame for site in self.sites if site.scope and site.scope.frame}
        kernels = {token for frame in frames for token in frame.kernels}
        return Differences(text, self.tokens, self.placed, kernels).affect

    def _launches_out_of_reach(self) -> list[SourceError]:
        stray, places = set(self._launches), Places(self._launches)
        for each in self.placed:
            stray.difference_update(places.among(each.code))
        return [
            UndecidedError(self.tokens[order], "a launch outside a function is not supported")
            for order in sorted(stray)
            if kind_at(self.tokens, order - 1) in (".", "->", "template")
        ] + launchers.foreign_launches(self.tokens, self._own_names)

    @property
    def launching_templates(self) -> list[Placed]:
        return list(self._relevance.templates.values())

    def uninstantiated(self) -> list[Declaration]:
        """The templates, and generic lambdas, whose launches nothing asks for."""
        launches = Places(self._launches)
        templates = [
            each.declaration
            for token, each in self._relevance.templates.items()
            if token not in self._searched
            if each.name in self._free_kernels or launches.among(each.code)
        ]
        lambdas = [
            each
            for each in self._generic_lambdas.values()
            if each.token not in self._searched and launches.among(each.body or [])
        ]
        return sorted([*templates, *lambdas], key=lambda each: each.token.order)

    def _may_instantiate(self, placed: Placed) -> bool:
        relevance = self._relevance
        named = (name for each in relevance.templates.values() for name in each.class_names)
        is_relevant = placed.name in relevance.names or placed.name in named
        return is_relevant or relevance.is_thorough(placed)

    def _note_extern_templates(self) -> None:
        for placed in self.placed:
            is_extern = placed.declaration.specifiers >= {"extern", "template"}
            if is_extern and self._may_instantiate(placed):
                with suppress(SourceError):  # then it is compiled here as well
                    self._compiled_elsewhere.update(
                        (each.declaration.token, _identity(each))
                        for each in mentions.explicit_instances(placed, self._relevance)
                        if not deduction.deduced_part(functions.declared_result(each))
                    )

    def _search_declaration(self, placed: Placed) -> None:
        declaration = placed.declaration
        if self._relevance.names:
            self._search_head(placed)
        if placed.name.startswith('operator""') and declaration.token in self._relevance.templates:
            raise UndecidedError(declaration.token, "a literal's template cannot launch")
        if "instantiation" in declaration.specifiers:
            if self._may_instantiate(placed):
                self._search_asked_for(mentions.explicit_instances(placed, self._relevance))
        elif isinstance(declaration, Unreadable):
            leads = [self.tokens[order] for order in self._leads.among(declaration.tokens)]
            if any(t.order in self._launches or mentions.is_used(self.tokens, t) for t in leads):
                raise declaration.error
        elif placed.is_templated or "template" in declaration.specifiers:
            pass
        elif isinstance(declaration, StaticAssertion):
            assertions.check(declaration, definitions.scope_of(placed))
        elif self._is_relevant(placed):
            function = definitions.function_of(placed)
            self._search(function, declaration, self._relevance.is_thorough(placed))
        elif isinstance(declaration, FunctionDeclaration) and self._places.among(placed.code):
            assertions.check_those_that_surely_fail(placed, self._places)

    def _search_head(self, placed: Placed) -> None:
        """A function may be a template's argument, as in `using Step = Run<scale<float>>;`."""
        scope = placed.scope
        for use in (t for part in placed.head for t in mentions.evaluated(part, self._leads)):
            found = lookup.unqualified(scope, use.text, use) if use.kind == "NAME" else []
            is_qualified = kind_at(self.tokens, use.order - 1) == "::"
            is_function = (found and lookup.is_function(found[0])) or is_qualified
            if is_function and use.text in self._relevance.names:
                self._follow(use, scope if placed.is_templated else definitions.scope_of(placed))

    def _is_relevant(self, placed: Placed) -> bool:
        if placed.code and (placed.name in self._free_kernels or self._leads.among(placed.code)):
            return True
        return self._relevance.is_thorough(placed)

    def _search_request(self, tokens: Tokens) -> None:
        name = reader.read_name(tokens, 0, self.unit.root.members)[0]
        instances = mentions.named_instances(name, self._relevance)
        if not self._search_asked_for(instances):
            raise SourceError(tokens[0], "this names no template that launches a kernel")
        for each in instances:  # the user has said which instances there are
            self._doubts.pop(each.declaration.token, None)

    def _search_asked_for(self, instances: list[Function]) -> bool:
        for each in instances:
            self._asked_for.add(each.declaration.token)
            self._compiled_elsewhere.discard((each.declaration.token, _identity(each)))
            self._reach(each)
        return any(each.declaration.token in self._searched for each in instances)

    def _reach(self, entity: Reached) -> None:
        """Searches an instance of a template, once. All else is searched where it stands."""
        function, declaration = definitions.as_function(entity)
        token, identity = declaration.token, _identity(entity)
        placed = self._placed_at.get(token)
        if identity in self._searched.get(token, ()) or (placed and not placed.is_templated):
            return
        is_thorough = self._carriers.gets_carrier(entity)
        is_thorough |= placed is not None and self._relevance.is_thorough(placed)
        if not (is_thorough or token in self._relevance.templates):
            return
        if (token, identity) in self._compiled_elsewhere:
            return
        self._searched.setdefault(token, {})[identity] = entity
        self._depth += 1
        try:
            if self._depth > limits.INSTANTIATION_DEPTH:
                raise nested_too_deeply(token)
            self._search(function, declaration, is_thorough)
        finally:
            self._depth -= 1

    def _search(self, function: Function, declaration: Declaration, is_thorough: bool) -> None:
        is_named_so = function.name in self._free_kernels
        if is_named_so and any(map(_has_properties, self.declarations_of(function))):
            if function.declaration.body:
                self.sites.append(Site(function.token.order, function, None))
            return
        scope = functions.enter(function, is_host=True)[0]
        assert scope.frame is not None
        scope.frame.is_thorough = is_thorough
        places = Places() if function.is_library else self._places
        walk = HostWalk(places, scope.frame, self._relevance.trusts_submit)
        if isinstance(declaration, FunctionDeclaration):
            self._take(walk.function(function, scope))
        elif isinstance(declaration, VariableDeclaration):
            self._take(walk.expression(declaration.initializer, scope))
        if is_thorough:
            is_member = function.owner is not None and not declaration.qualifier
            self._unnamed.follow_declaration(declaration, scope, is_member)

    def _take(self, steps: Steps) -> None:
        for step in steps:
            if isinstance(step, Place):
                self._visit(self.tokens[step.order], step.scope)
            elif not isinstance(step, Declared):
                self._unnamed.follow_code(step)
            elif isinstance(step.declaration, StaticAssertion):
                assertions.check(step.declaration, step.scope)
            else:
                self._unnamed.follow_declaration(step.declaration, step.scope, is_member=False)

    def _visit(self, use: Token, scope: Scope) -> None:
        is_spelled_so = use.order in self._launches
        if is_spelled_so and launchers.is_launch(self.tokens, use, scope, self._own_names):
            if scope.frame is None:
                raise UndecidedError(use, "a launch in a member's initializer is not supported")
            scope.frame.kernels.update(launchers.tokens_of_kernel(self.tokens, use))
            self.sites.append(Site(use.order, scope.frame.function, scope))
        elif use.text in self._relevance.names:
            self._follow(use, scope)

    def _follow(self, use: Token, scope: Scope) -> None:
        try:
            for each in self.instances_at(use, scope):
                self._reach(each)
        except LimitError:
            raise
        except SourceError as error:
            message = (
                f"cannot tell which instance of '{use.text}', which launches a kernel, this is"
            )
            reason = [(error.token, error.message), *error.notes]
            remedy = use, "write its template arguments out, and give its arguments written types"
            self.unit.report(UndecidedError(use, message, [*reason, remedy]))

    def is_asked_for(self, function: Function) -> bool:
        return function.declaration.token in self._asked_for

    def functions_of(self, placed: Placed) -> list[Function] | None:
        """It, or all of its instances. None for a template whose instances were not looked for."""
        token = placed.declaration.token
        if not placed.is_templated:
            return [definitions.function_of(placed)]
        if token not in self._relevance.templates:
            return None
        instances = self._searched.get(token, {}).values()
        return [definitions.as_function(each)[0] for each in instances]

    def instances_at(self, use: Token, scope: Scope) -> list[Function] | list[Variable]:
        return mentions.instances_at(self.tokens, use, scope, self._relevance)

    def is_other_instance(self, function: Function, use: Token, scope: Scope) -> bool:
        """Whether this use of the name of an instance's template is surely not of that instance."""
        if function.declaration.token not in self._relevance.templates:
            return False
        found = self.instances_at(use, scope)
        own = function.declaration.token, _identity(function)
        return bool(found) and all((e.declaration.token, _identity(e)) != own for e in found)

    def declarations_of(self, function: Function) -> list[FunctionDeclaration]:
        """A free function's definition and its prototypes, which may hold its attributes."""
        found = [function.declaration]
        for each in self.placed:
            other = each.declaration
            if (
                isinstance(other, FunctionDeclaration)
                and (other.name, other.body) == (function.name, None)
                and each.scope.owner is function.scope.enclosing
                and len(other.parameters) == len(function.declaration.parameters)
                and (
                    each.is_templated
                    or functions.same_parameters(definitions.function_of(each), function)
                )
            ):
                found.append(other)
        return found
