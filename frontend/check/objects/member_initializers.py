"""What a constructor does before its body, and the body of a defaulted assignment."""

from __future__ import annotations

from collections.abc import Iterator

from ...errors import SourceError
from ...model import tree
from ...model.entities import Field, Function, Record, Scope
from ...model.tree import Expression, Statement
from ...model.types import Array, Class, innermost_element
from ...names import classes, layout, reader
from ...source import Token, Tokens
from ...syntax.brackets import find, split
from ...templates import packs
from ..conversion import conversions
from ..expression import calls, members, operators
from . import aggregates, initialization, special_members, variables

# By field, or by the class of a base: the initializer, and the scope that it is read in.
Written = dict[Field | Record, tuple[Tokens, Scope]]


def constructor_prologue(function: Function, scope: Scope) -> list[Statement]:
    """Initialises the bases and fields, in the order of their declaration."""
    record, use = function.owner, function.token
    assert record is not None
    layout.complete(record.type, use)
    this = calls.dereference(members.this_pointer(scope, use))
    written: Written = {}
    for tokens, inner in packs.expand(split(function.declaration.member_initializers), scope):
        at = find(tokens, ("(", "{"))
        target = _target(record, tokens[:at], inner) if 0 < at < len(tokens) else None
        place = tokens[0] if tokens else use
        if target is None:
            raise SourceError(place, f"'{place.text}' is not a field or a base of '{record.type}'")
        if target in written:
            raise SourceError(place, f"'{place.text}' is initialised twice")
        written[target] = tokens[at:], inner
    if record not in written:
        return _initialize_parts(function, this, written, scope)
    if len(written) > 1:
        raise SourceError(use, "a constructor that delegates initialises nothing else")
    value = initialization.initialize(record.type, *initialization.read(*written[record]), use)
    return [tree.Initialize(use, this, value)]


def _target(record: Record, name: Tokens, scope: Scope) -> Field | Record | None:
    # A field is looked up in the class, where a parameter of the same name does not hide it.
    named = classes.members(record, name[0]).names.get(name[0].text, [])
    if len(name) == 1 and named and isinstance(named[0], Field):
        return named[0]
    type_ = reader.read_name(name, 0, scope)[0].type
    is_own = type_ and type_.plain in (record.type, *(base.type for base in record.bases))
    return type_.record if is_own and isinstance(type_, Class) else None


def _initialize_parts(
    function: Function, whole: Expression, written: Written, scope: Scope
) -> list[Statement]:
    assert isinstance(whole.type, Class)
    use = function.token
    copies = "default" in function.declaration.specifiers and function.parameters
    statements: list[Statement] = []
    for part in _parts_to_initialize(whole.type.record, written):
        target = members.field_of(whole, part, use)
        key = target.type.record if part.is_base and isinstance(target.type, Class) else part
        if copies and not part.is_vtable_pointer:
            value = initialization.memberwise_copy(_source_part(function, part, scope))
        elif key in written:
            tokens, inner = written[key]
            form, operands = initialization.read(tokens, inner)
            value = initialization.initialize(target.type, form, operands, tokens[0])
        elif not part.name and not part.is_base:
            statements += _initialize_parts(function, target, written, scope)
            continue
        else:
            value = initialization.of_field(part, scope, use, zero=False)
            if isinstance(value, tree.Uninitialized) and classes.type_of_field(part).is_const:
                initialization.refuse_uninitialized_constant(value.type, part.name, use)
        statements.append(tree.Initialize(use, target, value))
    return statements


def _parts_to_initialize(record: Record, written: Written) -> list[Field]:
    parts = [part for part in record.subobjects if part.name or part.bit_width is None]
    if not record.is_union:
        return parts
    named = [part for part in parts if part in written]
    if len(named) > 1:
        raise SourceError(written[named[1]][0][0], "only one member of a union can be initialised")
    return named or [p for p in parts if not p.declaration or p.declaration.initializer]


def _source_part(function: Function, part: Field, scope: Scope) -> Expression:
    source = variables.refer(function.parameters[0], function.token, scope)
    assert isinstance(source, tree.Place)
    kind = special_members.kind_of(function)
    source.is_expiring = kind in (special_members.MOVE, special_members.MOVE_ASSIGN)
    return members.field_of(source, part, function.token)


def assignment_body(function: Function, scope: Scope) -> list[Statement]:
    assert function.owner is not None
    use = function.token
    this = calls.dereference(members.this_pointer(scope, use))
    pairs = [
        (members.field_of(this, part, use), _source_part(function, part, scope))
        for part in function.owner.subobjects
        if not part.is_vtable_pointer
    ]
    assignments = [each for pair in pairs for each in _assignments(*pair, use, scope)]
    return [*assignments, tree.Return(use, conversions.address_of(this))]


def _assignments(
    target: Expression, source: Expression, use: Token, scope: Scope
) -> Iterator[Statement]:
    element = innermost_element(target.type)
    if isinstance(target.type, Array) and not isinstance(element, Class) and not element.is_const:
        yield tree.Evaluate(use, tree.Assign(target.type, use, target, source))
    elif isinstance(target.type, Array):
        targets, sources = aggregates.elements_of(target), aggregates.elements_of(source)
        for pair in zip(targets, sources, strict=True):
            yield from _assignments(*pair, use, scope)
    else:
        yield tree.Evaluate(use, operators.assign(use.respelled("="), target, source, scope))
