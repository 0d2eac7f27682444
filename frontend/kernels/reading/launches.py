"""Reads a launch: which object is the kernel, over what kind of range, with what beside it."""

from __future__ import annotations

from contextlib import suppress

from ....core.description import KernelKind, LaunchSite, Sizes
from ...check.conversion.user_conversions import conversion_functions
from ...check.expression import calls, expressions, traits
from ...check.function import functions
from ...diagnostics import span_of
from ...errors import SourceError, UndecidedError
from ...model import tree, types
from ...model.entities import Function, Record, Scope, Template
from ...model.tree import Expression
from ...model.types import Class, Type, Unknown, Value
from ...names import lookup, terminals, type_ids
from ...source import Token, Tokens
from ...syntax.brackets import closing_angle, expect, find, inside, kind_at, split
from ...syntax.declarations import FunctionDeclaration
from ..host.values import host_constants, receivers
from . import properties, reductions
from .launch import Launch

Shape = tuple[KernelKind, int]
_KIND_OF_RANGE: dict[str, KernelKind] = {"nd_range": "nd_range", "range": "range"}
_KIND_OF_INDEX: dict[str, KernelKind] = {
    "nd_item": "nd_range",
    "group": "nd_range",
    "item": "range",
    "id": "range",
}


def launches_built_kernel(launch: Launch, tokens: Tokens, scope: Scope) -> bool:
    """Whether the last argument is a `sycl::kernel`, of which there is nothing to compile."""
    with suppress(SourceError):
        type_ = _argument(_written_arguments(launch, tokens, scope)[-1], scope).type
        return isinstance(type_, Class) and type_.record.qualified_name == "sycl::kernel"
    return False


def read_launch(launch: Launch, tokens: Tokens, scope: Scope) -> None:
    use = launch.token
    launch.is_hierarchical = use.text == "parallel_for_work_group"
    *others, kernel = _written_arguments(launch, tokens, scope)
    for each in others:
        receivers.note_scope(each, scope)
    launch.differs_on_host = any(scope.unit.differs_on_host(each, scope) for each in others)
    if (at := _index_of("kernel_function", kernel)) is not None and kernel[-1].kind == ">":
        launch.free_kernel_name = kernel[find(kernel, ("<", ">"), at + 2) - 1].text
    else:
        launch.functor = _kernel_object(kernel, scope)
    launch.extent = (others[0], scope) if others else None
    extent = None if use.text == "single_task" else _argument(others.pop(0), scope)
    for each in others:
        _read_other_argument(launch, each, scope)
    if extent and (config := _instance(extent.type, f"{properties.EXPERIMENTAL}::launch_config")):
        range_type, given = config.arguments
        assert isinstance(range_type, Type) and isinstance(given, Type)
        properties.add_all(launch, given, extent)
        ranges = host_constants.parts_of_type(extent, range_type)
        extent = next(ranges, Expression(range_type, extent.token))
    if extent:
        launch.has_offset |= _may_have_offset(extent, scope)
        launch.nd_range = extent if _instance(extent.type, "sycl::nd_range") else None
    sizes = (None, None) if extent is None or launch.differs_on_host else _sizes_of(extent)
    launch.sites.append(LaunchSite(span_of(use.written_at), *sizes))
    if launch.functor:
        if extent:
            kind, launch.dimensions = _shape_of_launch(launch.functor, extent)
            launch.kind = "nd_range" if launch.is_hierarchical else kind
        choose_call_operator(launch, launch.functor)
        properties.add_those_of_functor(launch, launch.functor)


def _index_of(text: str, tokens: Tokens) -> int | None:
    return next((index for index, token in enumerate(tokens) if token.text == text), None)


def _written_arguments(launch: Launch, tokens: Tokens, scope: Scope) -> list[Tokens]:
    """From the range, if there is one, to the kernel. Also reads the name tag."""
    use = launch.token
    index = use.order + 1
    if kind_at(tokens, index) == "<":
        close = closing_angle(tokens, index) or index
        if written := split(tokens[index + 1 : close]):
            launch.tag = type_ids.resolve_or_unknown(written[0], scope, use, is_host=True)
        index = close + 1
    expect(tokens, index, "(")
    arguments = split(inside(tokens, index), lookup.value_test(scope))
    if kind_at(tokens, use.order - 1) not in (".", "->", "template"):
        # `nd_launch(queue, range, kernel_function<f>, its arguments...)`
        named = [i for i, a in enumerate(arguments) if _index_of("kernel_function", a) is not None]
        arguments = arguments[1 : named[0] + 1 if named else None]
    has_range = use.text != "single_task"
    if len(arguments) <= has_range or not all(arguments):
        raise SourceError(use, f"'{use.text}' needs {'a range and ' * has_range}a kernel")
    return arguments


def _argument(tokens: Tokens, scope: Scope) -> Expression:
    try:
        return expressions.check(terminals.parse_initializer(tokens, scope, tokens[0]), scope)
    except SourceError as error:
        return tree.HostValue(Unknown(error), tokens[0], error)


def _instance(type_: Type, template: str) -> Record | None:
    return (
        type_.record if isinstance(type_, Class) and type_.record.is_instance_of(template) else None
    )


def _kernel_object(tokens: Tokens, scope: Scope) -> Record:
    type_ = expressions.check_tokens(tokens, scope, tokens[0]).type
    if isinstance(type_, Unknown):
        raise type_.error
    if not isinstance(type_, Class) or not lookup.member(type_.record, "operator()", tokens[0]):
        raise SourceError(tokens[0], f"a kernel is a lambda or a function object, not a '{type_}'")
    return type_.record


