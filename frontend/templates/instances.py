"""Instances of class, alias and variable templates, and the choice among specialisations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..check.conversion import conversions
from ..errors import SourceError, UndecidedError, unsupported
from ..model import types
from ..model.entities import (
    Alias,
    Argument,
    Binding,
    Entity,
    NamedValue,
    Namespace,
    Record,
    Scope,
    Template,
    Variable,
)
from ..model.types import Class, Enum, Unknown
from ..names import reader
from ..source import Token, Tokens
from ..syntax.brackets import closing_angle, find
from ..syntax.declarations import (
    AliasDeclaration,
    ClassDeclaration,
    Declaration,
    TemplateParameter,
    VariableDeclaration,
)
from . import arguments as template_arguments
from . import constraints
from .matching import Matcher, is_as_specialized


def instantiate(template: Template, written: Sequence[Argument], use: Token) -> Entity:
    """A class that comes of this has no members until something looks inside it."""
    if (known := template.instances.get(tuple(written))) is not None:
        return known
    if template.name == "__underlying_type" and isinstance(written[0], Enum):
        return Alias(template.name, use, template.scope, None, written[0].enumeration.underlying)
    given = template_arguments.distribute(template, written, use)
    scope, bindings = template_arguments.bind(template, given, use)
    arguments = template_arguments.flatten(bindings)
    if arguments not in template.instances:
        scope.unit.memoize(template.instances, arguments, _make(template, scope, arguments, use))
    return scope.unit.memoize(template.instances, tuple(written), template.instances[arguments])


def _make(template: Template, scope: Scope, arguments: tuple[Argument, ...], use: Token) -> Entity:
    name, token, declaration = template.name, template.token, template.declaration
    scope.unit.count_instance(arguments, use)
    if not scope.is_pattern:
        constraints.check(declaration, scope)
    if isinstance(declaration, ClassDeclaration):
        return Record(name, token, scope, declaration, template, arguments)
    if isinstance(declaration, AliasDeclaration):
        return Alias(name, token, scope, declaration)
    if isinstance(declaration, VariableDeclaration) and "concept" in declaration.specifiers:
        _require_known(arguments)
        with scope.unit.instantiating(use, template):
            holds = constraints.holds(declaration.initializer[1:], scope, token)
        return NamedValue(name, token, scope, types.Value(types.BOOL, int(holds)))
    if chosen := _specialization(template, arguments, use):
        declaration, scope = chosen[0].declaration, chosen[1]
    if not isinstance(declaration, VariableDeclaration):
        raise SourceError(use, f"'{name}' cannot be a template")
    return Variable(name, token, scope, declaration, template=template, arguments=arguments)


def choose_definition(record: Record, use: Token) -> Scope:
    """Settles which declaration defines a class, and returns the scope around its members."""
    if record.template and (scope := _defined_outside(record, record.template, use)):
        return scope
    if record.template and (chosen := _specialization(record.template, record.arguments, use)):
        assert isinstance(chosen[0].declaration, ClassDeclaration)
        record.specialization, record.declaration = chosen[0], chosen[0].declaration
        return chosen[1]
    owner = record.scope.owner
    if isinstance(owner, Record):
        for declaration, scope, _ in out_of_line(owner, record.name):
            if isinstance(declaration, ClassDeclaration) and declaration.body:
                record.declaration = declaration
                return scope
    return record.scope


def _defined_outside(record: Record, member: Template, use: Token) -> Scope | None:
    """`template <> template <class U> struct A<int>::B` replaces `B` and its specialisations."""
    for declaration, scope, headers in (
        out_of_line(member.owner, member.name) if member.owner else ()
    ):
        is_whole = declaration.specialized_for is None and headers and headers[-1]
        if isinstance(declaration, ClassDeclaration) and declaration.body and is_whole:
            if [] not in declaration.template_headers and _specialization(
                member, record.arguments, use
            ):
                return None
            record.declaration = declaration
            own = Template(member.name, declaration.token, scope, declaration, headers[-1])
            given = template_arguments.distribute(own, record.arguments, use)
            return template_arguments.bind(own, given, use)[0]
    return None


def _written_arguments(primary: Template, part: Template, scope: Scope) -> list[Argument]:
    written = template_arguments.read(part.declaration.specialized_for or [], scope)
    if any(isinstance(each, types.Expansion) for each in written):
        return written
    given = template_arguments.distribute(primary, written, part.token)
    return list(template_arguments.flatten(template_arguments.bind(primary, given, part.token)[1]))


def _pattern(primary: Template, part: Template) -> tuple[list[Binding], list[Argument]]:
    if None not in part.patterns:
        scope, bindings = template_arguments.bind_placeholders(part, part.token)
        part.patterns[None] = bindings, _written_arguments(primary, part, scope)
    return part.patterns[None]


def _specialization(
    primary: Template, arguments: tuple[Argument, ...], use: Token
) -> tuple[Template, Scope] | None:
    if primary.owner:
        _attach_outside_specializations(primary, primary.owner)
    if not primary.specializations:
        return None
    _require_known(arguments)
    matches: dict[Template, Scope] = {}
    for part in primary.specializations:
        try:
            if scope := _match(primary, part, arguments, use):
                matches[part] = scope
        except UndecidedError:
            raise
        except SourceError:
            continue
    if not matches:
        return None
    best = _most_specialized(primary, list(matches), use)
    refuse_function_types([*arguments, *_pattern(primary, best)[1]], use)
    return best, matches[best]


def refuse_function_types(compared: Sequence[Argument], use: Token) -> None:
    """Two of them cannot be compared if a part of one is unknown."""
    found = [types.signature_in(each) for each in compared if isinstance(each, types.Type)]
    signatures = [*filter(None, found)]
    if len(signatures) > 1 and any(map(conversions.unknown_in, signatures)):
        raise unsupported(use, "comparing the types of functions that take unknown types is")


def _require_known(arguments: Sequence[Argument]) -> None:
    for argument in arguments:
        if isinstance(argument, Unknown):
            raise argument.error


def _match(
    primary: Template, part: Template, arguments: tuple[Argument, ...], use: Token
) -> Scope | None:
    """The scope in which `part` is for just these arguments, if there is one."""
    bindings, patterns = _pattern(primary, part)
    matcher = Matcher(bindings)
    if not matcher.match_all(patterns, arguments):
        return None
    scope = template_arguments.bind(part, matcher.result(), use)[0]
    written = _written_arguments(primary, part, scope) if bindings else patterns
    _require_known(written)
    if tuple(written) != arguments:
        return None
    constraints.check(part.declaration, scope)
    return scope


def _most_specialized(primary: Template, parts: list[Template], use: Token) -> Template:
    def is_at_least(part: Template, other: Template) -> bool:
        return is_as_specialized(_pattern(primary, part)[1], *_pattern(primary, other))

    best = [part for part in parts if all(is_at_least(part, other) for other in parts)]
    if len(best) > 1:
        best = [part for part in best if not any(constraints.is_stricter(o, part) for o in best)]
    if len(best) > 1:
        best = [part for part in best if not _is_declared_again(part, best)]
    if len(best) != 1:
        notes = [(part.token, "this one matches") for part in parts]
        raise UndecidedError(use, f"the specialisation of '{primary.name}' is ambiguous", notes)
    return best[0]


def _is_declared_again(part: Template, parts: list[Template]) -> bool:
    declaration = part.declaration
    is_forward = isinstance(declaration, ClassDeclaration) and declaration.body is None
    return is_forward and any(o is not part and constraints.are_alike(o, part) for o in parts)


def _attach_outside_specializations(primary: Template, owner: Record) -> None:
    known = {part.declaration for part in primary.specializations}
    for declaration, scope, headers in out_of_line(owner, primary.name):
        is_alike = type(declaration) is type(primary.declaration)
        if is_alike and declaration.specialized_for is not None and declaration not in known:
            header = headers[-1] if headers else []
            part = Template(primary.name, declaration.token, scope, declaration, header)
            primary.specializations.append(part)


def out_of_line(
    record: Record, name: str
) -> Iterator[tuple[Declaration, Scope, list[list[TemplateParameter]]]]:
    """Definitions of the form `A<T>::name` that belong to this class.

    With each come the scope that it is read in and the template headers that are its own.
    """
    assert record.members is not None
    written = record.scope.unit.out_of_line.get(name, ())
    # Explicit specialisations come first, since they replace a template's own definition.
    for declaration, outer in sorted(written, key=lambda each: -each[0].template_headers.count([])):
        headers, qualifier = declaration.template_headers, declaration.qualifier
        scope = outer
        opening = find(qualifier, ("<",))
        try:
            while opening < len(qualifier) and headers:
                head = qualifier[: (closing_angle(qualifier, opening) or opening) + 1]
                part = Template(name, declaration.token, scope, declaration, headers[0])
                inner, headers = _bind_to_enclosing(part, head, record), headers[1:]
                if scope is not outer:  # for a member template, of a class template
                    inner.names = scope.names | inner.names
                scope, opening = inner, find(qualifier, ("<",), len(head))
            if reader.read_name(qualifier, 0, scope)[0].type is not record.type:
                continue
        except SourceError:
            continue
        yield declaration, _seen_from_outside(record, None if scope is outer else scope), headers


def _seen_from_outside(record: Record, parameters: Scope | None) -> Scope:
    """The class's members, and around them the template parameters as the definition names them."""
    outer = record.scope.enclosing
    assert record.members is not None
    if isinstance(outer, Record):
        scope = _seen_from_outside(outer, parameters)
    else:
        assert isinstance(outer, Namespace)
        scope = outer.members.child()
        if parameters:
            scope.names, scope.has_packs = parameters.names, parameters.has_packs
            scope.is_templated, scope.template = parameters.is_templated, parameters.template
    inside = scope.child(record)
    inside.names = record.members.names
    return inside.child()


def _bind_to_enclosing(part: Template, written: Tokens, record: Record) -> Scope:
    scope, bindings = template_arguments.bind_placeholders(part, part.token)
    pattern = reader.read_name(written, 0, scope)[0].type
    enclosing: Entity | None = record
    while isinstance(enclosing, Record) and isinstance(pattern, Class):
        matcher = Matcher(bindings)
        arguments = pattern.record.arguments
        is_match = matcher.match(pattern, enclosing.type)
        if is_match and (not bindings or _names_definition_of(enclosing, bindings, arguments)):
            return template_arguments.bind(part, matcher.result(), part.token)[0]
        enclosing = enclosing.scope.enclosing
    raise SourceError(part.token, "it is a member of another class")


def _names_definition_of(
    record: Record, bindings: list[Binding], written: Sequence[Argument]
) -> bool:
    """A member of `A<T>` is no member of `A<T *>`, although that matches it."""
    assert record.template is not None
    if record.specialization is None:
        return [*map(str, written)] == [*map(str, template_arguments.flatten(bindings))]
    own_bindings, own = _pattern(record.template, record.specialization)
    if not is_as_specialized(own, bindings, written):
        return False
    return is_as_specialized(written, own_bindings, own)
