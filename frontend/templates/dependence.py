"""Whether a piece of a template depends on the template's parameters.

An instance is read with its parameters bound, so nothing in it looks dependent. C++ still cares in
two places: a dependent base is not searched for plain names, and only a call with a dependent
argument finds functions that are declared after the template.
"""

from __future__ import annotations

from contextlib import suppress

from ..errors import SourceError
from ..model.entities import (
    Alias,
    Entity,
    Field,
    Function,
    Imported,
    Name,
    NamedValue,
    Record,
    Scope,
    Variable,
)
from ..names import lookup, terminals
from ..source import Token, Tokens
from ..syntax.brackets import find, inside, kind_at
from ..syntax.parser import Syntax
from . import packs

_OF_FIXED_TYPE = ("sizeof", "alignof", "noexcept", "delete", "throw")
_OF_WRITTEN_TYPE = ("construct", "compound_literal", "c_cast")


def mentions_parameter(tokens: Tokens, scope: Scope) -> bool:
    """For a type or a constant: directly, or by way of aliases, constants and nested classes."""
    return scope.is_templated and _Question().of_tokens(tokens, scope)


def has_dependent_type(expression: Syntax, scope: Scope) -> bool:
    """`expression` may also be a list of arguments."""
    return scope.is_templated and _Question().of_expression(expression, scope)


class _Question:
    def __init__(self) -> None:
        self._asked: set[tuple[Entity, bool]] = set()  # what is met again has nothing new to tell

    def of_tokens(self, tokens: Tokens, scope: Scope) -> bool:
        index = 0
        while index < len(tokens):
            token, index = tokens[index], index + 1
            if token.kind == "decltype" and kind_at(tokens, index) == "(":
                if self._of_written_expression(inside(tokens, index), scope):
                    return True
                index += tokens[index].width
            elif kind_at(tokens, index - 2) not in (".", "->", "::") and self._of_word(
                token, scope
            ):
                return True
        return False

    def _of_word(self, token: Token, scope: Scope) -> bool:
        if token.kind != "NAME":
            return token.kind == "this" and _is_in_templated_class(scope)
        return any(self._of_entity(each, True) for each in _entities_named(token, scope))

    def _of_written_expression(self, tokens: Tokens, scope: Scope) -> bool:
        with suppress(SourceError):
            syntax = terminals.parse_tokens("expression", tokens, scope, scope.unit.root.token)
            return self.of_expression(syntax, scope)
        return self.of_tokens(tokens, scope)

    def of_expression(self, syntax: Syntax, scope: Scope) -> bool:
        kind, parts = syntax.kind, syntax.children
        if kind in _OF_FIXED_TYPE:
            return False
        if kind in ("lambda", "statement_expression", "new"):
            return True
        if kind == "this":
            return _is_in_templated_class(scope)
        if kind == "named_cast":
            return self.of_tokens(parts[0][2], scope)
        if kind in ("member", "arrow") and parts[0].kind == "this":
            return self._of_own_member(parts[1], scope)
        if kind in _OF_WRITTEN_TYPE:
            parts = parts[:1]
        return any(
            self._of_name(each, scope)
            if isinstance(each, Name)
            else self.of_expression(each, scope)
            for each in parts
            if isinstance(each, (Name, Syntax))
        )

    def _of_own_member(self, name: Name, scope: Scope) -> bool:
        found = [each for each in _entities_named(name.token, scope) if _is_member(each)]
        if not found:  # it is in a dependent base
            return True
        return any(self._of_entity(each, False) for each in found)

    def _of_name(self, name: Name, scope: Scope) -> bool:
        if len(name.written) != 1 or not name.entities:  # with qualifiers or template arguments
            return self.of_tokens([*name.written], scope)
        return any(self._of_entity(each, False) for each in _entities_named(name.token, scope))

    def _of_entity(self, entity: Entity, counts_value: bool) -> bool:
        """Whether its type is dependent, or with `counts_value`, either that or its value."""
        scope = entity.scope
        if not scope.is_templated or (entity, counts_value) in self._asked:
            return False
        self._asked.add((entity, counts_value))
        match entity:
            case Alias(declaration=declaration):
                return declaration is None or self.of_tokens(declaration.type, scope)
            case NamedValue(enumeration=None):
                return counts_value or self._of_declared_type([*entity.written_type], [], scope)
            case Function(declaration=function) if not counts_value:
                parts = [function.result, *(each.type for each in function.parameters)]
                return any(self._of_declared_type(each, [], scope) for each in parts)
            case Variable(declaration=written) | Field(declaration=written) if written:
                is_constant = "constexpr" in written.specifiers or _is_const(written.type)
                if counts_value and is_constant and self.of_tokens(written.initializer, scope):
                    return True
                return self._of_declared_type(written.type, written.initializer, scope)
        return True

    def _of_declared_type(self, type_: Tokens, initializer: Tokens, scope: Scope) -> bool:
        if type_ and find(type_, ("auto",)) == len(type_):
            return self.of_tokens(type_, scope)
        value = initializer[1:] if kind_at(initializer, 0) == "=" else initializer[1:-1]
        return not value or self._of_written_expression(value, scope)


def _entities_named(token: Token, scope: Scope) -> list[Entity]:
    """A pack's name stands for the whole pack, and a template parameter's for that parameter."""
    inner: Scope | None = scope
    while inner is not None:
        own = inner.names.get(token.text, []) if inner.owner is None else []
        if own and isinstance(own[0], Imported) and inner.frame is None:
            return own
        inner = inner.parent
    with suppress(SourceError):
        found = lookup.unqualified(scope, token.text, token)
        whole = packs.find(token, scope)
        return [whole] if whole and found and found[0] in whole.elements else found
    return []


def _is_const(type_: Tokens) -> bool:
    return any(token.kind == "const" for token in type_)


def _is_member(entity: Entity) -> bool:
    return isinstance(entity.scope.owner, Record)


def _is_in_templated_class(scope: Scope) -> bool:
    function = scope.frame.function if scope.frame else None
    while function and function.is_lambda and function.scope.frame:
        function = function.scope.frame.function
    members = function.owner.members if function and function.owner else None
    return members is None or members.is_templated
