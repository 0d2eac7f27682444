"""Functions that are named without being called, and calls through pointers to them.

A call through a pointer that is a constant becomes a direct call. Any other may still run at
compile time, but no kernel may reach it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...constants import evaluator
from ...errors import SourceError, UndecidedError, unsupported
from ...model import tree, types
from ...model.entities import Argument, Entity, Function, Template
from ...model.tree import Expression, FunctionName
from ...model.types import Class, MemberPointer, Pointer, Reference, Signature, Type
from ...names import function_types, lookup
from ...records import replace
from ...source import Token
from ...templates import arguments as template_arguments
from ...templates import deduction
from ..conversion import conversions, overloads, ranking
from ..function import functions
from . import calls, member_pointers


def of_name(
    entities: Sequence[Entity], explicit: Sequence[Argument] | None, use: Token
) -> FunctionName:
    """Where the name alone does not say which function it is, a conversion must: see `chosen`."""
    if all(map(needs_object, entities)):
        raise SourceError(use, f"'{use.text}' is a member function; call it with '()'")
    return of_overloads([each for each in entities if not needs_object(each)], explicit, use)


def needs_object(entity: Entity) -> bool:
    if not isinstance(entity, (Function, Template)) or not entity.owner:
        return False
    return lookup.is_function(entity) and "static" not in entity.declaration.specifiers


def of_overloads(
    entities: Sequence[Entity], explicit: Sequence[Argument] | None, use: Token
) -> FunctionName:
    name = FunctionName(types.OVERLOADED, use, None, entities, explicit)
    if explicit is None and any(isinstance(each, Template) for each in entities):
        return name
    found = [*_candidates(name, None)]
    if found and all(functions.is_same(found[0], each) for each in found[1:]):
        name.function = _denoted(found[0], use)
        name.type = function_types.of_function(name.function, use)
    return name


def of_function(function: Function, use: Token) -> FunctionName:
    function = _denoted(function, use)
    return FunctionName(function_types.of_function(function, use), use, function, [function], None)


def _denoted(function: Function, use: Token) -> Function:
    """All declarations of a function give the same one."""
    if "delete" in function.declaration.specifiers:
        notes = [(function.token, "it is deleted here")]
        raise SourceError(use, f"'{function.qualified_name}' is deleted", notes)
    return functions.definition_of(function, use)


def _candidates(name: FunctionName, target: Signature | None) -> Iterator[Function]:
    use = name.token
    for entity in name.entities:
        try:
            if isinstance(entity, Template) and target:
                wanted = target.parameters, target.result
                yield deduction.from_types(entity, name.explicit or (), *wanted, use)
            elif isinstance(entity, Template):
                given = template_arguments.distribute(entity, name.explicit or (), use)
                yield deduction.instantiate(entity, given, use)
            elif isinstance(entity, Function) and name.explicit is None:
                functions.check_constraints(entity)
                yield entity
        except UndecidedError:
            raise
        except SourceError:
            continue


def chosen(name: FunctionName, target: Type) -> Expression:
    """The overload that a pointer or a reference of type `target` takes; else the name as it is."""
    target, use = types.without_reference(target), name.token
    wanted = types.signature_in(target.member if isinstance(target, MemberPointer) else target)
    if wanted is None or (name.function and ranking.is_function_of(name.type, wanted)):
        return name
    exact = [ranking.Conversion()] * len(wanted.parameters)
    fitting = [
        overloads.Candidate(each, [*exact])
        for each in _candidates(name, wanted)
        if each.has_this == isinstance(target, MemberPointer)
        if ranking.is_function_of(function_types.of_function(each, use), wanted)
    ]
    best = overloads.best_ones(fitting, use)
    if len(best) != 1 and any(each.is_library for each in name.entities):
        raise unsupported(use, f"'{use.text}' as a '{wanted}' is")  # ours has other overloads
    return _as_value(best[0].function, use) if len(best) == 1 else name


def of_lambda(closure: Expression, target: Type | None) -> Expression | None:
    """The pointer that a lambda without captures converts to, if `target` takes it.

    It points to a static copy of the call operator.
    """
    record = closure.type.record if isinstance(closure.type, Class) else None
    if not (record and record.closure) or record.closure.default or record.closure.explicit:
        return None
    if target and not (isinstance(target, Pointer) and types.signature_in(target)):
        return None
    if record.closure.static_copy is None:
        operator = record.closure.call_operator
        assert operator is not None
        specifiers = {*operator.declaration.specifiers, "static"}
        written = replace(operator.declaration, specifiers=specifiers)
        if isinstance(operator, Template):
            copy: Function | Template = replace(operator, instances={}, patterns={})
        else:
            copy = Function(operator.name, operator.token, operator.scope, operator.declaration)
        copy.declaration, copy.owner = written, record
        record.closure.static_copy = copy
    name = of_name([record.closure.static_copy], None, closure.token)
    function = chosen(name, target) if target else name
    if function.type is types.OVERLOADED or (target and not ranking.of_scalar(function, target)):
        return None
    pointer = conversions.value(function)
    return conversions.after(closure, pointer) if closure.has_effects() else pointer


def _as_value(function: Function, use: Token) -> Expression:
    if function.has_this:
        return member_pointers.to_function(_denoted(function, use), use)
    return of_function(function, use)


def alternatives(name: FunctionName) -> list[Expression]:
    """What a template's argument may be deduced from. Nothing, if a template is among them."""
    if name.explicit is None and any(isinstance(each, Template) for each in name.entities):
        return []
    found = [
        each for each in _candidates(name, None) if "delete" not in each.declaration.specifiers
    ]
    denoted = dict.fromkeys(_denoted(each, name.token) for each in found)
    return [_as_value(each, name.token) for each in denoted]


