"""Enters the names that a host function declares. Only those that a kernel needs are ever typed.

A name that is missed would let a kernel see an outer namesake. So where a statement may declare a
name in a way that we cannot read, the name is entered with an unknown type.
"""

from __future__ import annotations

from ...check.function import local_declarations
from ...errors import SourceError, UndecidedError
from ...model.entities import Entity, Record, Scope, Variable
from ...model.types import Class, Deduced, Unknown
from ...names import declare, lookup, reader
from ...preprocess.lexer import lex_at
from ...source import Token, Tokens
from ...syntax.attributes import read_attributes
from ...syntax.blocks import is_block
from ...syntax.brackets import find_outside_angles, group_at, inside, kind_at, skip_name, split
from ...syntax.declarations import Declaration, Unreadable, VariableDeclaration
from ...syntax.keywords import BASIC_TYPES
from ...syntax.lambdas import LambdaSyntax
from ...syntax.outline import looks_like_declaration, members_of

_AFTER_DECLARED_NAME = ("", ";", "=", "{", "[", ",", "(")


def end_of_lacking_macro(statement: Tokens, scope: Scope) -> int:
    """As in `SECTION("a") {...}`, where more statements follow without a `;`. Else 0."""
    end = 1 + (statement[1].width if kind_at(statement, 1) == "(" else 0)
    follows = kind_at(statement, end)
    starts_statement = follows == "{" or (end > 1 and follows.isidentifier())
    if kind_at(statement, 0) != "NAME" or not starts_statement:
        return 0
    if end == 1 and not is_block(group_at(statement, 1)):
        return 0  # `Type{...}`
    return 0 if lookup.unqualified(scope, statement[0].text, statement[0]) else end


def declarations_in(statement: Tokens, scope: Scope) -> list[Declaration]:
    """None for an expression."""
    start = read_attributes(statement, 0)[1]
    is_unqualified = kind_at(statement, start) == "NAME" and kind_at(statement, start + 1) != "::"
    if is_unqualified and lookup.value_test(scope)(statement[start]):
        return []
    statement = _without_needless_parentheses(statement, start, scope)
    if not looks_like_declaration(statement):
        return []
    return local_declarations.declarations_in(statement, scope)


def _without_needless_parentheses(tokens: Tokens, start: int, scope: Scope) -> Tokens:
    """`T(name) = value` declares `name`, if `T` is a type."""
    end = start + 1 if kind_at(tokens, start) in BASIC_TYPES else skip_name(tokens, start)
    if end == start or kind_at(tokens, end) != "(":
        return tokens
    name, after = inside(tokens, end), end + tokens[end].width
    while kind_at(name, 0) == "(" and name[0].width == len(name):
        name = inside(name)
    follows = kind_at(tokens, after)
    if [each.kind for each in name] != ["NAME"] or follows not in _AFTER_DECLARED_NAME:
        return tokens
    if tokens[start].kind not in BASIC_TYPES:
        named = reader.read_name(tokens, start, scope)[0]
        # What we lack is taken for a function in `name(x);`, but few functions are assigned to.
        if named.type is None and not (named.error and follows in ("=", "{")):
            return tokens
        if follows == "(" and isinstance(named.type, (Class, Deduced)):
            return tokens  # `Job(q)(x);` calls a temporary
    return [*tokens[:end], *name, *tokens[after:]]


def declare_local(declaration: Declaration, scope: Scope) -> Entity | None:
    if isinstance(declaration, Unreadable):
        _declare_what_it_may(declaration, scope)
    elif isinstance(declaration, VariableDeclaration) and declaration.bindings is not None:
        _declare_bindings(declaration, scope)
    else:
        entity = declare.declare(scope, declaration)
        if isinstance(entity, Record) and entity.declaration.is_anonymous_member:
            for member in members_of(entity.declaration):
                _declare_unknown(member.token, scope, "a member of an anonymous union")
        return entity
    return None


def _declare_what_it_may(declaration: Unreadable, scope: Scope) -> None:
    """Each name that stands before an initializer, and is not known to be a type."""
    for declarator in split(declaration.tokens):
        head = declarator[: find_outside_angles(declarator, ("=",))]
        for index, token in enumerate(head):
            is_unqualified = "::" not in (kind_at(head, index - 1), kind_at(head, index + 1))
            if token.kind == "NAME" and is_unqualified and lookup.value_test(scope)(token):
                _declare_unknown(token, scope, "what this statement declares")


def _declare_bindings(declaration: VariableDeclaration, scope: Scope) -> None:
    initializer = declaration.initializer
    whole = initializer[1:] if kind_at(initializer, 0) == "=" else initializer[1:-1]
    for index, name in enumerate(declaration.bindings or ()):
        declare.declare(scope, _auto(name, _call(name, f"= ::std::get<{index}>", whole)))


def loop_variable(header: Tokens, colon: int, scope: Scope) -> list[Declaration]:
    """`header` is `declaration : sequence`."""
    element = _call(header[colon], "= __element_of", header[colon + 1 :])
    return declarations_in(header[:colon] + element, scope)


def _call(place: Token, callee: str, argument: Tokens) -> Tokens:
    *head, closing = lex_at(place, f"{callee}()")
    head[-1].width = len(argument) + 2
    return [*head, *argument, closing]


def _auto(name: Token, initializer: Tokens) -> VariableDeclaration:
    return VariableDeclaration(name, name.text, [name.respelled("auto")], initializer)


def _declare_unknown(name: Token, scope: Scope, what: str) -> None:
    error = UndecidedError(name, f"cannot tell the type of {what}; copy it to a typed variable")
    if isinstance(variable := declare.declare(scope, _auto(name, [])), Variable):
        variable.type = Unknown(error)


def declare_parameter(parameter: VariableDeclaration, scope: Scope) -> None:
    if any(token.text.startswith("auto:") for token in parameter.type):
        _declare_unknown(parameter.token, scope, "an 'auto' parameter of a host lambda")
    elif parameter.type and parameter.type[-1].kind == "]":
        _declare_unknown(parameter.token, scope, "an array parameter of a host lambda")
    elif isinstance(variable := declare.declare(scope, parameter), Variable):
        variable.is_parameter = True


def scope_of_captures(written: LambdaSyntax, outer: Scope) -> Scope:
    """It holds the variables that a lambda's captures declare."""
    scope = outer.child()
    for item in written.captures:
        name, *initializer = item[1:] if len(item) > 1 and item[0].kind == "&" else item
        if name.kind == "..." and initializer:
            _declare_unknown(initializer[0], scope, "a pack in an init-capture")
        elif name.kind == "NAME" and kind_at(initializer, 0) in ("=", "(", "{"):
            scope.add(Variable(name.text, name, outer, _auto(name, initializer), frame=outer.frame))
    return scope


def scope_of_lambda(written: LambdaSyntax, takes_handler: bool, outer: Scope) -> Scope:
    """For its body, which is read where it stands."""
    scope, function = scope_of_captures(written, outer), written.function
    for invented in (each for header in function.template_headers for each in header):
        if not invented.name.startswith("auto:"):
            raise SourceError(invented.token, "write this lambda's parameter as 'auto &'")
    for parameter in function.parameters[:1] if takes_handler else ():
        parameter.type = lex_at(parameter.token, "::sycl::handler &")
    for parameter in function.parameters:
        declare_parameter(parameter, scope)
    return scope
