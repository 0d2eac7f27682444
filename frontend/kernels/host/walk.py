"""Walks a host function and rebuilds its scopes on the way, without checking its code.

The walk goes only where a place of interest is: a launch, or a name that may lead to one. A
function that may launch without naming anything (see relevance.py) is walked thoroughly, and then
each of its expressions is handed out too.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Literal

from ....core.tuples import NamedTuple
from ...check.function import functions
from ...constants import evaluator
from ...model.entities import Entity, Frame, Function, Record, Scope
from ...names import classes, lookup
from ...source import Token, Tokens
from ...syntax.blocks import clauses, find_colon, is_block, parse_block
from ...syntax.brackets import find, group_at, inside, kind_at, split
from ...syntax.declarations import (
    AliasDeclaration,
    Declaration,
    StaticAssertion,
    Unreadable,
    VariableDeclaration,
)
from ...syntax.declarators import read_parameter
from ...syntax.lambdas import LambdaSyntax, read_lambda
from ...syntax.parser import Syntax
from ...templates import packs
from . import local_names

UNEVALUATED = ("decltype", "sizeof", "noexcept")
_HEADED = ("if", "if_constexpr", "for", "while", "switch")
_LABELLED = ("case", "label", "attributed")

Fate = Literal["dropped", "tested", "returned", "out of sight", "looped over"]


class Place(NamedTuple):
    order: int
    scope: Scope


class Code(NamedTuple):
    """A whole expression, and what becomes of its value. A lambda's result goes out of sight."""

    tokens: Tokens
    scope: Scope
    fate: Fate


class Declared(NamedTuple):
    declaration: Declaration
    scope: Scope


Steps = Iterator[Place | Code | Declared]


class Places:
    """Positions in the file, as the orders of tokens."""

    def __init__(self, orders: Iterable[int] = ()) -> None:
        self._orders = sorted(orders)

    def among(self, tokens: Tokens) -> list[int]:
        """Those from the first of these tokens to the last."""
        orders = self._orders
        first, last = (tokens[0].order, tokens[-1].order) if tokens else (0, -1)
        return orders[bisect_left(orders, first) : bisect_left(orders, last + 1)]

    def is_any_among(self, tokens: Tokens) -> bool:
        index = bisect_left(self._orders, tokens[0].order)
        return index < len(self._orders) and self._orders[index] <= tokens[-1].order


def is_command_group(tokens: Tokens, index: int) -> bool:
    """Whether the lambda at `index` is what `submit` gets, so that it takes a handler."""
    return index > 1 and tokens[index - 2].text == "submit"


