"""Classes with virtual functions. A kernel may use their objects, but makes no virtual call.

The pointer to the table is a field like any other. A constructor that runs in a kernel sets it to
null, and no copy or assignment touches it, so an object of the host's stays usable there.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from ...errors import UndecidedError, unsupported
from ...model import tree, types
from ...model.entities import Field, Function, Record
from ...model.types import Array, Class
from ...names import classes
from ...preprocess.lexer import lex_runs
from ...source import Source, Token
from ...syntax.declarations import CONVERSION, DESTRUCTOR, VariableDeclaration
from ...syntax.outline import members_of, outline
from ...syntax.sealing import seal
from ..function import functions


@cache
def _pointer_declaration() -> VariableDeclaration:
    source = Source("<sycl2ptx>/implicit", "void *__vptr = nullptr;", is_library=True)
    declaration = next(outline(seal(lex_runs(source)[0])))
    assert isinstance(declaration, VariableDeclaration)
    return declaration


def note_virtual_functions(record: Record) -> None:
    """Once the class's members are entered. It shares the table's pointer with its first base."""
    assert record.members is not None
    inherits = any(isinstance(b.type, Class) and b.type.record.is_polymorphic for b in record.bases)
    declares = any("virtual" in each.specifiers for each in members_of(record.declaration))
    record.is_polymorphic = inherits or declares
    if declares and not inherits:
        written = _pointer_declaration()
        pointer = Field(written.name, record.token, record.members, record, written)
        pointer.is_vtable_pointer = True
        record.fields.insert(0, pointer)


def _alike(function: Function, record: Record) -> Iterator[Function]:
    """The functions of this class and its bases that it overrides, or that override it."""
    for each in classes.hierarchy(record):
        for other in each.members.names.get(function.name, ()) if each.members else ():
            if isinstance(other, Function) and other.has_this and _overrides(function, other):
                yield other


def _overrides(one: Function, other: Function) -> bool:
    if one.name == CONVERSION:
        return functions.declared_result(one) is functions.declared_result(other)
    return functions.same_parameters(one, other)


def is_virtual(function: Function) -> bool:
    owner = function.owner
    if owner is None or not owner.is_polymorphic or function.template:
        return False
    return any("virtual" in each.declaration.specifiers for each in _alike(function, owner))


def needs_table(function: Function, this: tree.Expression) -> bool:
    """Whether a call without a qualifier depends on more than the object's static type."""
    if not is_virtual(function) or "final" in function.declaration.specifiers:
        return False
    assert isinstance(this.type, Class) and function.owner is not None
    record = this.type.record
    if "final" not in record.declaration.specifiers and not _is_whole_object(this):
        return True
    above = set(classes.hierarchy(function.owner))  # a using-declaration may hide an override
    return any(each.owner not in above for each in _alike(function, record))


def _is_whole_object(this: tree.Expression) -> bool:
    match this:
        case tree.Member():
            return not this.field.is_base
        case tree.Dereference(operand=tree.Binary(left=tree.AddressOf(operand=whole))):
            return isinstance(whole.type, Array)
    return isinstance(this, (tree.Local, tree.Global, tree.Temporary)) or not isinstance(
        this, tree.Place
    )


def refusal(call: tree.Call) -> UndecidedError:
    error = unsupported(call.token, "calls of virtual functions are")
    name = call.function.qualified_name
    return error.noting(call.token, f"to call just this one, write '{name}' or declare it 'final'")


def is_abstract(type_: types.Type, use: Token) -> bool:
    if not isinstance(type_, Class):
        return False
    classes.members(type_.record, use)
    return bool(_pure_functions(type_.record))


def _pure_functions(record: Record) -> list[Function]:
    if not record.is_polymorphic or record.members is None:
        return []
    own = [e for named in record.members.names.values() for e in named if isinstance(e, Function)]
    inherited = [
        pure
        for base in record.bases
        if isinstance(base.type, Class)
        for pure in _pure_functions(base.type.record)
        if pure.name != DESTRUCTOR
        if not any(each.name == pure.name and _overrides(each, pure) for each in own)
    ]
    return inherited + [each for each in own if "0" in each.declaration.specifiers]
