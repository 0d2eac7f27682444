"""Template arguments that are constants: numbers, and objects of a class."""

from __future__ import annotations

from ..check.conversion import conversions
from ..check.expression import expressions
from ..check.objects import initialization, variables
from ..constants import arithmetic, evaluator, storage
from ..constants.storage import Stored
from ..errors import SourceError
from ..model import tree, types
from ..model.entities import NamedValue, Scope, Variable
from ..model.types import Class, Deduced, Reference, Type, Unknown, Value
from ..source import Token
from ..syntax.declarations import VariableDeclaration
from ..syntax.parser import Syntax
from . import class_arguments, function_arguments


def read(syntax: Syntax, scope: Scope) -> Value:
    """An object is held as a reference to it, until a parameter says what is wanted of it."""
    if syntax.kind == "name" and (variable := _object_named(syntax)):
        return _reference_to(variable, scope)
    return of_expression(expressions.check(syntax, scope.unevaluated()), scope)


def as_expression(value: Value, use: Token, scope: Scope) -> tree.Expression:
    if function := function_arguments.expression(value, use, scope):
        return function
    if variable := referent(value, scope):
        return variables.refer(variable, use, scope)
    return tree.Constant(value.type, use, value.number)


def of_expression(expression: tree.Expression, scope: Scope) -> Value:
    if function_arguments.is_function(expression.type):
        return function_arguments.read(expression, scope)
    if isinstance(expression, tree.String):  # for a class that is made of one
        return _object(initialization.array_from(expression, expression.type), scope)
    if not isinstance(expression.type, Class):
        return evaluator.number_in(expression)
    return _object(conversions.convert(expression, expression.type.plain), scope)


def _object_named(syntax: Syntax) -> Variable | None:
    """A constant object as an argument, as in `get_specialization_constant<id>`."""
    for entity in syntax.children[0].entities:
        if isinstance(entity, NamedValue) and entity.value:
            return referent(entity.value, entity.scope)
        if isinstance(entity, Variable) and not entity.frame:
            type_ = variables.type_of(entity)
            return entity if isinstance(type_, Class) and type_.is_const else None
    return None


def referent(value: Value, scope: Scope) -> Variable | None:
    if function_arguments.is_function(value.type):
        return None
    return scope.unit.referenced[int(value.number)] if isinstance(value.type, Reference) else None


def reference_to_object(variable: Variable) -> Value | None:
    """None unless it is a constant object, as a `specialization_id` is."""
    type_ = variables.type_of(variable)
    is_fit = isinstance(type_, Class) and type_.is_const
    return _reference_to(variable, variable.scope) if is_fit else None


def _reference_to(variable: Variable, scope: Scope) -> Value:
    referenced = scope.unit.referenced
    if variable not in referenced:
        referenced.append(variable)
    type_ = variables.type_of(variable).reference()
    return Value(type_, referenced.index(variable), variable.name)


def _object(initializer: tree.Expression, scope: Scope) -> Value:
    """Objects with equal members are one argument, so each value gets one constant."""
    type_, use, unit = initializer.type.plain, initializer.token, scope.unit
    stored = evaluator.evaluate(initializer)
    key = type_, storage.to_bytes(stored, type_, use)
    if key not in unit.object_arguments:
        name = f"{type_}{_spell(stored)}"
        declaration = VariableDeclaration(use, name, [], [], specifiers={"constexpr"})
        constant = Variable(name, use, unit.root.members, declaration, type_.qualified(types.CONST))
        constant.initializer, constant.constants[True] = initializer, [stored]
        unit.object_arguments[key] = _reference_to(constant, scope)
    return unit.object_arguments[key]


def _spell(stored: Stored) -> str:
    if isinstance(stored, list):
        return f"{{{', '.join(_spell(each) for each in stored if each is not None)}}}"
    return str(stored)


def fit(argument: Value, type_: Type, scope: Scope, use: Token) -> Value:
    """The argument as a parameter of this type takes it."""
    declared = types.without_reference(type_)
    if isinstance(declared, Unknown):
        raise declared.error
    if function_arguments.is_function(argument.type):
        return function_arguments.fit(argument, type_, scope, use)
    type_ = type_.pointer() if isinstance(type_, types.Signature) else type_
    variable = referent(argument, scope)
    if type_.is_dependent or (variable and isinstance(type_, Reference)):
        return argument
    if variable or isinstance(type_, Class) or (isinstance(type_, Deduced) and type_.template):
        return _through_object(argument, variable, type_, scope, use)
    if declared.plain is argument.type or isinstance(declared, Deduced):
        return argument
    if isinstance(type_, types.Pointer) and argument.type is types.NULL_POINTER:
        return Value(type_, 0)
    if isinstance(type_, types.Integer) and types.is_integral(argument.type):
        if arithmetic.convert(argument.number, type_) != argument.number:
            raise SourceError(use, f"the template argument {argument} does not fit '{type_}'")
        return Value(type_, argument.number)
    raise SourceError(use, f"a template argument of type '{argument.type}' is not a '{type_}'")


def _through_object(
    argument: Value, variable: Variable | None, type_: Type, scope: Scope, use: Token
) -> Value:
    """The argument, the parameter or both are of a class."""
    source: tree.Expression = tree.Constant(argument.type, use, argument.number)
    if variable:
        source = tree.Global(variables.type_of(variable), use, variable)
    if isinstance(type_, Deduced):
        template = type_.template
        type_ = class_arguments.deduce(template, [source], use) if template else source.type.plain
    converted = conversions.convert(source, type_)
    return (
        _object(converted, scope) if isinstance(type_, Class) else of_expression(converted, scope)
    )