class HostWalk:
    """One walk over one function. Its reader may add to `frame.kernels`, which are not entered."""

    def __init__(self, places: Places, frame: Frame, trusts_submit: bool = False) -> None:
        self._trusts_submit = trusts_submit  # the file has no other function of that name
        self._places = places
        self._frame = frame
        self._lambda_depth = 0

    def function(self, function: Function, scope: Scope) -> Steps:
        declaration = function.declaration
        for parameter in declaration.parameters:
            yield from self.expression(parameter.initializer, scope)
        yield from self.expression(declaration.member_initializers, scope)
        yield from self.block(declaration.body or [], scope)

    def _is_wanted(self, tokens: Tokens) -> bool:
        return bool(tokens) and (self._frame.is_thorough or self._places.is_any_among(tokens))

    def block(self, braces: Tokens, scope: Scope) -> Steps:
        if not self._is_wanted(braces):
            return
        for statement in scope.unit.parse_once(parse_block, braces):
            if not self._is_wanted([statement.token, braces[-1]]):
                break
            yield from self._statement(statement, scope)

    def _statement(self, syntax: Syntax, scope: Scope) -> Steps:
        """Its last part is taken in a loop, since a chain of `else if` may be long."""
        end = _last_token(syntax)
        while True:
            while syntax.kind in _LABELLED:
                syntax = syntax.children[1]
            if syntax.kind == "simple":
                yield from self._simple(syntax.children[0], scope, "dropped")
                return
            if not self._is_wanted([syntax.token, end]):
                return
            outer, scope = scope, scope.child()
            for part in self._live_parts(syntax, scope):
                if not isinstance(part, Syntax):
                    yield from self._part(syntax.kind, part, scope)
                elif part is syntax.children[-1]:
                    break
                else:
                    yield from self._statement(part, scope.child())
            else:
                return
            syntax, is_simple = part, part.kind in ("simple", *_LABELLED)
            scope = scope if is_simple or scope.names or scope.directives else outer

    def _live_parts(self, syntax: Syntax, scope: Scope) -> Iterator[Syntax | Tokens]:
        """A statement's parts, without the branch that `if constexpr` discards."""
        yield syntax.children[0]
        rest = syntax.children[1:]
        if syntax.kind == "if_constexpr":
            is_taken = evaluator.condition(clauses(syntax.children[0])[-1], scope, syntax.token)
            rest = rest[:1] if is_taken else rest[1:]
        yield from rest

    def _part(self, kind: str, part: Tokens, scope: Scope) -> Steps:
        if kind == "return":
            yield from self.expression(part, scope)
            yield from self._code(part, scope, "out of sight" if self._lambda_depth else "returned")
        elif part[0].kind == "{":
            yield from self.block(part, scope.child())
        elif kind in _HEADED:
            yield from self._header(kind, clauses(part), scope)
        elif kind == "try":
            scope.names.clear()  # each handler has a parameter of its own
            if part[1].kind != "...":
                local_names.declare_parameter(read_parameter(inside(part)), scope)
        elif kind == "do" and part[0].kind == "(":
            yield from self._simple(inside(part), scope, "tested", may_declare=False)
        elif kind == "asm":
            yield from self.expression(part, scope)

    def _header(self, kind: str, parts: list[Tokens], scope: Scope) -> Steps:
        colon = find_colon(parts[-1])
        is_range_for = kind == "for" and len(parts) < 3 and colon < len(parts[-1])
        loop = parts.pop() if is_range_for else []
        condition = -1 if loop else 1 if kind == "for" else len(parts) - 1
        for index, part in enumerate(parts):
            if index == condition:
                may_declare = find(part, ("=", "{")) < len(part)
                yield from self._simple(part, scope, "tested", may_declare)
            else:
                yield from self._simple(part, scope, "dropped", may_declare=index == 0)
        if loop:
            yield from self.expression(loop[colon + 1 :], scope)
            yield from self._code(loop[colon + 1 :], scope, "looped over")
            for declaration in local_names.loop_variable(loop, colon, scope):
                local_names.declare_local(declaration, scope)
                if self._frame.is_thorough:
                    yield Declared(declaration, scope)

    def _simple(self, tokens: Tokens, scope: Scope, fate: Fate, may_declare: bool = True) -> Steps:
        if may_declare and (after := local_names.end_of_lacking_macro(tokens, scope)):
            yield from self._simple(tokens[:after], scope, fate, may_declare=False)
            for statement in parse_block([tokens[0], *tokens[after:], tokens[-1]]):
                yield from self._statement(statement, scope)
            return
        declarations = local_names.declarations_in(tokens, scope) if may_declare else []
        if not declarations:
            yield from self.expression(tokens, scope)
            yield from self._code(tokens, scope, fate)
        for declaration in declarations:
            yield from self._declaration(declaration, scope)

    def _declare(self, declaration: Declaration, scope: Scope) -> Entity | None:
        return local_names.declare_local(declaration, scope)

    def _declaration(self, declaration: Declaration, scope: Scope) -> Steps:
        entity = self._declare(declaration, scope)
        if isinstance(declaration, Unreadable):
            yield from self._simple(declaration.tokens, scope, "dropped", may_declare=False)
        elif isinstance(declaration, StaticAssertion):
            yield Declared(declaration, scope)
        elif isinstance(declaration, (VariableDeclaration, AliasDeclaration)):
            yield from self.expression(declaration.type, scope)
            if isinstance(declaration, VariableDeclaration):
                yield from self.expression([declaration.token], scope)
                yield from self.expression(declaration.initializer, scope)
            if self._frame.is_thorough:
                yield Declared(declaration, scope)
        elif isinstance(entity, Record) and self._is_wanted(entity.declaration.body or []):
            yield from self._local_class(entity)

    def _local_class(self, record: Record) -> Steps:
        members = classes.members(record, record.token)
        for field in record.fields:
            if field.declaration:
                yield from self.expression(field.declaration.initializer, members)
        for member in [each for named in members.names.values() for each in named]:
            if isinstance(member, Function) and member.declaration.body:
                scope = functions.enter(member, is_host=True)[0]
                assert scope.frame is not None
                scope.frame.is_thorough = self._frame.is_thorough
                walk = HostWalk(self._places, scope.frame, self._trusts_submit)
                yield from walk.function(member, scope)
                if scope.frame.is_thorough:
                    yield Declared(member.declaration, scope)
            elif isinstance(member, Record) and member is not record and member.declaration.body:
                yield from self._local_class(member)

    def _code(self, tokens: Tokens, scope: Scope, fate: Fate) -> Steps:
        tokens = tokens[:-1] if kind_at(tokens, len(tokens) - 1) == ";" else tokens
        if tokens and self._frame.is_thorough:
            yield Code(tokens, scope, fate)

    def expression(self, tokens: Tokens, scope: Scope) -> Steps:
        """Goes into lambdas, statement expressions, and each element of a pack's expansion."""
        if not self._is_wanted(tokens):
            return
        places, index = set(self._places.among(tokens)), 0
        while index < len(tokens):
            token, end = tokens[index], index + 1
            if token.order in places:
                yield Place(token.order, scope)
            elif token.kind == "[" and (found := read_lambda(tokens, index)):
                end = found[1]
                if token not in self._frame.kernels:
                    takes_handler = self._trusts_submit and is_command_group(tokens, index)
                    yield from self._lambda(found[0], takes_handler, scope)
            elif token.kind == "(" and is_block(inside(tokens, index)):
                end = index + token.width
                yield from self.block(group_at(tokens, index + 1), scope.child())
            elif token.kind in UNEVALUATED and kind_at(tokens, end) == "(":
                end += tokens[end].width
            elif token.width > 2 and scope.has_packs and _expands(inside(tokens, index)):
                end = index + token.width
                yield from self._expansions(inside(tokens, index), scope)
            index = end

    def _expansions(self, tokens: Tokens, scope: Scope) -> Steps:
        """The contents of brackets that hold a fold, or a list with expansions in it."""
        at = packs.deciding_dots(tokens)
        if packs.is_fold(tokens, at):
            patterns = [
                (side, packs.are_in(side, scope)) for side in (tokens[:at], tokens[at + 1 :])
            ]
        else:
            items = filter(None, split(tokens, lookup.value_test(scope)))
            patterns = [(i[:-1], True) if i[-1].kind == "..." else (i, False) for i in items]
        for pattern, is_expanded in patterns:
            if is_expanded and self._is_wanted(pattern):
                for element, _ in packs.element_scopes(pattern, scope):
                    yield from self.expression(pattern, element)
            else:
                yield from self.expression(pattern, scope)

    def _lambda(self, written: LambdaSyntax, takes_handler: bool, outer: Scope) -> Steps:
        for capture in written.captures:
            yield from self.expression(capture, outer)
        function = written.function
        if takes_handler:
            self._frame.read_in_place.add(function.token)
        # A generic one is searched for each call of it, as any template is.
        waits_for_calls = function.template_headers and self._frame.is_thorough
        if (takes_handler or not waits_for_calls) and self._is_wanted(function.body or []):
            scope = local_names.scope_of_lambda(written, takes_handler, outer)
            self._lambda_depth += 1
            yield from self.block(function.body or [], scope)
            self._lambda_depth -= 1


def _expands(tokens: Tokens) -> bool:
    at = find(tokens, ("...",))
    return at < len(tokens) and any(
        token.kind == "..." and kind_at(tokens, index - 1) != "sizeof"
        for index, token in enumerate(tokens[at:], at)
    )


def _last_token(syntax: Syntax) -> Token:
    last: Syntax | Tokens = syntax
    while isinstance(last, Syntax):
        last = last.children[-1]
    return last[-1]
