"""Finds the entities that a name stands for: unqualified, qualified, as a member, and by ADL."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..errors import SourceError, UndecidedError
from ..model.entities import (
    Alias,
    Argument,
    Entity,
    Enumeration,
    Field,
    Function,
    Imported,
    NamedValue,
    Namespace,
    Record,
    Scope,
    Template,
    Variable,
)
from ..model.tree import Expression
from ..model.types import (
    Array,
    Class,
    Enum,
    MemberPointer,
    Pointer,
    Reference,
    Type,
    innermost_element,
    without_reference,
)
from ..source import Token
from ..syntax.brackets import IsValue
from ..syntax.declarations import CONSTRUCTOR, FunctionDeclaration
from ..syntax.parser import Syntax
from ..templates import dependence, packs
from . import classes, declare, reader, type_ids

_END_OF_FILE = 1 << 60
Kinds = tuple[type[Entity], ...]
ANY: Kinds = (Entity,)
TAGS: Kinds = (Record, Enumeration, Template)
SCOPES: Kinds = (Namespace, Record, Enumeration, Alias, Template)


def is_function(entity: Entity) -> bool:
    return isinstance(entity, Function) or (
        isinstance(entity, Template) and isinstance(entity.declaration, FunctionDeclaration)
    )


def unqualified(
    start: Scope, name: str, use: Token, kinds: Kinds = ANY, skip_classes: bool = False
) -> list[Entity]:
    nominated: list[Namespace] = []
    scope: Scope | None = start
    while scope is not None:
        owner = scope.owner
        if owner is None and name not in scope.names and not scope.directives:
            scope = scope.parent
            continue
        if type(owner) is Record:
            found = [] if skip_classes else member(owner, name, use, kinds, scope.is_templated)
        else:
            found = _declared_in(scope, name, use.order, kinds)
        if scope.directives:
            _nominate(scope, use.order, nominated)
        if nominated and isinstance(owner, Namespace):
            # A directive's names count as declared where the two namespaces meet.
            for namespace in nominated:
                if _encloses(owner, namespace):
                    found += _declared_in(namespace.members, name, use.order, kinds)
        if found:
            return found if len(found) == 1 else _settle(found, use)
        scope = scope.parent
    return []


def anywhere(scope: Scope, name: Token, kinds: Kinds) -> list[Entity]:
    """Like `unqualified`, but later declarations count too."""
    late = name.respelled(name.kind, name.text)
    late.order = _END_OF_FILE
    return unqualified(scope, name.text, late, kinds)


def in_namespace(namespace: Namespace, name: str, use: Token, kinds: Kinds = ANY) -> list[Entity]:
    return _settle(_qualified(namespace, name, use.order, kinds, set()), use)


def _qualified(
    namespace: Namespace, name: str, order: int, kinds: Kinds, seen: set[Namespace]
) -> list[Entity]:
    """A using-directive is followed only if the namespace itself does not have the name."""
    seen.add(namespace)
    parts, found = _with_inline(namespace), []
    for part in parts:
        found += _declared_in(part.members, name, order, kinds)
    # Our global names are there even if the file has not included their header.
    if (found and namespace.name) or any(not entity.is_library for entity in found):
        return found
    for other in [each for part in parts for each in _nominated_by(part.members, order)]:
        if other not in seen:
            found += _qualified(other, name, order, kinds, seen)
    return found


def _with_inline(namespace: Namespace) -> list[Namespace]:
    """It, and the inline namespaces in it. An unnamed one is not inline."""
    found = [namespace]
    for each in found:
        if directives := _directives_of(each):
            found += [d for d in directives if isinstance(d, Namespace) and d.name]
    return found


def _directives_of(namespace: Namespace) -> list[Entity]:
    if "" in namespace.unloaded:
        declare.load(namespace, "")
    return namespace.members.directives


def member(
    record: Record, name: str, use: Token, kinds: Kinds = ANY, skip_dependent_bases: bool = False
) -> list[Entity]:
    scope = classes.members(record, use)
    if name in record.folded:
        declare.unfold(record, name)
    if name in scope.names and (found := _declared_in(scope, name, _END_OF_FILE, kinds)):
        return _settle(found, use)
    found = []
    for base in record.bases:
        if isinstance(base.type, Class) and not (skip_dependent_bases and base.is_dependent_base):
            inherited = member(base.type.record, name, use, kinds)
            if found and inherited and found != inherited:
                raise SourceError(use, f"member '{name}' is found in more than one base class")
            found = found or inherited
    return found


def by_arguments(
    name: str, types: list[Type], use: Token, order: int = _END_OF_FILE
) -> list[Entity]:
    """Functions in the namespaces of these types, and the friends of their classes."""
    associated: dict[Entity, None] = {}
    seen: set[Entity] = set()
    for type_ in types:
        _associate(type_, use, associated, seen)
    found: list[Entity] = []
    for entity in associated:
        if isinstance(entity, Record):
            if name in entity.folded:
                declare.unfold(entity, name)
            found += entity.friends.get(name, ())
        elif isinstance(entity, Namespace):
            for namespace in _with_inline(entity):
                found += filter(is_function, _declared_in(namespace.members, name, order))
    return found


def with_associated(
    found: list[Entity],
    name: str,
    arguments: Sequence[Expression],
    use: Token,
    scope: Scope,
    written: Syntax | None = None,
) -> list[Entity]:
    """What is declared after the call counts only in a template, if the `written` call depends."""
    types = [each.type for each in arguments]
    if use.order < 0:  # in the library, which comes before the whole file
        return list(dict.fromkeys(found + by_arguments(name, types, use)))
    associated = by_arguments(name, types, use, use.order)
    with_later = by_arguments(name, types, use) if scope.is_templated else associated
    if with_later != associated and (not written or dependence.has_dependent_type(written, scope)):
        associated = with_later
    return list(dict.fromkeys(found + associated))


def _associate(
    type_: Argument, use: Token, associated: dict[Entity, None], seen: set[Entity]
) -> None:
    while isinstance(type_, (Pointer, Array, Reference)):
        type_ = type_.pointee if isinstance(type_, Pointer) else without_reference(type_)
        type_ = innermost_element(type_)
    if isinstance(type_, MemberPointer):
        _associate(type_.owner, use, associated, seen)
        _associate(type_.member, use, associated, seen)
    if isinstance(type_, Template):
        _associate_surroundings(type_, associated)
    if not isinstance(type_, (Class, Enum)):
        return
    entity = type_.record if isinstance(type_, Class) else type_.enumeration
    if entity in seen:
        return
    seen.add(entity)
    _associate_surroundings(entity, associated)
    if isinstance(entity, Record):
        with suppress(SourceError):
            classes.members(entity, use)
        for part in classes.hierarchy(entity):
            associated[part] = None
            _associate_surroundings(part, associated, is_base=True)
        for argument in entity.arguments:
            _associate(argument, use, associated, seen)


def _associate_surroundings(
    entity: Entity, associated: dict[Entity, None], is_base: bool = False
) -> None:
    """The class that it is a member of, and its namespace with those that this is inline in."""
    outer = entity.scope.enclosing
    if isinstance(outer, Record) and not is_base:
        associated[outer] = None
    while outer is not None and not isinstance(outer, Namespace):
        outer = outer.scope.enclosing
    while outer is not None:
        associated[outer] = None
        is_inline = outer.name and outer in outer.scope.directives
        outer = outer.scope.enclosing if is_inline else None


def _declared_in(scope: Scope, name: str, order: int, kinds: Kinds = ANY) -> list[Entity]:
    owner = scope.owner
    if type(owner) is Namespace and (
        name in owner.unloaded or name in owner.folded or "" in owner.unloaded
    ):
        declare.load(owner, name)
    found: list[Entity] = []
    for entity in scope.names.get(name, ()):
        if entity.order > order:
            continue
        if type(entity) is Imported:
            found += [target for target in _targets(entity) if isinstance(target, kinds)]
        elif kinds is ANY or isinstance(entity, kinds):
            found.append(entity)
    return found


def _targets(imported: Imported) -> list[Entity]:
    if imported.targets is None:
        imported.targets = []  # so that it does not find itself
        targets = []
        for tokens, scope in packs.expand([imported.declaration.target], imported.scope):
            name = reader.read_name(tokens, 0, scope)[0]
            if imported.name == CONSTRUCTOR and isinstance(name.type, Class):
                targets += member(name.type.record, CONSTRUCTOR, imported.token)
            else:
                targets += name.entities
        imported.targets = targets
    return imported.targets


def _nominated_by(scope: Scope, order: int) -> Iterator[Namespace]:
    for directive in scope.directives:
        if directive.order <= order:
            for target in _targets(directive) if isinstance(directive, Imported) else [directive]:
                if isinstance(target, Namespace):
                    yield target


def _nominate(scope: Scope, order: int, nominated: list[Namespace]) -> None:
    for target in _nominated_by(scope, order):
        if target not in nominated:
            nominated.append(target)
            if _directives_of(target):
                _nominate(target.members, order, nominated)


def _encloses(outer: Namespace, inner: Entity | None) -> bool:
    while inner is not None and inner is not outer:
        inner = inner.scope.enclosing
    return inner is not None


def _settle(found: list[Entity], use: Token) -> list[Entity]:
    """An overload set, or the one entity that hides the others."""
    if len(found) < 2:
        return found
    found = list(dict.fromkeys(found))
    if all(map(is_function, found)):
        return found
    users = [entity for entity in found if not entity.is_library]
    if users and all(map(is_function, users)):
        return list(filter(is_function, found))
    found = users or found
    found = [entity for entity in found if not _is_tag(entity)] or found
    if all(map(is_function, found)):
        return found
    if users and len({_meaning(entity) for entity in found}) > 1:
        notes = [(entity.token, "it could be this one") for entity in found]
        raise UndecidedError(use, f"'{use.text}' is ambiguous", notes)
    return [max(found, key=lambda entity: entity.qualified_name.startswith("sycl"))]


def _is_tag(entity: Entity) -> bool:
    return isinstance(entity, (Record, Enumeration))


def _meaning(entity: Entity) -> object:
    return type_ids.type_of_alias(entity) if isinstance(entity, Alias) else entity


def value_test(scope: Scope) -> IsValue:
    """Says of a name that it is surely a variable or a constant."""

    def is_value(token: Token) -> bool:
        try:
            found = unqualified(scope, token.text, token) if token.kind == "NAME" else []
        except SourceError:
            return False
        return bool(found) and isinstance(found[0], (Variable, NamedValue, Field))

    return is_value


def names_in(scope: Scope) -> Iterator[str]:
    """Every name that a scope holds or could load, for proposals."""
    folded = scope.owner.folded if isinstance(scope.owner, (Namespace, Record)) else ()
    yield from (name for name in (*scope.names, *folded) if not name.startswith(("__", "(")))
    if isinstance(scope.owner, Namespace):
        yield from scope.owner.unloaded
    elif isinstance(scope.owner, Record):
        for base in scope.owner.bases:
            if isinstance(base.type, Class) and base.type.record.members:
                yield from names_in(base.type.record.members)


def names_visible_from(scope: Scope | None) -> Iterator[str]:
    nominated: list[Namespace] = []
    while scope is not None:
        yield from names_in(scope)
        _nominate(scope, _END_OF_FILE, nominated)
        scope = scope.parent
    for namespace in nominated:
        yield from names_in(namespace.members)
