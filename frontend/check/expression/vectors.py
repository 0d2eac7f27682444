"""GNU's and clang's vector types, which the library's `std::__vector` stands for."""

from __future__ import annotations

from ...constants import evaluator
from ...errors import SourceError, unsupported
from ...model import tree, types
from ...model.entities import Argument, Name, Scope
from ...model.tree import Expression
from ...model.types import Class, Floating, Integer, Type, Value
from ...names import layout
from ...source import Token
from ...syntax.attributes import Attribute
from ...templates import arguments as template_arguments
from ..conversion import conversions
from . import calls, members, provided

_MOST_LANES = 1024


def is_vector(type_: Type) -> bool:
    return isinstance(type_, Class) and type_.record.name == "__vector" and type_.record.is_library


def is_extended(type_: Type) -> bool:
    """Whether it is an `ext_vector_type`, which has OpenCL's rules."""
    return (
        is_vector(type_) and isinstance(type_, Class) and str(type_.record.arguments[2]) == "true"
    )


def declared(element: Type, attribute: Attribute, scope: Scope) -> Type:
    use, extends = attribute.token, attribute.name == "ext_vector_type"
    lanes = template_arguments.read(attribute.arguments, scope)[0] if attribute.arguments else None
    if isinstance(lanes, types.Unknown):
        raise lanes.error
    if not extends and (element.is_dependent or types.is_dependent(lanes)):
        return types.NOT_DEDUCIBLE
    is_number = isinstance(element, (Integer, Floating)) and element.plain is not types.BOOL
    if not is_number and not element.is_dependent:
        raise unsupported(use, f"a vector of '{element}' is")
    if lanes is None or not types.is_dependent(lanes):
        size = evaluator.integer(attribute.arguments, scope, use)
        count, rest = (size, 0) if extends else divmod(size, element.size)
        if rest or not 0 < count <= _MOST_LANES or (count & count - 1 and not extends):
            raise SourceError(use, f"{size} is no size for a vector of '{element}'")
        lanes = Value(types.INT, count)
    return of(element, lanes, extends, use, scope)


def of(element: Type, lanes: Argument, extends: bool, use: Token, scope: Scope) -> Type:
    arguments = element.plain, lanes, Value(types.BOOL, int(extends))
    return provided.type_named("__vector", use, scope, *arguments).qualified(element.qualifiers)


def splat(scalar: Expression, target: Type) -> Expression | None:
    """An `ext_vector_type` is made from a number by repeating it."""
    if not is_extended(target) or not types.is_arithmetic(scalar.type):
        return None
    assert isinstance(target, Class)
    found = members.operator_of(Expression(target, scalar.token), "__all", scalar.token)
    return calls.call("__all", found, None, [scalar], scalar.token)


def cast(operand: Expression, target: Type) -> Expression | None:
    """Vectors, and integers, of one size have the same bytes."""
    source, use = operand.type, operand.token
    if repeated := splat(operand, target):
        return repeated
    if not all(is_vector(each) or isinstance(each, Integer) for each in (source, target)):
        return None
    if layout.complete(source, use).size != layout.complete(target, use).size:
        raise SourceError(use, f"there is no cast from '{source}' to '{target}' of another size")
    if source.plain is target.plain:
        return conversions.convert(operand, target.plain)
    return tree.BitCast(target.plain, use, conversions.place(operand))


def named_lanes(vector: Expression, name: Name) -> Expression | None:
    """`v.x` is a place. Several lanes, as in `v.xy` or `v.hi`, give a constant vector."""
    if not is_extended(vector.type):
        return None
    assert isinstance(vector.type, Class) and isinstance(vector.type.record.arguments[1], Value)
    count, use = int(vector.type.record.arguments[1].number), name.token
    half = (count + 1) // 2
    halves = {"lo": range(half), "hi": range(half, 2 * half)}
    halves |= {"even": range(0, 2 * half, 2), "odd": range(1, 2 * half, 2)}
    lanes = halves.get(name.text) or members.lanes_of(name.text)
    if not lanes or (name.text not in halves and max(lanes) >= count):
        raise SourceError(use, f"a vector of {count} lanes has no '{name.text}'")
    found = members.operator_of(vector, "__pick", use)
    return calls.call(name.text, found, vector, [], use, [Value(types.INT, each) for each in lanes])
