"""Template arguments that are constants: numbers, and objects of a class."""

from __future__ import annotations

from ..check.conversion import conversions
from ..check.expression import expressions
from ..check.objects import initialization, variables
from ..constants import arithmetic, evaluator, images
from ..constants.storage import Address, Stored
from ..errors import SourceError, unsupported
from ..model import tree, types
from ..model.entities import Function, NamedValue, Scope, Variable
from ..model.types import Class, Deduced, Reference, Type, Unknown, Value
from ..source import Token
from ..syntax.parser import Syntax
from . import addresses, class_arguments, deduction, function_arguments

_BRACED = Type("braced list")
_POINTERS = (types.Pointer, types.MemberPointer)


def read(syntax: Syntax, scope: Scope) -> Value:
    """An object is held as a reference to it, until a parameter says what is wanted of it."""
    if syntax.kind == "name" and (variable := _object_named(syntax)):
        return reference_to(variable)
    expression = expressions.check(syntax, scope.unevaluated())
    if isinstance(expression, tree.Braced):
        scope.unit.braced_arguments.append(expression)
        return Value(_BRACED, len(scope.unit.braced_arguments) - 1, "{...}")
    return of_expression(expression, scope)


def as_expression(value: Value, use: Token, scope: Scope) -> tree.Expression:
    if isinstance(value.type, types.Integer):
        return tree.Constant(value.type, use, value.number)
    if value.type is _BRACED:
        return scope.unit.braced_arguments[int(value.number)]
    if function := function_arguments.expression(value, use, scope):
        return function
    if variable := referent(value, scope):
        return variables.refer(variable, use, scope)
    return addresses.expression(value, use, scope)


def of_expression(expression: tree.Expression, scope: Scope) -> Value:
    if isinstance(expression.type, types.Integer):
        return evaluator.number_in(expression)
    if function_arguments.is_function(expression.type):
        return function_arguments.read(expression, scope)
    if isinstance(expression, tree.String):  # for a class that is made of one
        return _object(initialization.array_from(expression, expression.type), scope)
    if isinstance(types.decayed(expression.type), _POINTERS):
        return addresses.read(expression)
    if not isinstance(expression.type, Class):
        number = evaluator.number_in(expression)
        return of_number(number.type, number.number, expression.token)
    return _object(conversions.convert(expression, expression.type.plain), scope)


def of_number(type_: Type, number: int | float, use: Token) -> Value:
    """Arguments are compared with `==`, which fails a NaN and takes -0.0 for 0.0."""
    if not isinstance(number, float):
        return Value(type_, number)
    if str(number) == "nan":
        raise unsupported(use, "a NaN as a template argument is")
    return Value(type_, number, "-0.0" * (str(number) == "-0.0"))


def _object_named(syntax: Syntax) -> Variable | None:
    """One that may be meant itself and not its value, as in `get_specialization_constant<id>`."""
    for entity in syntax.children[0].entities:
        if isinstance(entity, NamedValue) and entity.value:
            return referent(entity.value, entity.scope)
        if isinstance(entity, Variable) and not entity.frame:
            if isinstance(type_ := variables.type_of(entity), Reference):
                return None
            return entity if types.is_aggregate(type_) or not type_.is_const else None
    return None


def referent(value: Value, scope: Scope) -> Variable | None:
    if function_arguments.is_function(value.type):
        return None
    return scope.unit.referenced[int(value.number)] if isinstance(value.type, Reference) else None


def reference_to(variable: Variable) -> Value:
    type_ = variables.type_of(variable).reference()
    return Value(type_, addresses.number_of(variable), variable.name)


def _object(initializer: tree.Expression, scope: Scope) -> Value:
    stored = evaluator.evaluate(initializer)
    return of_stored(stored, initializer.type.plain, initializer.token, scope)


def of_stored(stored: Stored, type_: Type, use: Token, scope: Scope) -> Value:
    """Objects with equal members are one argument, so each value gets one constant."""
    unit, (data, links) = scope.unit, images.image_of(stored, type_, use, scope)
    key = type_, data, *((at, _target_of(place), offset) for at, place, offset in links)
    if key not in unit.object_arguments:
        constant = images.unnamed_constant(f"{type_}{_spell(stored)}", type_, stored, use, scope)
        unit.object_arguments[key] = reference_to(constant)
    return unit.object_arguments[key]


def _target_of(place: tree.Expression) -> Variable | Function | None:
    if not isinstance(place, (tree.Global, tree.FunctionName)):
        raise SourceError(place.token, "a template argument cannot point to a string literal")
    return place.variable if isinstance(place, tree.Global) else place.function


def _spell(stored: Stored) -> str:
    if isinstance(stored, Address) and isinstance(stored.within, tree.Global):
        return f"&{stored.within.variable.name}"
    if isinstance(stored, Function):
        return f"&{stored.name}"
    if isinstance(stored, list):
        return f"{{{', '.join(_spell(each) for each in stored if each is not None)}}}"
    return str(stored)


def fit(argument: Value, type_: Type, scope: Scope, use: Token) -> Value:
    """The argument as a parameter of this type takes it."""
    if argument.type is type_ and isinstance(type_, types.Integer):
        return argument
    declared = types.without_reference(type_)
    if isinstance(declared, Unknown):
        raise declared.error
    if function_arguments.is_function(argument.type):
        return function_arguments.fit(argument, type_, scope, use)
    type_ = type_.pointer() if isinstance(type_, types.Signature) else type_
    variable = referent(argument, scope)
    if type_.is_dependent or (variable and isinstance(type_, Reference)):
        return argument
    takes_object = (
        argument.type is _BRACED
        or isinstance(type_, Class)
        or (isinstance(type_, Deduced) and type_.template)
    )
    given = types.decayed(types.without_reference(argument.type))
    is_address = isinstance(given, _POINTERS) or isinstance(types.decayed(type_), _POINTERS)
    if addresses.is_unbounded(given):
        return (
            argument
            if deduction.deduced_part(type_)
            else argument._replace(type=types.decayed(type_))
        )
    if is_address and not takes_object and not isinstance(given, Class):
        return addresses.fit(as_expression(argument, use, scope), type_)
    if variable or takes_object:
        return _through_object(argument, type_, scope, use)
    if declared.plain is argument.type or isinstance(declared, Deduced):
        return argument
    if isinstance(type_, types.Integer) and types.is_integral(argument.type):
        if arithmetic.convert(argument.number, type_) != argument.number:
            raise SourceError(use, f"the template argument {argument} does not fit '{type_}'")
        return Value(type_, argument.number)
    raise SourceError(use, f"a template argument of type '{argument.type}' is not a '{type_}'")


def _through_object(argument: Value, type_: Type, scope: Scope, use: Token) -> Value:
    """The argument, the parameter or both are of a class."""
    source = as_expression(argument, use, scope)
    if variable := referent(argument, scope):
        source = tree.Global(variables.type_of(variable), use, variable)
    if isinstance(type_, Deduced):
        template = type_.template
        type_ = class_arguments.deduce(template, [source], use) if template else source.type.plain
    return of_expression(conversions.convert(source, type_), scope)
