"""A variable's type and initializer, and what it means to name it."""

from __future__ import annotations

from ...constants import evaluator
from ...errors import SourceError
from ...model import tree, types
from ...model.entities import Record, Scope, Variable
from ...model.tree import Expression
from ...model.types import Array, Reference, Type
from ...names import terminals, type_ids
from ...source import Token, Tokens
from ...syntax.declarations import VariableDeclaration
from ...templates import class_arguments, deduction, instances
from ..expression import calls, expressions, lambdas, members, privacy, provided, supplied
from . import group_statics, initialization


def refer(variable: Variable, use: Token, scope: Scope) -> Expression:
    type_ = type_of(variable)
    if group_statics.is_one(type_):
        return group_statics.refer(variable, type_, use)
    frame = scope.frame
    if variable.frame is None or "constexpr" in variable.declaration.specifiers:
        if isinstance(type_, Reference) and (address := constant_address(variable, use)):
            return calls.dereference(address)
        place = supplied.refer(variable, type_, use) or _constant(variable, type_, use, scope)
        return members.through_reference(place)
    if variable.frame is frame or scope.is_unevaluated or frame is None or frame.is_host:
        place = members.through_reference(tree.Local(type_, use, variable))
        if scope.is_unevaluated and lambdas.sees_const_copy(variable, scope):
            place.type = place.type.qualified(types.CONST)
        return place
    if evaluator.is_constant(variable):
        return _constant(variable, type_, use, scope)
    return lambdas.capture(variable, use, scope)


def _constant(variable: Variable, type_: Type, use: Token, scope: Scope) -> Expression:
    return tree.Global(type_, use, lambdas.copy_of_constant(variable, scope))


def constant_address(variable: Variable, use: Token) -> Expression | None:
    """A constant pointer has no bytes before it is linked, so its initializer stands for it."""
    try:
        evaluator.constant_of(variable, use, is_strict=False)
    except SourceError:
        return None
    return initializer_of(variable)


def _definition_outside(variable: Variable) -> tuple[VariableDeclaration, Scope] | None:
    owner, is_open = variable.scope.owner, not variable.declaration.initializer
    may_be_specialized = variable.name in variable.scope.unit.specialized_names
    if isinstance(owner, Record) and (is_open or may_be_specialized):
        for declaration, scope, _ in instances.out_of_line(owner, variable.name):
            if isinstance(declaration, VariableDeclaration) and (
                is_open or [] in declaration.template_headers
            ):
                return declaration, scope
    return None


def definition_of(variable: Variable) -> tuple[VariableDeclaration, Scope]:
    return _definition_outside(variable) or (variable.declaration, variable.scope)


def _written_initializer(variable: Variable) -> tuple[Tokens, Scope]:
    declaration, scope = definition_of(variable)
    return declaration.initializer, scope


def has_initializer(variable: Variable) -> bool:
    is_object = isinstance(types.innermost_element(type_of(variable)), types.Class)
    is_declared_only = "extern" in variable.declaration.specifiers
    return bool(_written_initializer(variable)[0]) or (is_object and not is_declared_only)


def _keeps_first_value(variable: Variable, type_: Type) -> bool:
    if not supplied.only_host_writes(type_) or variable.scope.unit.runs_host_code:
        return False
    return "extern" in variable.declaration.specifiers or bool(_written_initializer(variable)[0])


def type_of(variable: Variable) -> Type:
    """Looks at the initializer only if the type depends on it."""
    if variable.type is None:
        declaration = variable.declaration
        if variable.is_being_checked:
            raise SourceError(variable.token, f"the type of '{variable.name}' depends on itself")
        type_ = type_ids.of_declaration(declaration, declaration.type, variable.scope)
        if "constexpr" in declaration.specifiers or _keeps_first_value(variable, type_):
            type_ = type_.qualified(types.CONST)
        lacks_bound = isinstance(type_, Array) and type_.bound is None
        if lacks_bound and (outside := _definition_outside(variable)):
            type_ = type_ids.of_declaration(outside[0], outside[0].type, outside[1])
            type_ = type_.qualified(types.CONST * ("constexpr" in outside[0].specifiers))
            lacks_bound = isinstance(type_, Array) and type_.bound is None
        if deduction.deduced_part(type_) or (lacks_bound and _written_initializer(variable)[0]):
            _check_initializer(variable, type_)
        else:
            variable.type = type_
    assert variable.type is not None
    return variable.type


def initializer_of(variable: Variable) -> Expression:
    type_ = type_of(variable)
    if variable.initializer is None:
        _check_initializer(variable, type_)
    assert variable.initializer is not None
    return variable.initializer


def _check_initializer(variable: Variable, type_: Type) -> None:
    tokens, scope = _written_initializer(variable)
    use = variable.token
    variable.is_being_checked = True
    try:
        form, operands = initialization.read(tokens, scope) if tokens else ("", [])
        is_array = len(operands) == 1 and isinstance(operands[0].type, Array)
        if type_.plain is types.AUTO and not variable.name and is_array:
            # `auto [a, b] = array` copies the array.
            variable.type = operands[0].type.qualified(type_.qualifiers)
            variable.initializer = initialization.memberwise_copy(operands[0])
            return
        if deduced := deduction.deduced_part(type_):
            variable.type = type_ = _deduce(variable, type_, deduced, form, operands)
        try:
            if form:
                value = initialization.initialize(type_, form, operands, use)
            else:
                value = initialization.default(type_, use)
            if isinstance(value, tree.Construct):
                privacy.check_result(value, scope)
        except SourceError as error:
            if not expressions.is_host(scope) or variable.type is None:
                raise
            value = tree.HostValue(type_, use, error)
    finally:
        variable.is_being_checked = False
    if isinstance(type_, Array) and type_.bound is None:
        variable.type = value.type.qualified(type_.qualifiers)
    variable.initializer = value


def _deduce(
    variable: Variable,
    declared: Type,
    deduced: types.Deduced,
    form: str,
    operands: list[Expression],
) -> Type:
    use = variable.token
    if deduced.template:
        instance = class_arguments.deduce(deduced.template, operands, use)
        return instance.qualified(declared.qualifiers)
    if form == "braced" and isinstance(operands[0], tree.Braced):
        operands = operands[0].elements
    if form == "copy" and isinstance(operands[0], tree.Braced) and declared.plain is types.AUTO:
        elements = {types.decayed(each.type) for each in operands[0].elements}
        if len(elements) != 1:
            raise SourceError(use, "the elements of this list must have one type")
        list_ = provided.type_named("initializer_list", use, variable.scope, *elements)
        return list_.qualified(declared.qualifiers)
    if len(operands) != 1:
        raise SourceError(use, f"the type of '{variable.name}' needs one initializer to come from")
    if deduced.plain is types.DECLTYPE_AUTO:
        written = variable.declaration.initializer
        syntax = terminals.parse_tokens("variable_initializer", written, variable.scope, use)
        return expressions.declared_type_of(syntax.children[0], operands[0])
    return deduction.deduce_auto(declared, operands[0])
