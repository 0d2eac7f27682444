"""The ways to give a new object its first value: by default, directly, by copy, and from a list."""

from __future__ import annotations

from collections.abc import Sequence

from ...dialects import CPP20
from ...errors import SourceError
from ...model import tree, types
from ...model.entities import Entity, Field, Frame, Function, Record, Scope, Template
from ...model.tree import Braced, Expression
from ...model.types import Array, Class, Integer, Reference, Type
from ...names import classes, layout, lookup, terminals
from ...source import Token, Tokens
from ...syntax.declarations import CONSTRUCTOR, FunctionDeclaration
from ..conversion import conversions, narrowing, overloads, ranking
from ..expression import calls, expressions, members, vectors
from ..function import functions
from . import aggregates, special_members


def read(tokens: Tokens, scope: Scope) -> tuple[str, list[Expression]]:
    """An initializer's form (copy, arguments or braced) and its operands."""
    syntax = terminals.parse_tokens("variable_initializer", tokens, scope, tokens[0])
    if syntax.kind == "arguments":
        return syntax.kind, calls.check_arguments(syntax, scope)
    operand = syntax if syntax.kind == "braced" else syntax.children[0]
    return syntax.kind, [expressions.check(operand, scope)]


def initialize(type_: Type, form: str, operands: list[Expression], use: Token) -> Expression:
    if form == "arguments":
        return direct(type_, operands, use)
    if form == "braced" and isinstance(operands[0], Braced):
        return from_braced(type_, operands[0], is_direct=True)
    return conversions.convert(operands[0], type_)


def default(type_: Type, use: Token, zero: bool = False) -> Expression:
    """`T x;`, or with `zero`, `T()`."""
    if isinstance(type_, Reference):
        raise SourceError(use, "a reference must be initialised")
    if type_.plain is types.VOID and zero:
        return tree.Convert(types.VOID, use, tree.Constant(types.INT, use, 0))
    type_ = layout.complete(type_, use).plain
    if special_members.is_trivial(type_, special_members.DEFAULT):
        if not zero:
            return tree.Uninitialized(type_, use)
        if types.is_aggregate(type_):
            return tree.Zero(type_, use)
        return tree.Constant(type_, use.respelled("NAME", use.text), types.zero_of(type_))
    if isinstance(type_, Array):
        return tree.Elements(type_, use, [], default(type_.element, use, zero))
    assert isinstance(type_, Class)
    built = by_constructor(type_.record, [], use)
    if isinstance(built, tree.Construct):
        built.zero_first = zero and "default" in built.function.declaration.specifiers
    return built


def refuse_uninitialized_constant(type_: Type, name: str, use: Token) -> None:
    element = types.innermost_element(type_)
    if not (isinstance(element, Class) and element.record.is_empty):
        raise SourceError(use, f"'{name}' is const, so it needs a value")


def of_field(field: Field, scope: Scope | None, use: Token, zero: bool) -> Expression:
    """For a field that no initializer names. `scope` is a constructor's, which has a `this`."""
    type_ = classes.type_of_field(field)
    if not (field.declaration and field.declaration.initializer):
        if isinstance(type_, Array) and type_.bound is None:
            type_ = type_.element.array(0)
        return default(type_, use, zero)
    inner = field.scope.child()
    if scope:
        inner.frame = scope.frame
    else:
        as_method = FunctionDeclaration(field.token, field.name, [], [])
        inner.frame = Frame(Function(field.name, use, inner, as_method, field.record))
    value = initialize(type_, *read(field.declaration.initializer, inner), field.token)
    return value if scope else tree.DefaultMember(value.type, use, value)


