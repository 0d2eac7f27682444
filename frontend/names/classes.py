"""A class's members and bases, entered when something first looks inside it."""

from __future__ import annotations

from collections.abc import Iterator

from .. import limits
from ..check.function import local_declarations
from ..check.objects import special_members, virtuals
from ..errors import LimitError, SourceError, UndecidedError, unsupported
from ..model.entities import Alias, Enumeration, Field, Record, Scope
from ..model.types import Class, Type, Unknown
from ..preprocess import gaps
from ..source import Token, Tokens
from ..syntax.declarations import StaticAssertion
from ..syntax.outline import members_of
from ..templates import dependence, instances, packs
from . import declare, lookup, type_ids

SELF = "__self"  # how the implicit members, which all classes share, spell their class
_BASE_WORDS = ("public", "protected", "private", "virtual")


def members(record: Record, use: Token) -> Scope:
    if record.members is not None:
        return record.members
    try:
        with record.scope.unit.instantiating(use, record):
            return _enter_members(record, use)
    except SourceError as error:
        record.members, record.bases, record.fields, record.friends = None, [], [], {}
        record.folded.clear()
        if record.declaration.body is None:
            error.notes.pop()
            raise
        # What goes wrong inside a class is never a mere substitution failure.
        if isinstance(error, UndecidedError):
            raise
        raise UndecidedError(error.token, error.message, error.notes) from None


def all_members(record: Record, use: Token) -> Scope:
    """Also those of a library class that nobody has looked up."""
    scope = members(record, use)
    for name in list(record.folded):
        declare.unfold(record, name)
    return scope


def _enter_members(record: Record, use: Token) -> Scope:
    outer = instances.choose_definition(record, use)
    declaration = record.declaration
    if declaration.body is None:
        notes = [(record.token, "it is only declared here")]
        raise SourceError(use, f"'{record.qualified_name}' is incomplete", notes)
    scope = record.members = outer.child(record)
    record.base_count = 0
    scope.add(record)
    scope.add(Alias(SELF, record.token, scope, None, record.type))
    for written in declaration.bases:
        _add_bases(record, written, outer)
    opaque: list[Enumeration] = []  # these may be defined outside the class
    for each in members_of(declaration):
        if gaps.is_gap(each.token):
            raise gaps.error_at(each.token)
        entity = declare.declare(scope, each)
        if isinstance(entity, Record) and entity.declaration.is_anonymous_member:
            _add_anonymous_member(record, entity, use)
        elif isinstance(entity, Enumeration) and entity.declaration.enumerators is None:
            opaque.append(entity)
    for enumeration in opaque:
        for outside, _, _ in instances.out_of_line(record, enumeration.name):
            declare.define_enumeration(enumeration, outside)
    virtuals.note_virtual_functions(record)
    special_members.declare_implicit(record)
    special_members.declare_implicit_equality(record)
    for each in members_of(declaration):
        if isinstance(each, StaticAssertion):
            local_declarations.check_assertion(each, scope)
    return scope


def _add_bases(record: Record, written: Tokens, scope: Scope) -> None:
    words = [token.kind for token in written if token.kind in _BASE_WORDS]
    if len(words) == len(written):
        raise SourceError(record.token, "expected a base class")
    if "virtual" in words:
        record.error = unsupported(written[0], "virtual base classes are")
    default = "private" if record.declaration.key == "class" else "public"
    for tokens, item_scope in packs.expand([written[len(words) :]], scope):
        type_ = type_ids.resolve_or_unknown(tokens, item_scope, tokens[0]).plain
        if isinstance(type_, Unknown):
            record.error = type_.error
            continue
        if not isinstance(type_, Class) or derives_from(type_.record, record, tokens[0]):
            raise SourceError(tokens[0], f"'{type_}' cannot be a base class")
        if "final" in type_.record.declaration.specifiers:
            raise SourceError(tokens[0], f"'{type_}' is final, so it cannot be a base class")
        base = Field("", tokens[0], scope, record, None, type_, is_base=True)
        base.access = next((word for word in words if word != "virtual"), default)
        if not record.is_library:
            base.is_dependent_base = dependence.mentions_parameter(tokens, scope)
        record.bases.append(base)
        record.base_count += 1 + type_.record.base_count
        if record.base_count > limits.BASES:
            raise LimitError(tokens[0], f"a class has more than {limits.BASES:,} bases in all")


def _add_anonymous_member(record: Record, inner: Record, use: Token) -> None:
    assert record.members is not None
    record.fields.append(Field("", inner.token, record.members, record, None, inner.type))
    for entities in members(inner, use).names.values():
        for entity in entities:
            if isinstance(entity, Field):
                record.members.add(entity)


def type_of_field(field: Field) -> Type:
    if field.type is None:
        assert field.declaration is not None
        field.type = type_ids.of_declaration(field.declaration, field.declaration.type, field.scope)
    return field.type


def path_to(record: Record, target: Record, use: Token) -> list[Field] | None:
    """The bases and anonymous members that lead from a class to one of its parts."""
    if record is target:
        return []
    if record.members is None and not is_defined(record, use):
        return None
    paths = [
        [part, *rest]
        for part in record.subobjects
        if not part.name and isinstance(part.type, Class)
        if (rest := path_to(part.type.record, target, use)) is not None
    ]
    if len(paths) > 1:
        raise SourceError(use, f"'{target.type}' is an ambiguous base of '{record.type}'")
    return paths[0] if paths else None


def hierarchy(record: Record) -> Iterator[Record]:
    """The class, and its bases at any depth."""
    yield record
    for base in record.bases:
        if isinstance(base.type, Class):
            yield from hierarchy(base.type.record)


def is_defined(record: Record, use: Token) -> bool:
    try:
        members(record, use)
    except UndecidedError:
        raise
    except SourceError:
        return False
    return True


def derives_from(derived: Record, base: Record, use: Token) -> bool:
    return path_to(derived, base, use) is not None


def no_such_member(record: Record, token: Token, name: str) -> SourceError:
    if record.error:
        return record.error
    scope = members(record, token)
    message = f"'{record.qualified_name}' has no member '{name}'"
    if record.is_of_host:  # it may well have one, so SFINAE must not conclude anything
        return UndecidedError(token, f"we do not know the member '{name}' of '{record.type}'")
    return SourceError(token, message, candidates=lambda: lookup.names_in(scope))
