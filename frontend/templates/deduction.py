"""Deduces template arguments from a call, an initializer or a conversion."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from ..check.conversion import conversions
from ..check.expression import function_values
from ..check.function import functions
from ..errors import SourceError
from ..model import types
from ..model.entities import Argument, Binding, Function, Template
from ..model.tree import Braced, Expression, FunctionName, Place
from ..model.types import Array, Class, Expansion, Placeholder, Pointer, Reference, Type, Unknown
from ..names import classes, type_ids
from ..source import Token
from ..syntax.declarations import FunctionDeclaration
from . import arguments as template_arguments
from . import constraints, packs
from .matching import Matcher


def instantiate(template: Template, given: Sequence[Binding | None], use: Token) -> Function:
    """Substitutes into the signature; a failure raises, and drops the candidate."""
    declaration = template.declaration
    assert isinstance(declaration, FunctionDeclaration)
    with template.scope.unit.instantiating(use, template):
        scope, bindings = template_arguments.bind(template, given, use)
        arguments = template_arguments.flatten(bindings)
        packed = [each for each in bindings if isinstance(each, list)]
        key = (*arguments, *(types.Value(types.SIZE, len(each)) for each in packed))
        known = template.instances.get(key)
        if isinstance(known, Function):
            return known
        scope.unit.count_instance(arguments, use)
        function = Function(
            template.name, template.token, scope, declaration, template.owner, template, arguments
        )
        function.bindings, function.access = bindings, template.access
        constraints.check(declaration, functions.signature(function))
        functions.declared_result(function)
    scope.unit.memoize(template.instances, key, function)
    return function


def patterns_of(
    template: Template, explicit: Sequence[Argument], use: Token
) -> tuple[list[Binding], list[Argument]]:
    """The parameters' types, with placeholders for all but the explicit arguments."""
    key = tuple(explicit)
    if key not in template.patterns:
        assert isinstance(template.declaration, FunctionDeclaration)
        given = template_arguments.distribute(template, explicit, use)
        open_bindings = template_arguments.placeholders(template, given)
        mentioned = {token.text for each in template.declaration.parameters for token in each.type}
        for index, (pack, known) in enumerate(zip(template.parameters, given, strict=True)):
            if isinstance(known, list) and pack.name in mentioned:  # a call may extend it
                open_bindings[index] = [*known, Expansion(Placeholder(pack.name))]
        scope, bindings = template_arguments.bind(template, open_bindings, use)
        patterns: list[Argument] = []
        for parameter in template.declaration.parameters:
            written = parameter.type
            scopes = packs.element_scopes(written, scope) if parameter.is_pack else [(scope, False)]
            for inner, is_open in scopes:
                try:
                    type_ = types.decayed(type_ids.resolve(written, inner, parameter.token))
                except SourceError:  # substitution will tell
                    type_ = types.NOT_DEDUCIBLE
                if not is_open:
                    patterns.append(type_)
                elif parameter is template.declaration.parameters[-1]:  # no other pack is deduced
                    patterns.append(Expansion(type_))
        scope.unit.memoize(template.patterns, key, (bindings, patterns))
    return template.patterns[key]


def from_call(
    template: Template, explicit: Sequence[Argument], arguments: Sequence[Expression], use: Token
) -> Function:
    if _leaves_nothing_open(template, explicit):
        return instantiate(template, explicit, use)
    bindings, patterns = patterns_of(template, explicit, use)
    matcher = Matcher(bindings)

    def match(pattern: Type, argument: Expression) -> bool:
        return _match_argument(matcher, pattern, argument)

    for index, pattern in enumerate(patterns[: len(arguments)]):
        assert isinstance(pattern, Type)
        if isinstance(pattern, Expansion):
            matches = matcher.match_each(pattern, arguments[index:], match)
        else:
            matches = match(pattern, arguments[index])
        if not matches:
            reason = matcher.conflict or f"'{arguments[index].type}' does not match '{pattern}'"
            raise SourceError(use, reason)
    given = matcher.result()
    for position, argument in enumerate(arguments):
        if unknown := conversions.unknown_in(argument.type):
            _leave_unknown(template, given, position, unknown)
    return instantiate(template, given, use)