def direct(type_: Type, arguments: list[Expression], use: Token) -> Expression:
    """`T x(arguments)`"""
    if not arguments:
        return default(type_, use, zero=True)
    if isinstance(type_, Class):
        only = arguments[0]
        if len(arguments) == 1 and only.type.plain is type_.plain:
            return copy(only, type_.record, allow_explicit=True)
        if len(arguments) == 1 and vectors.is_vector(type_):
            return conversions.convert(only, type_)
        takes_parentheses = type_.record.is_library or type_.record.scope.unit.standard >= CPP20
        is_aggregate = takes_parentheses and aggregates.is_aggregate_class(type_.record, use)
        if is_aggregate and (len(arguments) > 1 or not ranking.of(only, type_)):
            as_list = Braced(types.VOID, use, arguments, [None] * len(arguments))
            return aggregates.from_list(type_, as_list, is_braced=False)
        return by_constructor(type_.record, arguments, use)
    if len(arguments) > 1:
        raise SourceError(arguments[1].token, f"'{type_}' is initialised from one value")
    return conversions.convert(arguments[0], type_, allow_explicit=True)


def copy(source: Expression, record: Record, allow_explicit: bool = False) -> Expression:
    """From an object of the same class or of a derived one."""
    if not isinstance(source, tree.Place) and source.type.plain is record.type:
        return source
    layout.complete(record.type, source.token)
    has_rival = record.traits["forwards" if source.type.plain is record.type else "constructors"]
    if special_members.is_trivial(record.type, special_members.COPY) and not has_rival:
        original = members.converted_to_base(conversions.place(source), record)
        return tree.Load(record.type, source.token, original)
    return by_constructor(record, [source], source.token, allow_explicit)


def takes_string(target: Type, source: Expression) -> bool:
    if not isinstance(source, tree.String) or not isinstance(target, Array):
        return False
    element, character = target.element.plain, source.character
    is_narrow = isinstance(element, Integer) and element.name.endswith("char")
    return element is character or (character.size == 1 and is_narrow)


def array_from(source: Expression, target: Type) -> Expression:
    use = source.token
    if not takes_string(target, source):
        raise SourceError(use, f"the array '{target}' is initialised from a braced list")
    assert isinstance(source, tree.String) and isinstance(target, Array)
    element, units = target.element.plain, source.units
    assert isinstance(element, Integer)
    if target.bound is not None and target.length <= len(units):
        raise SourceError(use, f"this string does not fit '{target}'")
    values: list[Expression] = [tree.Constant(element, use, element.wrap(each)) for each in units]
    type_ = element.array(target.bound or len(values) + 1)
    return tree.Elements(type_, use, values, filler=tree.Constant(element, use, 0))


def memberwise_copy(source: Expression) -> Expression:
    """As a copy constructor copies a field, which may be an array or a reference."""
    type_, use = source.type, source.token
    if isinstance(type_, Reference):
        return tree.Load(type_.referent.pointer(), use, source)
    if not isinstance(type_, Array):
        return conversions.convert(source, type_.plain)
    if special_members.is_trivial(layout.complete(type_, use), special_members.COPY):
        return tree.Load(type_.plain, use, source)
    copies = [memberwise_copy(each) for each in aggregates.elements_of(source)]
    return tree.Elements(type_.plain, use, copies, filler=None)


def constructors(record: Record, use: Token, allow_explicit: bool) -> list[Entity]:
    return [
        each
        for each in lookup.member(record, CONSTRUCTOR, use)
        if isinstance(each, (Function, Template))
        and (allow_explicit or "explicit" not in each.declaration.specifiers)
        and (each.owner is record or not special_members.kind_of(each))
    ]


def viable_constructors(
    record: Record,
    arguments: list[Expression],
    use: Token,
    failures: overloads.Failures,
    allow_explicit: bool,
    allow_user: bool = True,
) -> list[overloads.Candidate]:
    """The condition of `explicit(...)` is known only after deduction."""
    found = constructors(record, use, allow_explicit)
    viable = overloads.viable(found, arguments, use, failures, allow_user=allow_user)
    return [each for each in viable if allow_explicit or not functions.is_explicit(each.function)]


