"""Finds the carriers in host code that we cannot parse, or that goes into a name that we lack."""

from __future__ import annotations

from contextlib import suppress

from ....check.expression import lambdas
from ....check.objects import variables
from ....errors import SourceError
from ....model.entities import Alias, Entity, Field, Name, Pack, Scope, Variable
from ....model.tree import Expression
from ....model.types import Deduced, Type
from ....names import lookup, reader
from ....source import Token, Tokens
from ....syntax.blocks import is_block
from ....syntax.brackets import group_at, inside, kind_at
from ....syntax.lambdas import read_lambda
from ....syntax.parser import Syntax
from ....templates import packs
from .carriers import Carriers, holds_unknown, type_of_part


class UnreadCode:
    def __init__(self, carriers: Carriers) -> None:
        self._carriers = carriers
        self._lost_aliases: set[Alias] = set()

    def scan(self, tokens: Tokens, scope: Scope) -> None:
        """For names that we lack, as in `std::list<Job>` or `std::thread{job}`."""
        index = 0
        while index < len(tokens):
            token, end = tokens[index], index + 1
            if token.kind == "[" and (found := read_lambda(tokens, index)):
                end = found[1]
            elif token.kind == "(" and is_block(inside(tokens, index)):
                end = index + token.width
            elif _starts_name(tokens, index) and not packs.are_in([token], scope):
                name, end = reader.read_name(tokens, index, scope)
                if name.error and packs.are_in(tokens[index:end], scope):
                    self._scan_elements(tokens[index:end], scope)
                elif name.error or holds_unknown(name.type, *(name.arguments or ())):
                    self.lose_all(tokens[index:end], scope)
                    if name.error and kind_at(tokens, end) == "{":
                        self.lose_all(group_at(tokens, end), scope)
            index = end

    def _scan_elements(self, name: Tokens, scope: Scope) -> None:
        for element, _ in packs.element_scopes(name, scope):
            named = reader.read_name(name, 0, element)[0]
            if named.error or holds_unknown(named.type):
                self.lose_all(name, element)

    def lose_all(self, tokens: Tokens, scope: Scope) -> None:
        """For tokens that we cannot parse."""
        index = 0
        while index < len(tokens):
            token, end = tokens[index], index + 1
            if token.kind == "[" and (found := read_lambda(tokens, index)):
                end = found[1]
                if scope.frame and token not in scope.frame.kernels:
                    written = Syntax("lambda", token, [(found[0], scope)])
                    self._carriers.lose(lambdas.check_lambda(written, scope))
            elif token.kind == "this" and scope.frame and scope.frame.function.owner:
                self._carriers.lose(Expression(scope.frame.function.owner.type, token))
            elif _starts_name(tokens, index):
                name, after = reader.read_name(tokens, index, scope)
                self._lose_named(name, token, scope)
                end = end if name.error or holds_unknown(name.type) else after
            elif token.kind == "NAME" and kind_at(tokens, index - 1) == "::":
                self._carriers.doubt_name(token.text, token)
            index = end

    def _lose_named(self, name: Name, first: Token, scope: Scope) -> None:
        if isinstance(name.type, Deduced) and name.type.template:
            self._carriers.lose_argument(name.type.template, first)
        elif name.type:
            self._carriers.lose_argument(name.type, first)
        for argument in name.arguments or ():
            self._carriers.lose_argument(argument, first)
        found = name.entities
        if name.error or holds_unknown(name.type):
            with suppress(SourceError):
                found = lookup.unqualified(scope, first.text, first)
        for entity in found[0].elements if found and isinstance(found[0], Pack) else found:
            self._lose_entity(entity, first, is_resolved=name.type is not None)

    def _lose_entity(self, entity: Entity, use: Token, is_resolved: bool) -> None:
        if isinstance(entity, (Variable, Field)):
            with suppress(SourceError):
                self._carriers.lose(Expression(_type_of(entity), use))
        elif isinstance(entity, Alias) and entity.type and not holds_unknown(entity.type):
            self._carriers.lose_argument(entity.type, use)
        elif isinstance(entity, Alias) and entity.declaration:
            if entity not in self._lost_aliases:
                self._lost_aliases.add(entity)
                self.lose_all(entity.declaration.type, entity.scope)
        elif not is_resolved:
            self._carriers.doubt_name(entity.name, use)


def _starts_name(tokens: Tokens, index: int) -> bool:
    follows_object = kind_at(tokens, index - 1) in (".", "->", "::", "template")
    return tokens[index].kind == "NAME" and not follows_object


def _type_of(entity: Field | Variable) -> Type:
    return type_of_part(entity) if isinstance(entity, Field) else variables.type_of(entity)
