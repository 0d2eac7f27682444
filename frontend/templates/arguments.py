"""Template arguments: reading them, and binding parameters to them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial

from ..constants import evaluator
from ..errors import SourceError, UndecidedError
from ..model import types
from ..model.entities import (
    Alias,
    Argument,
    Binding,
    Entity,
    Imported,
    Name,
    NamedValue,
    Pack,
    Scope,
    Template,
)
from ..model.types import NOT_DEDUCIBLE, Deduced, Expansion, Placeholder, Type, Unknown, Value
from ..names import function_types, lookup, terminals, type_ids
from ..preprocess.lexer import lex_at
from ..source import Token, Tokens
from ..syntax.brackets import find, kind_at, split
from ..syntax.declarations import TemplateParameter, UsingDeclaration
from ..syntax.signatures import read_template_header
from . import constraints, packs, values

_DEFAULTS = "="  # appended to a template template parameter's name, to find its own header


def read(tokens: Tokens, scope: Scope) -> list[Argument]:
    arguments: list[Argument] = []
    for item in split(tokens, lookup.value_test(scope)):
        if len(item) > 1 and item[-1].kind == "...":
            for inner, is_open in packs.element_scopes(item[:-1], scope):
                argument = _read_one(item[:-1], inner, item[0])
                if is_open and isinstance(argument, Type):
                    argument = Expansion(argument)
                arguments.append(argument)
        else:
            arguments.append(_read_one(item, scope, tokens[0]))
    return arguments


def _read_one(tokens: Tokens, scope: Scope, near: Token) -> Argument:
    is_dependent = scope.is_pattern and _mentions_placeholder(tokens, scope)
    try:
        if len(tokens) > 2 and (signature := function_types.spelled_by(tokens, scope)):
            return signature
        syntax = terminals.parse_tokens("template_argument", tokens, scope, near)
        if syntax.kind == "type_id":
            type_ = type_ids.of_syntax(syntax, scope)
            return type_.template if isinstance(type_, Deduced) and type_.template else type_
        if is_dependent:
            return NOT_DEDUCIBLE
        return values.read(syntax, scope)
    except SourceError as error:
        if is_dependent:
            return NOT_DEDUCIBLE
        if isinstance(error, UndecidedError) and not isinstance(error, evaluator.NotConstantError):
            return Unknown(error)
        raise


def _mentions_placeholder(tokens: Tokens, scope: Scope) -> bool:
    for token in tokens:
        for entity in lookup.unqualified(scope, token.text, token) if token.kind == "NAME" else ():
            bound = entity.elements if isinstance(entity, Pack) else [entity]
            if any(isinstance(each, Alias) and types.is_dependent(each.type) for each in bound):
                return True
    return False


def flatten(bindings: Sequence[Binding]) -> tuple[Argument, ...]:
    return tuple(a for each in bindings for a in (each if isinstance(each, list) else [each]))


def distribute(
    template: Template, arguments: Sequence[Argument], use: Token
) -> list[Binding | None]:
    """Which of the written arguments each parameter gets; None for those that get none."""
    given: list[Binding | None] = []
    rest = list(arguments)
    for parameter in template.parameters:
        if not rest:
            given.append(None)
        elif parameter.is_pack:
            given.append(rest)
            rest = []
        else:
            given.append(rest.pop(0))
    if rest:
        notes = [(template.token, "it is declared here")]
        raise SourceError(use, f"too many template arguments for '{template.name}'", notes)
    return given


def placeholders(template: Template, given: Sequence[Binding | None] = ()) -> list[Binding]:
    """A fresh placeholder for each parameter that `given` leaves open."""
    bindings: list[Binding] = []
    for index, parameter in enumerate(template.parameters):
        placeholder = Placeholder(parameter.name)
        placeholder.parameter, placeholder.is_template = parameter, parameter.kind == "template"
        placeholder.may_forward = index >= template.class_parameters
        known = given[index] if index < len(given) else None
        bindings.append(known or ([Expansion(placeholder)] if parameter.is_pack else placeholder))
    return bindings


def bind(
    template: Template, given: Sequence[Binding | None], use: Token
) -> tuple[Scope, list[Binding]]:
    """The scope in which the template's tokens mean one instance. Fills in the defaults."""
    scope = template.scope.child()
    scope.template = template
    scope.is_templated |= bool(template.parameters)
    bindings: list[Binding] = []
    for parameter, binding in zip(template.parameters, given, strict=True):
        if binding is None:
            binding = [] if parameter.is_pack else _default(template, bindings, scope, use)
        if isinstance(binding, list):
            binding = [_fit(parameter, each, scope, use) for each in binding]
        else:
            binding = _fit(parameter, binding, scope, use)
        bindings.append(binding)
        _declare(scope, parameter, binding)
    return scope, bindings


def bind_unchecked(template: Template, bindings: Sequence[Binding]) -> Scope:
    """For arguments that the host compiler has checked. Any of them may be `Unknown`."""
    scope = template.scope.child()
    scope.template, scope.is_templated = template, True
    for parameter, binding in zip(template.parameters, bindings, strict=True):
        if isinstance(binding, list):
            _declare(scope, parameter, [_retyped(parameter, each, scope) for each in binding])
        else:
            _declare(scope, parameter, _retyped(parameter, binding, scope))
    return scope


def _retyped(parameter: TemplateParameter, argument: Argument, scope: Scope) -> Argument:
    """The host's compiler names what an argument points to, but not the pointer's type."""
    if not isinstance(argument, Value) or not isinstance(argument.type, types.Pointer):
        return argument
    try:
        return _fit(parameter, argument, scope, parameter.token)
    except SourceError as error:
        return argument if types.signature_in(argument.type) else Unknown(error)


