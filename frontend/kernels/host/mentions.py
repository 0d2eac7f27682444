"""Which instances of a template host code asks for, by a call, a name or an instantiation."""

from __future__ import annotations

from contextlib import suppress

from ...check.expression import calls, expressions, members, traits
from ...check.function import functions
from ...errors import SourceError
from ...model.entities import Entity, Function, Name, Scope, Template
from ...model.tree import Expression
from ...model.types import VOID, Class
from ...names import classes, lookup, reader, terminals
from ...preprocess.lexer import lex_at
from ...source import Token, Tokens
from ...syntax.brackets import closing_angle, find, kind_at, skip_name, start_of_postfix
from ...syntax.declarations import FunctionDeclaration
from ...templates import arguments as template_arguments
from ...templates import deduction
from .definitions import Placed


def instances_at(tokens: Tokens, use: Token, scope: Scope, is_lambda: bool) -> list[Function]:
    """`use` is spelled like a template of ours, but may be something else."""
    is_value = lookup.value_test(scope)
    start, end = start_of_postfix(tokens, use.order), skip_name(tokens, use.order, is_value)
    if start == use.order and is_value(use):
        if not is_lambda:
            return []
        if kind_at(tokens, end) == ".":  # `.template operator()<...>(...)`
            end = find(tokens, ("(",), end) + 2
            if kind_at(tokens, end) == "<":
                end = (closing_angle(tokens, end) or end) + 1
    is_qualified = start < use.order and kind_at(tokens, start + 1) == "::"
    if is_qualified and not lookup.unqualified(scope, tokens[start].text, use, lookup.SCOPES):
        return []  # a namesake in a library that we do not have
    is_member = any(token.kind in (".", "->") for token in tokens[start : use.order])
    name = None if is_member else reader.read_name(tokens[start:end], 0, scope)[0]
    if name and name.type:  # constructors and operators are not called by name
        return [each for each in named_instances(name) if not each.name.isidentifier()]
    if kind_at(tokens, end) == "(":
        return _called(tokens[start : end + tokens[end].width], scope)
    return named_instances(name) if name and name.arguments is not None else []


def named_instances(name: Name) -> list[Function]:
    """What `f<float>`, `A<int>::f` or `A<int>` stands for, without a call to deduce from."""
    use, entities = name.token, name.entities
    if name.error:
        raise name.error
    if isinstance(name.type, Class):
        named = classes.members(name.type.record, use).names.values()
        entities = [each for overloads in named for each in overloads if isinstance(each, Function)]
    found, failure = [], None
    for entity in filter(lookup.is_function, entities):
        try:
            if isinstance(entity, Template):
                given = template_arguments.distribute(entity, name.arguments or (), use)
                entity = deduction.instantiate(entity, given, use)
            assert isinstance(entity, Function)
            found.append(functions.definition_of(entity, use))
        except SourceError as error:
            failure = error
    if failure and not found:
        raise failure
    return list(dict.fromkeys(found))


def _called(tokens: Tokens, scope: Scope) -> list[Function]:
    syntax = terminals.parse_tokens("expression", tokens, scope, tokens[0])
    if syntax.kind != "call" or syntax.children[0].kind not in ("name", "member", "arrow"):
        return []
    callee, written = syntax.children
    name: Name = callee.children[-1]
    this = None if callee.kind == "name" else members.object_of(callee, scope)
    entities = members.find(this, name) if this else name.entities
    if not all(map(lookup.is_function, entities)):
        this = expressions.check(callee, scope)
        if not isinstance(this.type, Class):
            return []
        entities = lookup.member(this.type.record, "operator()", name.token)
    arguments = calls.check_arguments(written, scope)
    if this is None and not name.is_qualified:
        entities = lookup.with_associated(entities, name.text, arguments, name.token, scope)
    if name.error and not entities:
        raise name.error
    return [_resolve(name, entities, this, arguments)]


def _resolve(
    name: Name, entities: list[Entity], this: Expression | None, arguments: list[Expression]
) -> Function:
    use, explicit = name.token, name.arguments
    try:
        chosen = calls.resolve(name.text, entities, this, arguments, use, explicit)
        return functions.definition_of(chosen, use)
    except SourceError:
        # We know little of the host's conversions, but a lone candidate needs no resolution.
        with suppress(SourceError, ValueError):
            (only,) = named_instances(Name(use, name.text, entities, arguments=explicit))
            if len(explicit or ()) >= len(only.arguments):
                return only
        raise


def explicit_instances(instantiation: Placed) -> list[Function]:
    """`template void f<float>(float *);` or `template class A<int>;`"""
    declaration, scope = instantiation.declaration, instantiation.scope
    token = declaration.token
    spelled = [*declaration.qualifier, *lex_at(token, "::" * bool(declaration.qualifier)), token]
    if declaration.specialized_for is not None:
        spelled += [token.respelled("<"), *declaration.specialized_for, token.respelled(">")]
    name = reader.read_name(spelled, 0, scope)[0]
    if not isinstance(declaration, FunctionDeclaration) or name.error:
        return named_instances(name)
    parameters = functions.enter(Function(name.text, token, scope, declaration), is_host=True)[1]
    arguments = [traits.stand_in(each.type or VOID, token) for each in parameters]
    return [_resolve(name, name.entities, None, arguments)]