def _leaves_nothing_open(template: Template, explicit: Sequence[Argument]) -> bool:
    if not explicit or len(explicit) != len(template.parameters):
        return False
    has_pack = any(each.is_pack for each in template.parameters)
    return not has_pack and not any(map(types.is_dependent, explicit))


def _leave_unknown(
    template: Template, given: list[Binding | None], position: int, unknown: Unknown
) -> None:
    """Whatever only an argument of the host's could have told us is unknown too."""
    assert isinstance(template.declaration, FunctionDeclaration)
    written = template.declaration.parameters[: position + 1][-1:]
    mentioned = {token.text for each in written for token in each.type}
    for index, parameter in enumerate(template.parameters):
        if given[index] is None and parameter.name in mentioned:
            if parameter.is_pack:
                raise unknown.error
            given[index] = unknown


def _match_argument(matcher: Matcher, pattern: Type, argument: Expression) -> bool:
    actual = argument.type
    if not pattern.is_dependent or isinstance(actual, Unknown):
        return True
    if isinstance(argument, Braced):
        return _match_braced(matcher, types.without_reference(pattern), argument)
    if isinstance(argument, FunctionName) and not argument.function:
        return _match_overloads(matcher, pattern, argument)
    if isinstance(pattern, Reference):
        is_lvalue = isinstance(argument, Place) and not argument.is_expiring
        is_rvalue = pattern.is_rvalue
        pattern = pattern.referent
        if is_rvalue and is_lvalue and _forwards(pattern):
            actual = actual.reference()
    else:
        actual = types.decayed(actual)
    if isinstance(pattern, Pointer) and isinstance(actual, Pointer):
        pattern, actual = pattern.pointee, actual.pointee
        while isinstance(pattern, Pointer) and isinstance(actual, Pointer) and pattern.is_const:
            pattern, actual = pattern.pointee, actual.pointee  # qualifiers may be added further in
    if isinstance(pattern, types.MemberPointer) and isinstance(actual, types.MemberPointer):
        member = actual.member.qualified(pattern.member.qualifiers)  # it may gain a `const`
        actual = actual.owner.pointer_to_member(member).qualified(actual.qualifiers)
    if not pattern.is_dependent:
        return True
    if isinstance(actual, types.Signature):  # which takes no qualifiers
        return matcher.match(pattern.plain, actual)
    if not isinstance(pattern, Class):
        return matcher.match(pattern, actual.qualified(pattern.qualifiers))
    if not isinstance(actual, Class):
        return isinstance(actual, Unknown)
    return _match_class(matcher, pattern.plain, actual, argument.token)


def _match_overloads(matcher: Matcher, pattern: Type, name: FunctionName) -> bool:
    """Unless just one of them fits, nothing is deduced."""
    before, outcomes = matcher.found, []
    for each in function_values.alternatives(name):
        matcher.found = {}
        if _match_argument(matcher, pattern, each):
            outcomes.append(each)
    matcher.found, matcher.conflict = before, ""
    return len(outcomes) != 1 or _match_argument(matcher, pattern, outcomes[0])


def _forwards(referent: Type) -> bool:
    return isinstance(referent, Placeholder) and not referent.qualifiers and referent.may_forward


def _match_class(matcher: Matcher, pattern: Type, actual: Class, use: Token) -> bool:
    """If not the class itself, one of its bases may fit. Two that do leave nothing deduced."""
    before = matcher.found
    outcomes: dict[Type, dict[Type, Binding]] = {}
    pending = [actual.plain]
    for type_ in pending:
        matcher.found = dict(before)
        if matcher.match(pattern, type_):
            outcomes[type_] = matcher.found
        elif isinstance(type_, Class) and classes.is_defined(type_.record, use):
            pending += [base.type for base in type_.record.bases if isinstance(base.type, Class)]
    matcher.found = next(iter(outcomes.values())) if len(outcomes) == 1 else before
    return len(outcomes) == 1


def _match_braced(matcher: Matcher, pattern: Type, braced: Braced) -> bool:
    if isinstance(pattern, Array):
        element: Argument = pattern.element.plain
        if isinstance(pattern.bound, Type):
            matcher.match(pattern.bound, types.Value(types.SIZE, len(braced.elements)))
    elif isinstance(pattern, Class) and pattern.record.is_instance_of("std::initializer_list"):
        element = pattern.record.arguments[0]
    else:
        return True
    assert isinstance(element, Type)
    return all(_match_argument(matcher, element, each) for each in braced.elements)