def bind_placeholders(template: Template, use: Token) -> tuple[Scope, list[Binding]]:
    """The scope in which the template's tokens are a pattern."""
    return bind(template, placeholders(template), use)


def _declare(scope: Scope, parameter: TemplateParameter, binding: Binding) -> None:
    name, token = parameter.name, parameter.token

    def entity(argument: Argument) -> Entity:
        scope.is_pattern |= types.is_dependent(argument)
        if isinstance(argument, Value):
            return NamedValue(name, token, scope, argument, written_type=parameter.type)
        if isinstance(argument, Type):
            return Alias(name, token, scope, None, argument)
        return Imported(name, token, scope, UsingDeclaration(token, name, []), [argument])

    if isinstance(binding, list):
        packs.declare(scope, Pack(name, token, scope, [*map(entity, binding)]))
    elif name:
        scope.add(entity(binding))
        if isinstance(binding, Template) and any(each.kind == "=" for each in parameter.type):
            header = read_template_header(parameter.type, 1)[0]
            scope.add(Template(name + _DEFAULTS, token, scope, binding.declaration, header))
            scope.unit.defaulting_parameters.add(name)


def with_defaults(name: Name, arguments: list[Argument], scope: Scope) -> list[Argument]:
    """A template template parameter may have default arguments of its own."""
    if name.text not in scope.unit.defaulting_parameters or name.is_qualified:
        return arguments
    for header in lookup.unqualified(scope, name.text + _DEFAULTS, name.token):
        assert isinstance(header, Template)
        if not any(isinstance(each, Expansion) for each in arguments):
            given = distribute(header, arguments, name.token)
            return [*flatten(bind(header, given, name.token)[1])]
    return arguments


def _default(template: Template, earlier: list[Binding], scope: Scope, use: Token) -> Argument:
    index = len(earlier)
    for header in (template.parameters, *template.other_headers):
        if index < len(header) and header[index].default:
            if header is not template.parameters:  # it may give the parameters other names
                scope = template.scope.child()
                for parameter, binding in zip(header, earlier, strict=False):
                    _declare(scope, parameter, binding)
            return _read_one(header[index].default, scope, use)
    missing = template.parameters[index].name or f"#{index + 1}"
    raise SourceError(use, f"template parameter '{missing}' of '{template.name}' has no argument")


def _fit(parameter: TemplateParameter, argument: Argument, scope: Scope, use: Token) -> Argument:
    if types.is_dependent(argument):
        if (
            isinstance(argument, Placeholder)
            and argument.parameter is parameter
            and parameter.kind == "value"
        ):
            argument.value_type = argument.value_type or cache(partial(_type_of, parameter, scope))
        return argument
    if isinstance(argument, Unknown) and parameter.kind != "type":
        raise argument.error
    if parameter.kind == "template" and isinstance(argument, types.Class):
        argument = argument.record.template or argument  # a class's own name, inside it
    if parameter.kind == "value" and not _is_constrained(parameter, argument, scope):
        if not isinstance(argument, Value):
            raise SourceError(use, f"template parameter '{parameter.name}' needs a constant")
        return values.fit(argument, type_ids.resolve(parameter.type, scope, use).plain, scope, use)
    if not isinstance(argument, Template if parameter.kind == "template" else Type):
        raise SourceError(use, f"template parameter '{parameter.name}' needs a {parameter.kind}")
    if isinstance(argument, Template) and not _has_shape(argument, parameter):
        raise SourceError(use, f"'{argument.name}' has other parameters than '{parameter.name}'")
    return argument


def _type_of(parameter: TemplateParameter, scope: Scope) -> Type:
    try:
        return type_ids.resolve(parameter.type, scope, parameter.token).plain
    except SourceError:
        return NOT_DEDUCIBLE


def _has_shape(template: Template, parameter: TemplateParameter) -> bool:
    """Whether it takes the arguments that a template template parameter promises to give it."""
    promised, own = read_template_header(parameter.type, 1)[0], template.parameters
    if template.is_library:  # ours may have fewer parameters than the real one
        return True
    if not any(each.is_pack for each in promised):
        if len(promised) > len(own) and not any(each.is_pack for each in own):
            return False
        if not all(each.is_pack or template.has_default(each) for each in own[len(promised) :]):
            return False
    elif promised[-1].is_pack:
        promised = promised + promised[-1:] * len(own)
    return all(
        _kind_of(a, template) == _kind_of(b, template) for a, b in zip(promised, own, strict=False)
    )


def _kind_of(parameter: TemplateParameter, template: Template) -> str:
    is_concept = parameter.kind == "value" and constraints.concept_id(
        parameter.type, template.scope
    )
    return "type" if is_concept else parameter.kind


def _is_constrained(parameter: TemplateParameter, argument: Argument, scope: Scope) -> bool:
    """Whether the parameter is like `std::integral T`, whose concept must then hold."""
    written, at = parameter.type, find(parameter.type, ("<",))
    if not isinstance(argument, Type) or kind_at(written, at - 1) != "NAME":
        return False
    if not satisfies(argument, written, scope, parameter.token):
        raise SourceError(
            parameter.token, f"'{argument}' does not satisfy '{written[at - 1].text}'"
        )
    return True


def satisfies(type_: Type, constraint: Tokens, scope: Scope, place: Token) -> bool:
    """`constraint` is a concept, with all its arguments but the first."""
    at = find(constraint, ("<",))
    concept, more = constraint[:at], constraint[at + 1 : -1]
    inner = scope.child()
    inner.add(Alias("__argument", place, scope, None, type_))
    opening = lex_at(place, "<__argument," if more else "<__argument")
    return evaluator.condition([*concept, *opening, *more, place.respelled(">")], inner, place)
