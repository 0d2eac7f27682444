"""Class template argument deduction, as in `range r{4, 8}`."""

from __future__ import annotations

from dataclasses import replace

from ..check.conversion import overloads
from ..check.function import functions
from ..check.objects import special_members
from ..errors import SourceError
from ..model.entities import Entity, Function, Record, Template
from ..model.tree import Braced, Expression
from ..model.types import Class, Type, Unknown
from ..source import Token
from ..syntax.declarations import (
    CONSTRUCTOR,
    ClassDeclaration,
    FunctionDeclaration,
    VariableDeclaration,
)
from ..syntax.outline import members_of
from . import arguments as template_arguments
from . import instances

_GUIDES = "guides"


def deduce(template: Template, arguments: list[Expression], use: Token) -> Type:
    if not isinstance(template.declaration, ClassDeclaration):
        raise SourceError(use, f"'{template.name}' needs template arguments")
    whole = arguments
    if len(arguments) == 1 and isinstance(arguments[0], Braced):
        arguments = arguments[0].elements
    if len(arguments) == 1:
        only = arguments[0].type
        if isinstance(only, Class) and only.record.template is template:
            return only.plain
    written: list[Entity] = list(template.guides)
    failures: overloads.Failures = []
    guides = written + _implicit_guides(template)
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


def _implicit_guides(template: Template) -> list[Entity]:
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
    arguments = template_arguments.flatten(guide.bindings[: len(template.parameters)])
    instance = instances.instantiate(template, arguments, use)
    assert isinstance(instance, Record)
    return instance.type