def call(callee: Expression, arguments: list[Expression], use: Token, is_host: bool) -> Expression:
    """`callee` is a function, or a pointer to one."""
    pointer, signature = conversions.value(callee), types.signature_in(callee.type)
    assert signature is not None
    check_count(signature, arguments, use)
    target = None
    with suppress(evaluator.NotConstantError):
        target = evaluator.evaluate(pointer)
    if isinstance(target, Function):
        return calls.make(target, None, arguments, use)
    return indirect(pointer, signature, [], arguments, target == 0, is_host)


def check_count(signature: Signature, arguments: list[Expression], use: Token) -> None:
    if signature.has_ellipsis:
        raise unsupported(use, "a function with '...' is")
    if len(arguments) != len(signature.parameters):
        spelled = overloads.spell_types(arguments)
        raise SourceError(use, f"a '{signature}' cannot be called with {spelled}")


def indirect(
    pointer: Expression,
    signature: Signature,
    this: list[Expression],
    arguments: list[Expression],
    is_null: bool,
    is_host: bool,
) -> Expression:
    result, use = signature.result, pointer.token
    returned = result.referent.pointer() if isinstance(result, Reference) else result
    if is_host and isinstance(result, Reference):
        raise refusal(use)
    if is_host:  # the search of host code must see that it cannot follow this
        return tree.HostValue(result, use, refusal(use))
    passed = [*this, *map(calls.pass_as, arguments, signature.parameters)]
    node: Expression = tree.IndirectCall(returned, use, pointer, passed)
    if is_null:  # as in `if (hook) hook(x);`, where `hook` is a template's argument
        node = tree.Intrinsic(types.VOID, use, "trap", [])
        if returned is not types.VOID:
            node = conversions.after(node, tree.Zero(returned, use))
    return calls.dereference(node, result.is_rvalue) if isinstance(result, Reference) else node


def refusal(use: Token) -> SourceError:
    error = unsupported(use, "function pointers that are not constants are")
    return error.noting(use, "make it a template argument or 'constexpr', or use a lambda")
