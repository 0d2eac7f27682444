"""Which instances of a template host code asks for, by a call, a name or an instantiation."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from ....check.conversion import conversions, overloads
from ....check.expression import calls, members, traits
from ....check.function import functions
from ....errors import SourceError, UndecidedError
from ....model import types
from ....model.entities import Entity, Function, Name, Record, Scope, Template, Variable
from ....model.tree import Expression
from ....model.types import VOID, Class, Type
from ....names import classes, lookup, reader, terminals
from ....preprocess.lexer import lex_at
from ....source import Token, Tokens
from ....syntax.brackets import kind_at, skip_name, start_of_postfix
from ....syntax.declarations import FunctionDeclaration
from ....templates import arguments as template_arguments
from ....templates import deduction
from ..definitions import Placed
from ..walk import UNEVALUATED, Places
from . import pointer_targets
from .relevance import Relevance


def is_used(tokens: Tokens, name: Token) -> bool:
    """In tokens that we cannot read, whether the name is followed by arguments of some kind."""
    return kind_at(tokens, name.order + 1) in ("(", "<")


def evaluated(tokens: Tokens, places: Places) -> Iterator[Token]:
    """Those of these tokens that are at one of the places, outside `decltype` and its kin."""
    orders, index = set(places.among(tokens)), 0
    while orders and index < len(tokens):
        if tokens[index].order in orders:
            yield tokens[index]
        is_skipped = tokens[index].kind == "(" and kind_at(tokens, index - 1) in UNEVALUATED
        index += tokens[index].width if is_skipped else 1


def instances_at(
    tokens: Tokens, use: Token, scope: Scope, relevance: Relevance
) -> list[Function] | list[Variable]:
    """`use` is spelled like a relevant template, but may be something else."""
    start = start_of_postfix(tokens, use.order)
    end = skip_name(tokens, use.order, lookup.value_test(scope))
    is_qualified = start < use.order and kind_at(tokens, start + 1) == "::"
    if is_qualified and not lookup.unqualified(scope, tokens[start].text, use, lookup.SCOPES):
        return []  # a namesake in a library that we do not have
    is_member = kind_at(tokens, start) in (".", "->") or _has_object(tokens[start : use.order])
    name = None if is_member else reader.read_name(tokens[start:end], 0, scope)[0]
    if name and name.entities and not lookup.is_function(name.entities[0]):
        variable = name.entities[0]
        return [variable] if isinstance(variable, Variable) and not variable.scope.frame else []
    if kind_at(tokens, end) == "(":
        return _called(tokens[start : end + tokens[end].width], scope)
    if name is None or (name.error and not is_qualified and end == use.order + 1):
        return []
    is_open = any(
        _may_deduce_more(each, name) for each in name.entities if lookup.is_function(each)
    )
    if is_open and (chosen := pointer_targets.chosen_at(tokens, use, scope)):
        return [chosen]
    return named_instances(name, relevance, is_whole=False)


def _has_object(before_name: Tokens) -> bool:
    return any(token.kind in (".", "->") for token in before_name[-2:])


def named_instances(name: Name, relevance: Relevance, is_whole: bool = True) -> list[Function]:
    """What `f<float>`, `A<int>::f` or `A<int>` stands for, without a call to deduce from.

    Unless the name `is_whole`, more arguments may be deduced from the pointer that it becomes.
    """
    if name.error:
        raise name.error
    if isinstance(name.type, Class):
        return list(_member_functions(name.type.record, name.token))
    found, failure = [], None
    for entity in filter(lookup.is_function, name.entities):
        try:
            found.append(_instance(entity, name))
        except SourceError as error:
            failure = error
        is_relevant = entity.name in relevance.names and isinstance(entity, Template)
        if not is_whole and is_relevant and _may_deduce_more(entity, name):
            raise UndecidedError(name.token, "its template arguments come from a pointer's type")
    if failure and not found and (is_whole or name.arguments is not None):
        raise failure
    return list(dict.fromkeys(found))


def _member_functions(record: Record, use: Token) -> Iterator[Function]:
    for named in list(classes.all_members(record, use).names.values()):
        for each in named:
            if isinstance(each, Function):
                yield functions.definition_of(each, use)
            elif isinstance(each, Record) and each is not record and classes.is_defined(each, use):
                yield from _member_functions(each, use)


def _instance(entity: Entity, name: Name) -> Function:
    if isinstance(entity, Template):
        given = template_arguments.distribute(entity, name.arguments or (), name.token)
        entity = deduction.instantiate(entity, given, name.token)
    assert isinstance(entity, Function)
    return functions.definition_of(entity, name.token)


def _may_deduce_more(template: Entity, name: Name) -> bool:
    """Whether the function's type mentions a parameter that the name leaves open."""
    if not isinstance(template, Template):
        return False
    declaration, written = template.declaration, len(name.arguments or ())
    assert isinstance(declaration, FunctionDeclaration)
    spelled = {token.text for each in declaration.parameters for token in each.type}
    spelled |= {token.text for token in declaration.result}
    return any(
        parameter.name in spelled and (index >= written or (parameter.is_pack and index == written))
        for index, parameter in enumerate(template.parameters)
    )


