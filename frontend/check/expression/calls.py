"""Function calls."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from ...constants import evaluator
from ...errors import SourceError, UndecidedError
from ...model import tree, types
from ...model.entities import Argument, Entity, Function, Name, Namespace, Scope, Template, Variable
from ...model.tree import Expression
from ...model.types import Class, Pointer, Reference, Unknown
from ...names import lookup, terminals
from ...source import Token
from ...syntax.brackets import find
from ...syntax.parser import Syntax
from ..conversion import conversions, overloads, ranking
from ..function import functions
from ..objects import special_members, virtuals
from . import builtins, expressions, function_values, member_pointers, members, printf, privacy

_TOKENS_OF_A_CALL = 50


def check_arguments(arguments: Syntax, scope: Scope) -> list[Expression]:
    return [expressions.check_operand(each, scope) for each in arguments.children]


def check_call(syntax: Syntax, scope: Scope) -> Expression:
    callee, written = syntax.children
    plain_call = syntax if callee.kind == "name" else None
    while callee.kind == "parenthesized":
        callee = callee.children[0]
    if callee.kind == "name":
        name: Name = callee.children[0]
        if name.text in builtins.BUILTINS and not name.entities:
            return builtins.check(name, check_arguments(written, scope), scope)
        if all(map(lookup.is_function, name.entities)):
            return _call_named(name, check_arguments(written, scope), scope, plain_call)
    if callee.kind == "member_pointer":
        return member_pointers.check(callee, scope, written)
    if callee.kind in ("member", "arrow"):
        this, name = members.object_of(callee, scope), callee.children[1]
        if (special := members.special_call(this, name, written)) is not None:
            return special
        found = members.find(this, name)
        if lookup.is_function(found[0]):
            arguments = check_arguments(written, scope)
            function = resolve(name.text, found, this, arguments, name.token, name.arguments)
            privacy.check(function, this.type, name.token, scope)
            privacy.check_object(function, this, name.token, scope)
            return make(function, this, arguments, name.token, name.is_qualified)
        called = members.access(this, found[0], name.token, scope)
    else:
        called = expressions.check(callee, scope)
    return call_value(called, written, scope)


def call_value(called: Expression, written: Syntax, scope: Scope) -> Expression:
    arguments = check_arguments(written, scope)
    if types.signature_in(called.type):
        return function_values.call(called, arguments, written.token, expressions.is_host(scope))
    result = call_object(called, arguments, written.token)
    privacy.check_result(result, scope)
    return result


def _call_named(
    name: Name, arguments: list[Expression], scope: Scope, plain_call: Syntax | None
) -> Expression:
    """Only in a `plain_call`, without parentheses around the name, do the arguments find more."""
    entities = name.entities
    this = None
    owners = [
        each.owner for each in entities if isinstance(each, (Function, Template)) and each.owner
    ]
    if owners:
        # Naming `this` may capture it, so that waits until a non-static member is chosen.
        this = members.implicit_object(scope.unevaluated(), owners[0], name.token, name.qualifier)
    elif plain_call and not name.is_qualified:
        entities = lookup.with_associated(
            entities, name.text, arguments, name.token, scope, plain_call
        )
    if not entities:
        raise name.error or SourceError(name.token, f"'{name.text}' is not declared")
    function = resolve(name.text, entities, this, arguments, name.token, name.arguments)
    if len(entities) > 1 and not scope.is_templated:
        _refuse_later_bases(function, arguments, name.token)
    if name.qualifier:
        privacy.check(function, name.qualifier, name.token, scope)
    if function.has_this and function.owner:
        this = members.implicit_object(scope, function.owner, name.token, name.qualifier)
        if this is None:
            raise SourceError(name.token, f"'{function.qualified_name}' needs an object")
    this = this if function.has_this else None
    return make(function, this, arguments, name.token, name.is_qualified)


def _refuse_later_bases(function: Function, arguments: list[Expression], use: Token) -> None:
    """We know all of a class at once. Before its definition, C++ would choose another overload."""
    for parameter, argument in zip(function.parameters, arguments, strict=False):
        given, wanted = argument.type, types.without_reference(parameter.type or types.VOID)
        if isinstance(given, Pointer) and isinstance(wanted, Pointer):
            given, wanted = given.pointee, wanted.pointee
        if not isinstance(given, Class) or given.record.scope.frame or use.order < 0:
            continue
        record, body = given.record, given.record.declaration.body
        is_later = body and body[0].order > use.order and isinstance(record.scope.owner, Namespace)
        if is_later and ranking.base_distance(given, wanted, use):
            message = f"'{given}' is not defined yet, so its bases cannot choose an overload here"
            raise UndecidedError(use, message, [(record.token, "define it before the call")])


def call_object(callee: Expression, arguments: list[Expression], use: Token) -> Expression:
    if isinstance(callee, tree.FunctionName):  # as in `(&overloaded)(x)`
        return call(callee.token.text, callee.entities, None, arguments, use, callee.explicit)
    found = members.operator_of(callee, "operator()", use)
    if not found:
        raise SourceError(callee.token, f"'{callee.type}' cannot be called")
    return call("operator()", found, callee, arguments, use)


def resolve(
    name: str,
    entities: Sequence[Entity],
    this: Expression | None,
    arguments: list[Expression],
    use: Token,
    explicit: Sequence[Argument] | None = None,
) -> Function:
    failures: overloads.Failures = []
    candidates = overloads.viable(entities, arguments, use, failures, explicit, this)
    return overloads.choose(name, candidates, failures, arguments, use).function


def call(
    name: str,
    entities: Sequence[Entity],
    this: Expression | None,
    arguments: list[Expression],
    use: Token,
    explicit: Sequence[Argument] | None = None,
) -> Expression:
    return make(resolve(name, entities, this, arguments, use, explicit), this, arguments, use)


def dereference(pointer: Expression, is_expiring: bool = False) -> Expression:
    assert isinstance(pointer.type, Pointer)
    if isinstance(pointer.type.pointee, Unknown):
        raise pointer.type.pointee.error
    place = tree.Dereference(pointer.type.pointee, pointer.token, pointer)
    place.is_expiring = is_expiring
    return place


def pass_arguments(
    function: Function, arguments: Sequence[Expression], use: Token
) -> list[Expression]:
    if "delete" in function.declaration.specifiers:
        notes = [(function.token, "it is deleted here")]
        raise SourceError(use, f"'{function.qualified_name}' is deleted", notes)
    passed = []
    for index, parameter in enumerate(function.parameters):
        assert parameter.type is not None
        is_given = index < len(arguments)
        argument = arguments[index] if is_given else _default_argument(function, parameter, use)
        passed.append(pass_as(argument, parameter.type))
    return passed


def _default_argument(function: Function, parameter: Variable, use: Token) -> Expression:
    scope, written = function.scope, parameter.declaration.initializer
    if find(written, ("(",)) < len(written) and not function.is_library:
        scope.unit.count_tokens(_TOKENS_OF_A_CALL, use)  # which may have default arguments too
    with scope.unit.instantiating(use, function):
        syntax = terminals.parse_tokens("variable_initializer", written, scope, use)
        return expressions.check(syntax.children[0], scope)


def pass_as(argument: Expression, type_: types.Type) -> Expression:
    try:
        converted = conversions.convert(argument, type_)
        return conversions.address_of(converted) if isinstance(type_, Class) else converted
    except UndecidedError as error:  # such as a host class that we cannot lay out
        return tree.HostValue(type_, argument.token, error)


def make(
    function: Function,
    this: Expression | None,
    arguments: Sequence[Expression],
    use: Token,
    is_qualified: bool = False,
) -> Expression:
    function.scope.unit.note_call(function, arguments)
    if this and (assignment := special_members.trivial_assignment(function, this, arguments, use)):
        return assignment
    is_printf = function.name == "printf" and function.is_library
    if is_printf and (direct := printf.direct_call(arguments, use)):
        return direct
    passed = pass_arguments(function, arguments, use)
    if this and function.has_this and function.owner:
        owner = members.as_base(conversions.place(this), function.owner)
        passed.insert(0, conversions.address_of(owner))
    result = functions.result_of(function, use)
    returned = result.referent.pointer() if isinstance(result, Reference) else result
    is_virtual = this is not None and not is_qualified and virtuals.needs_table(function, this)
    node: Expression = tree.Call(returned, use, function, passed, is_virtual=is_virtual)
    if "consteval" in function.declaration.specifiers:
        node = _evaluated_now(node)
    if this and not function.has_this and this.has_effects():
        node = conversions.after(this, node)
    return dereference(node, result.is_rvalue) if isinstance(result, Reference) else node


def _evaluated_now(call: Expression) -> Expression:
    """Its arguments need not be constants inside another `consteval` function."""
    with suppress(evaluator.NotConstantError):
        if isinstance(number := evaluator.evaluate(call), (int, float)):
            return tree.Constant(call.type, call.token, number)
    return call