def _read_other_argument(launch: Launch, written: Tokens, scope: Scope) -> None:
    """An offset, properties and reductions. Events, which stand here too, do not concern us."""
    argument = _argument(written, scope)
    type_ = argument.type
    if _instance(type_, properties.PROPERTIES):
        properties.add_all(launch, type_, argument)
    elif _instance(type_, "sycl::__reduction"):
        launch.reductions.append(reductions.read(argument, written, scope))
    elif _is_offset(argument) and launch.extent and not launch.is_hierarchical:
        launch.has_offset = True
    elif not launch.is_hierarchical:
        _require_events(argument)


def _is_offset(argument: Expression) -> bool:
    if isinstance(argument, tree.Braced):
        return any(map(_is_offset, argument.elements))
    return bool(_instance(argument.type, "sycl::id")) or types.is_arithmetic(argument.type)


def _require_events(argument: Expression) -> None:
    type_ = argument.type
    if isinstance(argument, tree.Braced):
        for each in argument.elements:
            if not isinstance(each.type, Unknown):  # in braces it can be nothing else
                _require_events(each)
    elif isinstance(type_, Unknown):  # properties or a reduction must not be lost in silence
        message = "cannot tell the type of this argument of a launch; put it in a typed variable"
        reason = [(type_.error.token, type_.error.message)]
        raise UndecidedError(argument.token, message, reason)
    elif not _may_be_events(type_, argument.token):
        raise SourceError(argument.token, f"a launch takes no '{type_.plain}'")


def _may_be_events(type_: Type, use: Token) -> bool:
    if str(type_.plain).startswith(("sycl::event", "std::vector<sycl::event")):
        return True
    return isinstance(type_, Class) and bool(conversion_functions(type_.record, use))


def _may_have_offset(extent: Expression, scope: Scope) -> bool:
    """An `nd_range` that cannot be followed to where it is made may be any of the file's."""
    if not _instance(extent.type, "sycl::nd_range"):
        return False
    made = host_constants.origin_of(extent)
    if not isinstance(made, tree.Construct):
        return scope.unit.range_with_offset is not None
    return any(any(host_constants.sizes_in(each) or [1]) for each in made.arguments[2:])


def _sizes_of(extent: Expression) -> tuple[Sizes | None, Sizes | None]:
    """An `nd_range`'s global and local size, each on its own: often only the latter is constant."""
    made = host_constants.origin_of(extent) if _instance(extent.type, "sycl::nd_range") else None
    if not isinstance(made, tree.Construct) or len(made.arguments) < 2:
        return None, None
    return host_constants.sizes_in(made.arguments[0]), host_constants.sizes_in(made.arguments[1])


def _shape(type_: Type, kinds: dict[str, KernelKind]) -> Shape | None:
    type_ = types.without_reference(type_)
    if isinstance(type_, Class) and type_.record.is_library and type_.record.name in kinds:
        dimensions = type_.record.arguments[0]
        if isinstance(dimensions, Value):
            return kinds[type_.record.name], int(dimensions.number)
    return ("range", 1) if types.is_arithmetic(type_) else None


def _declared_shape(functor: Record, use: Token) -> Shape | None:
    shapes = set()
    for each in lookup.member(functor, "operator()", use):
        if isinstance(each, Function):
            functions.signature(each)
            shapes |= {_shape(p.type, _KIND_OF_INDEX) for p in each.parameters[:1] if p.type}
    shapes.discard(None)
    return shapes.pop() if len(shapes) == 1 else None


def _shape_of_launch(functor: Record, extent: Expression) -> Shape:
    """The range decides; where we cannot type it, the kernel's parameter does."""
    use = extent.token
    shape = _shape(extent.type, _KIND_OF_RANGE) or _declared_shape(functor, use)
    if shape is None and isinstance(extent, tree.Braced):
        shape = "range", len(extent.elements)
    if shape is None and isinstance(extent.type, Unknown):
        raise extent.type.error
    if shape is None:
        raise SourceError(use, f"a kernel runs over a range or an nd_range, not '{extent.type}'")
    if not 1 <= shape[1] <= 3:
        raise SourceError(use, f"a range has 1 to 3 dimensions, not {shape[1]}")
    return shape


def choose_call_operator(launch: Launch, functor: Record) -> None:
    use = launch.token
    operators = lookup.member(functor, "operator()", use)
    written = [
        each.declaration
        for each in operators
        if isinstance(each, (Function, Template))
        and isinstance(each.declaration, FunctionDeclaration)
    ]
    if not any("const" in each.qualifiers for each in written):
        what = "a mutable lambda" if functor.closure else "a call operator that is not const"
        raise SourceError(written[0].token, f"{what} cannot be a kernel")
    last_types = [each.parameters[-1].type for each in written if each.parameters]
    launch.takes_handler = any(_index_of("kernel_handler", each) is not None for each in last_types)
    this = traits.stand_in(functor.type.qualified(types.CONST).reference(), use)
    reducers = [traits.stand_in(each.reducer.reference(), use) for each in launch.reductions]
    arguments = launch.index_argument() + reducers + launch.handler_argument()
    declared = calls.resolve("operator()", operators, this, arguments, use)
    launch.function = functions.definition_of(declared, use)
    for function in dict.fromkeys((declared, launch.function)):
        launch.attributes += function.declaration.attributes
