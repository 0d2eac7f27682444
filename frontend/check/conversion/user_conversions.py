"""Converting constructors and conversion functions."""

from __future__ import annotations

from contextlib import suppress

from ...errors import SourceError
from ...model import types
from ...model.entities import Entity, Function, Record, Template
from ...model.tree import Expression
from ...model.types import Class, Pointer, Reference, Type
from ...names import classes
from ...source import Token
from ...syntax.declarations import CONVERSION, FunctionDeclaration
from ...templates import deduction
from ..expression import calls
from ..function import functions
from ..objects import initialization
from . import overloads, ranking


def conversion_functions(record: Record, use: Token) -> list[Entity]:
    """A class's own hide those of its bases that convert to the same type."""
    own = classes.members(record, use).names.get(CONVERSION, [])
    inherited = [
        each
        for base in record.bases
        if isinstance(base.type, Class)
        for each in conversion_functions(base.type.record, use)
    ]
    if not own or not inherited:
        return own or inherited
    hidden = set(map(_target_of, own))
    return own + [each for each in inherited if _target_of(each) not in hidden]


def _target_of(conversion: Entity) -> object:
    if isinstance(conversion, Function):
        return functions.declared_result(conversion)
    assert isinstance(conversion, Template)
    assert isinstance(conversion.declaration, FunctionDeclaration)
    names = [each.name for each in conversion.parameters]
    written = conversion.declaration.result
    return tuple(names.index(each.text) if each.text in names else each.text for each in written)


def result_of(function: Function, use: Token) -> Expression:
    """A stand-in for a call of the function, to rank what follows it."""
    result = functions.result_of(function, use)
    if isinstance(result, Reference):
        return calls.dereference(Expression(result.referent.pointer(), use), result.is_rvalue)
    return Expression(result, use)


def best(
    expression: Expression, target: Type, allow_explicit: bool = False
) -> list[overloads.Candidate]:
    """The best ways from an expression to a type; more than one is ambiguous."""
    use, source = expression.token, expression.type
    candidates: list[overloads.Candidate] = []
    if isinstance(target, Class) and classes.is_defined(target.record, use):
        candidates += initialization.viable_constructors(
            target.record, [expression], use, [], allow_explicit, allow_user=False
        )
    if isinstance(source, Class):
        for entity in conversion_functions(source.record, use):
            if isinstance(entity, Template):
                with suppress(SourceError):
                    entity = deduction.from_result(entity, types.without_reference(target), use)
            if not isinstance(entity, Function):
                continue
            is_explicit = functions.is_explicit(entity)
            after = ranking.of(result_of(entity, use), target, allow_user=False)
            if after and (not is_explicit or (allow_explicit and after.rank == ranking.EXACT)):
                found = overloads.viable([entity], [], use, [], this=expression)
                candidates += [each._replace(after=after) for each in found]
    return overloads.best_ones(candidates, use)


def apply(expression: Expression, target: Type, allow_explicit: bool = False) -> Expression | None:
    """The result of the conversion function or constructor; a standard conversion may follow."""
    found = best(expression, target, allow_explicit)
    if len(found) > 1:
        notes = [(each.function.token, "it could be this one") for each in found]
        message = f"the conversion from '{expression.type}' to '{target}' is ambiguous"
        raise SourceError(expression.token, message, notes)
    if not found:
        return None
    function = found[0].function
    if functions.is_constructor(function):
        assert isinstance(target, Class)
        return initialization.construct(target.record, function, [expression], expression.token)
    return calls.make(function, expression, [], expression.token)


def scalar_type(expression: Expression) -> Type | None:
    """The one scalar type that an object converts to by itself, for the built-in operators."""
    assert isinstance(expression.type, Class)
    use = expression.token
    found: dict[Function, Type] = {}
    functions_ = conversion_functions(expression.type.record, use)
    candidates = overloads.viable(functions_, [], use, [], this=expression)
    for function in (each.function for each in candidates):
        result = result_of(function, use).type
        if not functions.is_explicit(function) and not isinstance(result, Class):
            found[function] = types.decayed(result)
    results = set(found.values())
    if len(results) > 1 and len({isinstance(each, Pointer) for each in results}) == 1:
        rivals = [each for each in candidates if each.function in found]  # one may be `const`
        results = {found[each.function] for each in overloads.best_ones(rivals, use)}
    return results.pop() if len(results) == 1 else None