def by_constructor(
    record: Record, arguments: list[Expression], use: Token, allow_explicit: bool = True
) -> Expression:
    failures: overloads.Failures = []
    candidates = viable_constructors(record, arguments, use, failures, allow_explicit)
    function = overloads.choose(record.display_name, candidates, failures, arguments, use).function
    return construct(record, function, arguments, use)


def construct(
    record: Record, function: Function, arguments: Sequence[Expression], use: Token
) -> Expression:
    record.scope.unit.note_call(function, arguments)
    type_ = layout.complete(record.type, use)
    if function.owner is not record:  # inherited by `using Base::Base`
        values = [_inherited_part(part, function, arguments, use) for part in record.subobjects]
        return tree.Fields(type_, use, record.subobjects, values)
    passed = calls.pass_arguments(function, arguments, use)
    is_defaulted_copy = passed and "default" in function.declaration.specifiers
    if is_defaulted_copy and special_members.is_trivial(type_, special_members.COPY):
        return tree.Load(type_, use, tree.Dereference(type_, use, passed[0]))
    return tree.Construct(type_, use, function, passed)


def _inherited_part(
    part: Field, constructor: Function, arguments: Sequence[Expression], use: Token
) -> Expression:
    """The arguments go to the base that the constructor came from."""
    base = part.type.record if part.is_base and isinstance(part.type, Class) else None
    if base and constructor.owner and classes.derives_from(base, constructor.owner, use):
        return construct(base, constructor, arguments, use)
    return of_field(part, None, use, zero=False)


def from_braced(type_: Type, braced: Braced, is_direct: bool = False) -> Expression:
    elements, use = braced.elements, braced.token
    if isinstance(type_, Reference):
        return conversions.convert(braced, type_)
    if isinstance(type_, Class):
        return _class_from_braced(type_, braced, is_direct)
    if isinstance(type_, Array):
        if len(elements) == 1 and takes_string(type_, elements[0]):
            return array_from(elements[0], type_)
        return aggregates.from_list(type_, braced)
    if len(elements) > 1:
        raise SourceError(elements[1].token, f"'{type_}' is initialised from one value")
    if not elements:
        return default(type_, use, zero=True)
    if is_direct and isinstance(type_, types.Enum) and isinstance(elements[0].type, Integer):
        return conversions.change_type(conversions.value(elements[0]), type_)
    narrowing.refuse(elements[0], type_, braced)
    return conversions.convert(elements[0], type_, allow_explicit=is_direct)


def _class_from_braced(type_: Class, braced: Braced, is_direct: bool) -> Expression:
    record, elements, use = type_.record, braced.elements, braced.token
    if aggregates.list_element(type_):
        return aggregates.initializer_list(type_, braced)
    is_copy = len(elements) == 1 and ranking.base_distance(elements[0].type, type_, use) is not None
    if is_copy and not braced.designators[0]:
        return copy(elements[0], record, is_direct)
    if aggregates.is_aggregate_class(record, use):
        return aggregates.from_list(type_, braced)
    if designator := next(filter(None, braced.designators), None):
        raise SourceError(designator, f"'{type_}' has constructors, so it takes no designators")
    candidates, arguments = constructors(record, use, allow_explicit=True), elements
    if not elements and (record.is_library or overloads.viable(candidates, [], use, [])):
        return default(type_, use, zero=True)
    for_lists = [each for each in candidates if special_members.takes_list(each)]
    if overloads.viable(for_lists, [braced], use, []):
        candidates, arguments = for_lists, [braced]
    function = calls.resolve(record.display_name, candidates, None, arguments, use)
    if not is_direct and functions.is_explicit(function):
        raise SourceError(use, f"this constructor of '{type_}' is explicit")
    if not function.is_library:
        for argument, parameter in zip(arguments, function.parameters, strict=False):
            taken = types.without_reference(parameter.type or types.VOID)
            narrowing.refuse(argument, taken, braced)
    return construct(record, function, arguments, use)
