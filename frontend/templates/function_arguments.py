"""Functions, and pointers to them, as template arguments.

The `Value` has the type of the pointer or the reference. Its number counts from 1 in the unit's
`function_arguments`, so that 0 is the null pointer.
"""

from __future__ import annotations

from ..check.conversion import conversions, ranking
from ..check.expression import function_values
from ..constants import evaluator
from ..errors import SourceError
from ..model import tree, types
from ..model.entities import Function, Scope
from ..model.tree import Expression, FunctionName
from ..model.types import Pointer, Reference, Type, Value
from ..names import layout
from ..source import Token
from . import addresses, deduction


def is_function(type_: Type) -> bool:
    """Also for a pointer or a reference to one, and for a set of overloads."""
    return type_ is types.OVERLOADED or bool(types.signature_in(types.without_reference(type_)))


def read(written: Expression, scope: Scope) -> Value:
    """A function's name is held as a reference, until a parameter says what is wanted of it."""
    if isinstance(written, FunctionName) and not written.function:
        scope.unit.function_arguments.append(written)
        return Value(written.type, len(scope.unit.function_arguments), written.token.text)
    pointer = conversions.value(written)
    function = evaluator.evaluate(pointer)
    if not isinstance(function, Function):
        return Value(pointer.type.plain, 0)
    type_ = pointer.type.plain if isinstance(written.type, Pointer) else written.type.reference()
    return of_function(function, False, written.token, scope)._replace(type=type_)


def of_function(function: Function, is_pointer: bool, use: Token, scope: Scope) -> Value:
    name, known = function_values.of_function(function, use), scope.unit.function_arguments
    assert name.function is not None
    index = next((i for i, each in enumerate(known) if each.function is name.function), len(known))
    known[index : index + 1] = [name]
    type_ = name.type.pointer() if is_pointer else name.type.reference()
    return Value(type_, index + 1, name.function.qualified_name)


def fit(argument: Value, type_: Type, scope: Scope, use: Token) -> Value:
    if type_.is_dependent:
        return argument
    source = expression(argument, use, scope) or tree.Constant(argument.type, use, 0)
    if isinstance(type_, types.MemberPointer):
        return addresses.fit(source, type_)
    if deduction.deduced_part(type_):
        layout.complete(types.decayed(source.type), use)
        type_ = deduction.deduce_auto(type_, source)
    type_ = types.decayed(type_)
    if isinstance(source, FunctionName) and not source.function:
        source = function_values.chosen(source, type_)
        argument = read(source, scope) if source.type is not types.OVERLOADED else argument
    # A host function may take types that we do not know.
    is_unknown = conversions.unknown_in(type_) or conversions.unknown_in(source.type)
    fits = is_function(type_) and (is_unknown or ranking.of(source, type_, allow_user=False))
    if not fits or source.type is types.OVERLOADED:
        raise SourceError(use, f"the template argument '{argument}' is not a '{type_}'")
    return argument._replace(type=type_)


def expression(value: Value, use: Token, scope: Scope) -> Expression | None:
    """What a parameter with this value stands for; None unless that is a function."""
    if not value.number or not is_function(value.type):
        return None
    name = scope.unit.function_arguments[int(value.number) - 1]
    signature = types.signature_in(types.without_reference(value.type)) or name.type
    name = FunctionName(signature, use, name.function, name.entities, name.explicit)
    is_pointer = not isinstance(value.type, Reference) and name.function
    return conversions.value(name) if is_pointer else name