def _called(tokens: Tokens, scope: Scope) -> list[Function]:
    syntax = terminals.parse_tokens("expression", tokens, scope, tokens[0])
    if syntax.kind != "call" or syntax.children[0].kind not in ("name", "member", "arrow"):
        return []
    callee, written = syntax.children
    name: Name = callee.children[-1]
    this = None if callee.kind == "name" else members.object_of(callee, scope)
    if this and isinstance(this.type, Class) and this.type.record.is_library:
        return []
    entities = members.find(this, name) if this else name.entities
    if not all(map(lookup.is_function, entities)):
        return []
    arguments = calls.check_arguments(written, scope)
    if this is None and not name.is_qualified:
        entities = lookup.with_associated(entities, name.text, arguments, name.token, scope, syntax)
    if name.error and not entities:
        raise name.error
    owners = [e.owner for e in entities if isinstance(e, (Function, Template)) and e.owner]
    if this is None and owners:
        this = members.implicit_object(scope.unevaluated(), owners[0], name.token, name.qualifier)
    return _resolve(name, entities, this, arguments)


def _resolve(
    name: Name, entities: list[Entity], this: Expression | None, arguments: list[Expression]
) -> list[Function]:
    use = name.token
    try:
        chosen = _choose(name, entities, this, arguments)
    except SourceError:
        # We know little of the host's conversions, but a lone candidate needs no resolution.
        lone = _fully_named(name, entities)
        if lone is None:
            raise
        return [lone]
    return [functions.definition_of(chosen, use)]


def _choose(
    name: Name, entities: list[Entity], this: Expression | None, arguments: list[Expression]
) -> Function:
    """Overload resolution in which an argument of unknown type decides nothing."""
    failures: overloads.Failures = []
    viable = overloads.viable(entities, arguments, name.token, failures, name.arguments, this)
    for position, argument in enumerate(arguments):
        taken = {_parameter_type(each.function, position) for each in viable}
        if len(taken) > 1 and (unknown := conversions.unknown_in(argument.type)):
            raise unknown.error
    return overloads.choose(name.text, viable, failures, arguments, name.token).function


def _parameter_type(function: Function, position: int) -> Type | str | None:
    type_ = function.parameters[position].type if position < len(function.parameters) else None
    return str(type_) if type_ and conversions.unknown_in(type_) else type_


def _fully_named(name: Name, entities: list[Entity]) -> Function | None:
    if any(_may_deduce_more(each, name) for each in entities):
        return None
    found = set()
    for entity in entities:
        if isinstance(entity, Template) or name.arguments is None:
            with suppress(SourceError):
                found.add(_instance(entity, name))
    return found.pop() if len(found) == 1 else None


def explicit_instances(instantiation: Placed, relevance: Relevance) -> list[Function]:
    """`template void f<float>(float *);` or `template class A<int>;`"""
    declaration, scope = instantiation.declaration, instantiation.scope
    token = declaration.token
    spelled = [*declaration.qualifier, *lex_at(token, "::" * bool(declaration.qualifier))]
    spelled.append(token.respelled("NAME", declaration.name))  # an operator too is one name
    if declaration.specialized_for is not None:
        spelled += [token.respelled("<"), *declaration.specialized_for, token.respelled(">")]
    name = reader.read_name(spelled, 0, scope)[0]
    if not isinstance(declaration, FunctionDeclaration) or name.error:
        return named_instances(name, relevance)
    parameters = functions.enter(Function(name.text, token, scope, declaration), is_host=True)[1]
    arguments = [traits.stand_in(each.type or VOID, token) for each in parameters]
    return _resolve(name, name.entities, None, arguments)


def simplify_name_of_lambda(instances: list[Entity], tokens: Tokens) -> None:
    """A generic lambda's arguments name its kernels only where they tell something."""
    only = instances[0]
    if len(instances) > 1 or not isinstance(only, Function) or not only.is_lambda:
        return
    is_held = kind_at(tokens, only.token.order - 1) == "="
    only.arguments = tuple(
        each
        for each in only.arguments
        if is_held and not (isinstance(each, Type) and _says_nothing(each))
    )


def _says_nothing(type_: Type) -> bool:
    is_handler = str(types.without_reference(type_)) == "sycl::handler"
    return is_handler or conversions.unknown_in(type_) is not None
