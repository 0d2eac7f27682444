"""Class template argument deduction, as in `range r{4, 8}`."""

from __future__ import annotations

from collections.abc import Sequence

from ..check.conversion import overloads
from ..check.function import functions
from ..check.objects import special_members
from ..errors import SourceError
from ..model.entities import Argument, Function, Record, Template
from ..model.tree import Braced, Expression
from ..model.types import Class, Type, Unknown, is_dependent
from ..names import type_ids
from ..records import replace
from ..source import Token
from ..syntax.declarations import (
    CONSTRUCTOR,
    AliasDeclaration,
    ClassDeclaration,
    FunctionDeclaration,
    VariableDeclaration,
)
from ..syntax.outline import members_of
from . import arguments as template_arguments
from . import instances
from .matching import Matcher

_GUIDES = "guides"


def deduce(template: Template, arguments: list[Expression], use: Token) -> Type:
    if isinstance(template.declaration, AliasDeclaration):
        return _through_alias(template, arguments, use)
    if not isinstance(template.declaration, ClassDeclaration):
        raise SourceError(use, f"'{template.name}' needs template arguments")
    return _deduce(template, arguments, use, None)


def _through_alias(alias: Template, arguments: list[Expression], use: Token) -> Type:
    assert isinstance(alias.declaration, AliasDeclaration)
    scope, bindings = template_arguments.bind_placeholders(alias, use)
    pattern = type_ids.resolve(alias.declaration.type, scope, use)
    if not isinstance(pattern, Class) or pattern.record.template is None:
        raise SourceError(use, f"'{alias.name}' needs template arguments")
    result = _deduce(pattern.record.template, arguments, use, pattern.record.arguments)
    matcher = Matcher(bindings)
    if matcher.match(pattern.plain, result):
        scope = template_arguments.bind(alias, matcher.result(), use)[0]
        if (meant := type_ids.resolve(alias.declaration.type, scope, use)).plain is result:
            return meant
    raise SourceError(use, f"the deduced '{result}' is no '{alias.name}'")


def _restricted(
    guide: Template, template: Template, fixed: Sequence[Argument], use: Token
) -> Template:
    """The guide, without the parameters whose arguments an alias has fixed."""
    assert isinstance(guide.declaration, FunctionDeclaration)
    scope, bindings = template_arguments.bind_placeholders(guide, use)
    own: Sequence[Argument] = template_arguments.flatten(bindings[: len(template.parameters)])
    if guide.declaration.name != _GUIDES:
        result = type_ids.resolve(guide.declaration.result, scope, use)
        own = result.record.arguments if isinstance(result, Class) else ()
    matcher = Matcher(bindings)
    matcher.match_all(own, fixed)
    known = {
        parameter: binding
        for parameter, binding in zip(guide.parameters, matcher.result(), strict=True)
        if binding and not any(map(is_dependent, template_arguments.flatten([binding])))
    }
    around = template_arguments.bind_unchecked(
        replace(guide, parameters=[*known]), [*known.values()]
    )
    rest = [each for each in guide.parameters if each not in known]
    restricted = Template(guide.name, guide.token, around, guide.declaration, rest)
    restricted.fixed = known
    restricted.class_parameters = len({*guide.parameters[: guide.class_parameters]} & {*rest})
    return restricted


def _deduce(
    template: Template, arguments: list[Expression], use: Token, fixed: Sequence[Argument] | None
) -> Type:
    whole = arguments
    if len(arguments) == 1 and isinstance(arguments[0], Braced):
        arguments = arguments[0].elements
    if len(arguments) == 1:
        only = arguments[0].type
        if isinstance(only, Class) and only.record.template is template:
            return only.plain
    failures: overloads.Failures = []
    guides = [*template.guides, *_implicit_guides(template)]
    if fixed is not None:
        guides = [_restricted(each, template, fixed, use) for each in guides]
    written = guides[: len(template.guides)]
    for_lists = [*filter(special_members.takes_list, guides)] if arguments is not whole else []
    candidates = overloads.viable(for_lists, whole, use, []) or overloads.viable(
        guides, arguments, use, failures
    )
    # Where a written guide does as well as a constructor, the guide wins.
    best = overloads.best_ones(candidates, use)
    best = [each for each in best if each.function.template in written] or best
    results = {_result(template, each.function, use) for each in best}
    if len(results) == 1:
        return results.pop()
    for argument in arguments:
        if isinstance(argument.type, Unknown):
            raise argument.type.error
    spelled = overloads.spell_types(arguments)
    raise SourceError(use, f"cannot deduce the arguments of '{template.name}' from {spelled}")


def _implicit_guides(template: Template) -> list[Template]:
    """A function template for each constructor, or for an aggregate's fields."""
    declaration = template.declaration
    assert isinstance(declaration, ClassDeclaration)
    members = members_of(declaration)
    constructors = [
        each
        for each in members
        if isinstance(each, FunctionDeclaration) and each.name == CONSTRUCTOR
    ]
    if not constructors:
        fields = [
            each
            for each in members
            if isinstance(each, VariableDeclaration) and "static" not in each.specifiers
        ]
        constructors = [
            FunctionDeclaration(template.token, CONSTRUCTOR, [], fields[:count])
            for count in range(len(fields) + 1)
        ]
    return [_as_guide(template, each) for each in constructors]


def _as_guide(template: Template, constructor: FunctionDeclaration) -> Template:
    token = constructor.token
    declaration = replace(constructor, name=_GUIDES, result=[token.respelled("void")])
    own = constructor.template_headers[-1] if constructor.template_headers else []
    guide = Template(template.name, token, template.scope, declaration, template.parameters + own)
    guide.other_headers, guide.class_parameters = template.other_headers, len(template.parameters)
    return guide


def _result(template: Template, guide: Function, use: Token) -> Type:
    if guide.declaration.name != _GUIDES:
        return functions.result_of(guide, use)
    assert guide.template is not None
    bindings = guide.template.fixed | dict(
        zip(guide.template.parameters, guide.bindings, strict=True)
    )
    arguments = template_arguments.flatten([bindings[each] for each in template.parameters])
    instance = instances.instantiate(template, arguments, use)
    assert isinstance(instance, Record)
    return instance.type
