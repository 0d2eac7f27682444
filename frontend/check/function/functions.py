"""A function's signature, its definition and its body, each worked out when first needed."""

from __future__ import annotations

from ...constants import evaluator
from ...errors import SourceError, UndecidedError
from ...model import types
from ...model.entities import Frame, Function, Pack, Scope, Variable
from ...model.types import Pointer, Type
from ...names import type_ids
from ...source import Token
from ...syntax.declarations import CONSTRUCTOR, DESTRUCTOR, VariableDeclaration
from ...templates import constraints, deduction, ordering, packs
from ..conversion import conversions
from ..objects import special_members
from . import definitions, statements


def is_constructor(function: Function) -> bool:
    return function.name == CONSTRUCTOR


def is_explicit(function: Function) -> bool:
    if condition := function.declaration.explicit_if:
        return evaluator.condition(condition, function.scope, function.token)
    return "explicit" in function.declaration.specifiers


def this_type(function: Function) -> Pointer:
    assert function.owner is not None
    written = function.declaration.qualifiers
    qualifiers = types.CONST if "const" in written else 0
    if "volatile" in written:
        qualifiers |= types.VOLATILE
    return function.owner.type.qualified(qualifiers).pointer()


def enter(function: Function, is_host: bool = False) -> tuple[Scope, list[Variable]]:
    """A new scope for the function's body, with its parameters in it."""
    scope = function.scope.child()
    scope.frame, scope.is_unevaluated = Frame(function, is_host), False
    parameters: list[Variable] = []
    for written in function.declaration.parameters:
        scopes = packs.element_scopes(written.type, scope) if written.is_pack else [(scope, False)]
        variables = [_parameter(written, inner, scope, is_host) for inner, _ in scopes]
        if written.is_pack:
            packs.declare(scope, Pack(written.name, written.token, scope, [*variables]))
        elif written.name:
            scope.add(variables[0])
        parameters += variables
    return scope, parameters


def _parameter(written: VariableDeclaration, inner: Scope, scope: Scope, is_host: bool) -> Variable:
    """Its type is read in `inner`, which may hold one element of a pack."""
    type_ = type_ids.resolve_or_unknown(written.type, inner, written.token, is_host)
    if type_.plain is types.VOID:
        raise SourceError(written.token, "a parameter cannot be of type 'void'")
    if isinstance(type_, (types.Array, types.Signature)):
        type_ = types.decayed(type_)
    variable = Variable(written.name, written.token, scope, written, type_, scope.frame)
    variable.is_parameter = True
    return variable


def signature(function: Function) -> Scope:
    if function.parameter_scope is None:
        function.parameter_scope, function.parameters = enter(function)
    return function.parameter_scope


def check_constraints(function: Function) -> None:
    if function.declaration.constraints:
        constraints.check(function.declaration, signature(function))


def as_result(type_: Type) -> Type:
    """Only objects keep their qualifiers when they are returned."""
    return type_ if isinstance(type_, (types.Class, types.Deduced)) else type_.plain


def declared_result(function: Function) -> Type:
    if function.result is None:
        written = function.declaration.result
        result: Type = types.VOID
        if function.name not in (CONSTRUCTOR, DESTRUCTOR):
            if not written:
                raise UndecidedError(function.token, f"'{function.name}' has no return type")
            # Only a trailing return type sees the parameters.
            is_trailing = "->" in function.declaration.specifiers
            scope = signature(function) if is_trailing else function.scope
            result = as_result(type_ids.resolve_or_unknown(written, scope, function.token))
        if isinstance(result, types.Array):
            raise SourceError(function.token, "a function cannot return an array")
        function.result = result
    return function.result


def result_of(function: Function, use: Token) -> Type:
    if (result := function.result) is None:
        with function.scope.unit.instantiating(use, function):
            result = declared_result(function)
    if deduction.deduced_part(result) is None:
        return result
    definition = definition_of(function, use)
    check_body(definition, use)
    result = declared_result(definition)
    if deduction.deduced_part(result) is None:
        return result
    if not definition.errors:
        raise SourceError(use, f"the return type of '{function.display_name}' is not deduced yet")
    if "default" in definition.declaration.specifiers:
        special_members.refuse_deleted(definition, use)
    error = definition.errors[0]
    notes = [*error.notes, (use, f"in '{function.qualified_name}', called here")]
    raise UndecidedError(error.token, error.message, notes, error.candidates)


def check_body(function: Function, use: Token) -> None:
    """Errors are kept with the function: they count only if a kernel reaches it."""
    if function.body is None and not function.is_being_checked and is_defined(function):
        function.is_being_checked = True
        try:
            with function.scope.unit.instantiating(use, function):
                function.body = statements.check_function(function)
        finally:
            function.is_being_checked = False


def is_defined(function: Function) -> bool:
    return function.declaration.body is not None or "default" in function.declaration.specifiers


def same_parameters(first: Function, second: Function) -> bool:
    def key(function: Function) -> object:
        signature(function)
        types_ = [each.type.plain for each in function.parameters if each.type]
        spelled = [str(each) if conversions.unknown_in(each) else each for each in types_]
        return spelled, function.declaration.qualifiers & {"const", "volatile", "&", "&&"}

    return key(first) == key(second)


def are_redeclarations(first: Function, second: Function) -> bool:
    return not (is_defined(first) and is_defined(second)) and is_same(first, second)


def is_same(first: Function, second: Function) -> bool:
    """Whether two declarations, or instances of them, stand for one function."""
    homes = [definitions.home(each).owner for each in (first, second)]
    if homes[0] is not homes[1] or not same_parameters(first, second):
        return False
    if first.template and second.template:
        return first.arguments == second.arguments and ordering.are_redeclarations(
            first.template, second.template, first.token
        )
    return not first.template and not second.template and constraints.are_alike(first, second)


def definition_of(function: Function, use: Token) -> Function:
    """The declaration of this function that has the body; the function itself if none has."""
    if function.definition is None:
        function.definition = function
        may_be_specialized = function.name in function.scope.unit.specialized_names
        may_be_elsewhere = may_be_specialized or not is_defined(function)
        if may_be_elsewhere and (found := definitions.find(function, use)):
            function.definition = found.definition = found
            if function.is_library and not found.is_library:
                function.scope.unit.customize()
    return function.definition
