"""Finds a function's body where it is written elsewhere: later, out of line, or specialised."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from ...errors import SourceError
from ...model.entities import Entity, Function, Namespace, Scope, Template
from ...names import declare
from ...source import Token
from ...syntax.declarations import CONVERSION, FunctionDeclaration
from ...templates import arguments as template_arguments
from ...templates import constraints, deduction, instances, ordering
from ..conversion import conversions
from . import functions


def find(function: Function, use: Token) -> Function | None:
    """A specialisation that is only declared is found too: the template's body is not for it."""
    declared = None
    for other in _same_name(function):
        found = None
        with suppress(SourceError):
            found = _as_declaration(function, other, use)
        if not found or not _has_same_result(function, found):
            continue
        is_specialization = [] in found.declaration.template_headers
        if functions.is_defined(found) and (is_specialization or not declared):
            found.template, found.arguments = function.template, function.arguments
            return found
        declared = declared or (found if is_specialization else None)
    return declared


def _has_same_result(function: Function, definition: Function) -> bool:
    """Templates and conversions may differ in that alone. Other functions may not."""
    results = {functions.declared_result(each) for each in (function, definition)}
    is_open = any(deduction.deduced_part(each) or conversions.unknown_in(each) for each in results)
    if len(results) == 1 or is_open:
        return True
    if function.template or function.name == CONVERSION:
        return False
    message = f"'{function.display_name}' was declared with another return type"
    raise SourceError(definition.token, message, [(function.token, "it is declared here")])


def home(function: Function | Template) -> Scope:
    """The class or the namespace that it is a member of."""
    scope, is_friend = function.scope, "friend" in function.declaration.specifiers
    while scope.parent and not (isinstance(scope.owner, Namespace) if is_friend else scope.owner):
        scope = scope.parent
    return scope


def _same_name(function: Function) -> Iterator[Entity]:
    """Explicit specialisations come first, since they replace a template's own definition."""
    name, owner = function.name, function.owner
    scope = home(function)
    yield from scope.names.get(name + declare.SPECIALIZATIONS, ())
    while scope.parent and scope.owner in scope.parent.directives:  # an inline namespace
        scope = scope.parent
        yield from scope.names.get(name + declare.SPECIALIZATIONS, ())
    for declaration, scope, headers in instances.out_of_line(owner, name) if owner else ():
        if isinstance(declaration, FunctionDeclaration):
            declaration.specifiers |= function.declaration.specifiers & {"static"}
            if headers and headers[-1]:
                yield Template(name, declaration.token, scope, declaration, headers[-1], owner)
            else:
                yield Function(name, declaration.token, scope, declaration, owner)
    if not functions.is_defined(function):
        yield from home(function).names.get(name, ())


def _as_declaration(function: Function, other: Entity, use: Token) -> Function | None:
    if not isinstance(other, (Function, Template)):
        return None
    headers = other.declaration.template_headers
    is_specialization = headers[-1:] == [[]]  # `template <>`
    if functions.is_defined(function) and [] not in headers:
        return None
    if isinstance(other, Template):
        if not function.template or not ordering.are_redeclarations(function.template, other, use):
            return None
        other = deduction.instantiate(other, function.bindings, use)
    elif function.template:
        if not is_specialization or not _is_specialization_of(other, function, use):
            return None
    elif is_specialization:
        if not other.declaration.qualifier:
            return None
    elif not constraints.are_alike(function, other):
        return None
    return other if functions.same_parameters(function, other) else None


def _is_specialization_of(special: Function, instance: Function, use: Token) -> bool:
    """`template <>` belongs to the most specialised of the templates declared before it."""
    if not functions.same_parameters(special, instance):
        return False
    written = template_arguments.read(special.declaration.specialized_for or [], special.scope)
    fitting: dict[Template, Function] = {}
    for template in home(instance).names.get(instance.name, []):
        if isinstance(template, Template) and template.order < special.token.order:
            with suppress(SourceError):
                meant = deduction.from_signature(template, written, special, use)
                if functions.same_parameters(meant, special) and _has_same_result(meant, special):
                    fitting[template] = meant
    signatures = [ordering.signature_of(each, use) for each in fitting]
    count = len(special.parameters) + instance.has_this
    return any(
        functions.is_same(fitting[each.template], instance)
        and not any(ordering.is_more_specialized(other, each, count) for other in signatures)
        for each in signatures
    )
