"""A constant as it lies in memory: its bytes, and the pointers that only the linker can fill in."""

from __future__ import annotations

from collections.abc import Iterator

from ..errors import unsupported
from ..model import tree, types
from ..model.entities import Function, Scope, Variable
from ..model.types import Array, Class, Type
from ..source import Token
from ..syntax.declarations import VariableDeclaration
from . import evaluator, storage
from .storage import Address, Stored

Link = tuple[int, tree.Expression, int]  # at this byte, the address of a place plus some bytes


def image_of(value: Stored, type_: Type, use: Token, scope: Scope) -> tuple[bytes, list[Link]]:
    links: list[Link] = []
    if _may_hold_pointer(type_):
        cell = [storage.copied(value)]
        for place, offset in _pointers_in(Address(cell, 0), type_, 0):
            links.append(_link(place.cells[place.position], offset, use, scope))
            place.cells[place.position] = 0
        value = cell[0]
    if links and (type_.size % 8 or any(at % 8 for at, _, _ in links)):
        raise unsupported(use, "a packed constant that holds a pointer is")
    return storage.to_bytes(value, type_, use), links


def _may_hold_pointer(type_: Type) -> bool:
    return isinstance(types.innermost_element(type_), (Class, types.Pointer, types.Reference))


def _pointers_in(place: Address, type_: Type, offset: int) -> Iterator[tuple[Address, int]]:
    value = place.cells[place.position]
    if isinstance(value, (Address, Function)):
        yield place, offset
    elif isinstance(value, list) and isinstance(type_, Class):
        for part in type_.record.subobjects:
            yield from _pointers_in(
                Address(value, part.index), part.type or types.INT, offset + part.offset
            )
    elif isinstance(value, list) and isinstance(type_, Array) and _may_hold_pointer(type_):
        for index in range(len(value)):
            at = offset + index * type_.element.size
            yield from _pointers_in(Address(value, index), type_.element, at)


def _link(pointer: Stored, at: int, use: Token, scope: Scope) -> Link:
    if isinstance(pointer, Function):
        return at, tree.FunctionName(types.VOID, use, pointer, [pointer], None), 0
    assert isinstance(pointer, Address)
    whole = pointer.within
    if whole is None:
        raise unsupported(use, "a constant that points to a variable of a function is")
    if isinstance(whole, tree.Temporary):
        whole = _kept(whole, scope)
    return at, whole, pointer.offset


def _kept(temporary: tree.Temporary, scope: Scope) -> tree.Global:
    """One that lives as long as the constant, such as the elements of an `initializer_list`."""
    type_, use = temporary.type.qualified(types.CONST), temporary.token
    if temporary.constant is None:
        value = evaluator.evaluate(temporary.operand, is_strict=False)
        temporary.constant = unnamed_constant("temporary", type_, value, use, scope)
    return tree.Global(type_, use, temporary.constant)


def unnamed_constant(name: str, type_: Type, value: Stored, use: Token, scope: Scope) -> Variable:
    declaration = VariableDeclaration(use, name, [], [], specifiers={"constexpr"})
    constant = Variable(
        name, use, scope.unit.root.members, declaration, type_.qualified(types.CONST)
    )
    constant.constants[True] = [value]
    return constant
