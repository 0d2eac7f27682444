"""`new` and calls of destructors. A kernel cannot allocate, but may make objects in place."""

from __future__ import annotations

from ....core.tuples import NamedTuple
from ...errors import SourceError, unsupported
from ...model import tree, types
from ...model.entities import Scope
from ...model.tree import Expression
from ...model.types import Class, Type
from ...names import layout, lookup, type_ids
from ...source import Token, Tokens
from ...syntax.brackets import group_at, kind_at, skip_name
from ...syntax.declarations import DESTRUCTOR
from ...syntax.keywords import BASIC_TYPES, QUALIFIERS
from ...syntax.parser import Syntax
from ..conversion import conversions, overloads, ranking
from ..function import local_declarations
from ..objects import initialization, special_members, virtuals
from . import calls, throwing


class New(NamedTuple):
    type: Type  # of the object, or of an array's elements
    place: Tokens  # empty unless one object is made in place
    initializer: Tokens
    is_global: bool  # `::new`


def read_new(tokens: Tokens, index: int, scope: Scope) -> tuple[New, int]:
    """The expression whose `new` is at `index`, and its end."""
    use, start, place = tokens[index], index + 1, []
    if kind_at(tokens, start) == "(" and tokens[start].width > 2:
        place, start = group_at(tokens, start), start + tokens[start].width
    end = start
    while kind_at(tokens, end) in (*BASIC_TYPES, *QUALIFIERS, "*") or skip_name(tokens, end) > end:
        end = max(skip_name(tokens, end), end + 1)
    written, initializer = tokens[start:end], []
    if kind_at(tokens, end) == "[":
        place, end = [], end + tokens[end].width
    while kind_at(tokens, end) == "[":
        written, end = written + group_at(tokens, end), end + tokens[end].width
    if kind_at(tokens, end) in ("(", "{"):
        initializer, end = group_at(tokens, end), end + tokens[end].width
    is_global = kind_at(tokens, index - 1) == "::"
    return New(type_ids.resolve(written, scope, use), place, initializer, is_global), end


def check_new(syntax: Syntax, scope: Scope) -> Expression:
    """Of any other `new` only the type is of interest: a kernel may capture its result."""
    (type_, place, initializer, is_global), use = syntax.children[0], syntax.token
    pointer = type_.pointer()
    if not place or (not scope.is_unevaluated and (not scope.frame or scope.frame.is_host)):
        return tree.HostValue(pointer, use, unsupported(use, "'new' is"))
    layout.complete(type_, use)
    address, may_be_null = _address(type_, initialization.read(place, scope)[1], is_global, scope)
    held, declared = local_declarations.hidden_variable(
        use, conversions.change_type(address, pointer), scope, by_reference=False
    )
    if initializer:
        value = initialization.initialize(type_, *initialization.read(initializer, scope), use)
    else:
        value = initialization.default(type_, use)
    made = tree.Load(pointer, use, tree.Local(pointer, use, held))
    start: tree.Statement = tree.Initialize(use, calls.dereference(made), value)
    if may_be_null:
        start = tree.If(use, conversions.to_bool(made), start, None)
    return tree.Compound(pointer, use, [declared, start], made)


def _address(
    type_: Type, place: list[Expression], is_global: bool, scope: Scope
) -> tuple[Expression, bool]:
    """Where the object goes, and whether that may be null."""
    use, name = place[0].token, "operator new"
    found = []
    if isinstance(type_, Class) and not is_global:
        found = lookup.member(type_.record, name, use)
    is_plain = len(place) == 1 and isinstance(types.decayed(place[0].type), types.Pointer)
    if not found:
        found = [e for e in lookup.in_namespace(scope.unit.root, name, use) if not e.is_library]
        is_standard = is_plain and not any(
            each.conversions[1] and each.conversions[1].rank == ranking.EXACT
            for each in overloads.viable(found, [_size_of(type_, use), *place], use, [])
        )
        if is_standard:
            conversions.convert(place[0], types.VOID.pointer())
            return conversions.value(place[0]), False
    if not found:
        raise unsupported(use, "'new' is")
    call = calls.call(name, found, None, [_size_of(type_, use), *place], use)
    assert isinstance(call, tree.Call)
    return call, not throwing.function_may_throw(call.function, use)


def _size_of(type_: Type, use: Token) -> Expression:
    return tree.Constant(types.SIZE, use, type_.size)


def destroy(this: Expression, named: Type | None, use: Token) -> Expression:
    """`this.~named()`"""
    type_ = this.type.plain
    if named is not None and named.plain is not type_:
        raise SourceError(use, f"this destroys a '{named}', but the object is a '{type_}'")
    if isinstance(type_, Class) and special_members.destructor_of(type_.record, use):
        whole = conversions.place(this)
        address = tree.Convert(type_.pointer(), use, conversions.address_of(whole))
        found = lookup.member(type_.record, DESTRUCTOR, use)
        call = calls.call(DESTRUCTOR, found, calls.dereference(address), [], use)
        assert isinstance(call, tree.Call)
        call.is_virtual = virtuals.needs_table(call.function, whole)
        return call
    return tree.Convert(types.VOID, use, conversions.discarded(this))