def result_pattern(template: Template, use: Token) -> tuple[list[Binding], Type]:
    assert isinstance(template.declaration, FunctionDeclaration)
    scope, bindings = template_arguments.bind_placeholders(template, use)
    return bindings, type_ids.resolve(template.declaration.result, scope, use)


def from_signature(
    template: Template, explicit: Sequence[Argument], special: Function, use: Token
) -> Function:
    """The instance that `template <>` means, which has just the types that `special` has."""
    functions.signature(special)
    actuals = [each.type.plain for each in special.parameters if each.type]
    return from_types(template, explicit, actuals, functions.declared_result(special), use)


def from_types(
    template: Template,
    explicit: Sequence[Argument],
    actuals: Sequence[Type],
    returned: Type,
    use: Token,
) -> Function:
    """Deduces from the types of the parameters and the result. The instance may have others."""
    assert isinstance(template.declaration, FunctionDeclaration)
    bindings, patterns = patterns_of(template, explicit, use)
    matcher = Matcher(bindings)
    matcher.match_all([*map(_unforwarded, patterns, actuals)], actuals)
    given = matcher.result()
    open_bindings = template_arguments.placeholders(template, given)
    with suppress(SourceError):  # what is still open may be in the result
        scope, bindings = template_arguments.bind(template, open_bindings, use)
        matcher = Matcher(bindings)
        result = type_ids.resolve(template.declaration.result, scope, use)
        matcher.match(result, returned)
        given = matcher.result()
    return instantiate(template, given, use)


def _unforwarded(pattern: Argument, actual: Type) -> Argument:
    """The `T` of a `T &&` takes all of an lvalue reference."""
    if isinstance(pattern, Reference) and isinstance(actual, Reference) and not actual.is_rvalue:
        return pattern.referent if pattern.is_rvalue and _forwards(pattern.referent) else pattern
    return pattern


def from_result(template: Template, target: Type, use: Token) -> Function:
    """For `template <class T> operator T()`."""
    bindings, pattern = result_pattern(template, use)
    matcher = Matcher(bindings)
    result = types.without_reference(pattern).plain
    if pattern.is_dependent and not matcher.match(result, target.plain):
        raise SourceError(use, f"'{target}' does not match '{pattern}'")
    return instantiate(template, matcher.result(), use)


def deduce_auto(declared: Type, initializer: Expression) -> Type:
    """The type of `const auto &x = initializer` and its kin."""
    if isinstance(initializer.type, Unknown):
        raise initializer.type.error
    placeholder = Placeholder("auto")
    matcher = Matcher([placeholder])
    pattern = _replace_auto(declared, placeholder)
    pattern = pattern if isinstance(pattern, Reference) else pattern.plain
    is_match = _match_argument(matcher, pattern, initializer)
    found = matcher.found.get(placeholder)
    if not is_match or not isinstance(found, Type):
        source = "a braced list" if isinstance(initializer, Braced) else f"'{initializer.type}'"
        raise SourceError(initializer.token, f"cannot deduce '{declared}' from {source}")
    return _replace_auto(declared, found)


def _replace_auto(type_: Type, replacement: Type) -> Type:
    if isinstance(type_, Pointer):
        return _replace_auto(type_.pointee, replacement).pointer().qualified(type_.qualifiers)
    if isinstance(type_, types.MemberPointer):
        member = _replace_auto(type_.member, replacement)
        return type_.owner.pointer_to_member(member).qualified(type_.qualifiers)
    if isinstance(type_, Reference):
        return _replace_auto(type_.referent, replacement).reference(type_.is_rvalue)
    return replacement.qualified(type_.qualifiers)


def deduced_part(type_: Type) -> types.Deduced | None:
    while isinstance(type_, (Pointer, Reference)):
        type_ = type_.pointee if isinstance(type_, Pointer) else type_.referent
    if isinstance(type_, types.MemberPointer):
        return deduced_part(type_.member)
    return type_ if isinstance(type_, types.Deduced) else None
