"""Reads a launch: which object is the kernel, over what kind of range, with which properties."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import field

from ..check import calls, conversions, expressions, functions, initialization, traits, variables
from ..errors import SourceError, unsupported
from ..model import tree, types
from ..model.entities import Entity, Function, Namespace, Record, Scope, Template
from ..model.tree import Expression
from ..model.types import Class, Type, Unknown, Value
from ..names import lookup, terminals, type_ids
from ..records import record
from ..source import Token, Tokens
from ..syntax.attributes import Attribute
from ..syntax.brackets import closing_angle, expect, inside, kind_at, split
from ..syntax.declarations import FunctionDeclaration
from ..templates import instances
from . import host_constants, reductions
from .attributes import Property
from .description import KernelKind, LaunchDefaults
from .reductions import Reduction

_EXPERIMENTAL = "sycl::ext::oneapi::experimental"
_KIND_OF_INDEX: dict[str, KernelKind] = {
    "nd_item": "nd_range",
    "group": "nd_range",
    "item": "range",
    "id": "range",
}
_KIND_OF_RANGE: dict[str, KernelKind] = {"nd_range": "nd_range", "range": "range"}


@record
class Launch:
    token: Token
    enclosing: Function
    kind: KernelKind = "single_task"
    dimensions: int = 1
    tag: Type | None = None
    functor: Record | None = None  # a closure too; None for a free function kernel
    function: Function | None = None  # the call operator, or the free function
    attributes: list[Attribute] = field(default_factory=list)
    properties: list[Property] = field(default_factory=list)
    defaults: LaunchDefaults = LaunchDefaults()
    reductions: list[Reduction] = field(default_factory=list)
    is_hierarchical: bool = False
    takes_handler: bool = False
    free_kernel_name: str = ""  # if all it does is to launch a free function kernel
    error: SourceError | None = None


def library_name(scope: Scope, path: str, use: Token) -> list[Entity]:
    found: list[Entity] = [scope.unit.root]
    for part in path.split("::"):
        assert isinstance(found[0], Namespace)
        found = [each for each in lookup.in_namespace(found[0], part, use) if each.is_library]
    return found


def index_argument(launch: Launch) -> list[Expression]:
    """What the kernel is called with. The entry supplies a `range` kernel's index and sizes."""
    use, scope, dimensions = (
        launch.token,
        launch.enclosing.scope,
        Value(types.INT, launch.dimensions),
    )
    if launch.kind == "single_task":
        return []
    if launch.kind == "nd_range":
        template = library_name(
            scope, "sycl::group" if launch.is_hierarchical else "sycl::nd_item", use
        )[0]
        assert isinstance(template, Template)
        item = instances.instantiate(template, [dimensions], use)
        assert isinstance(item, Record)
        value = initialization.default(item.type, use)
    else:
        numbers: list[Expression] = [
            tree.Intrinsic(types.SIZE, use, f"range {query} {dimension}", [])
            if dimension < launch.dimensions
            else tree.Constant(types.SIZE, use, 0)
            for query in ("index", "size")
            for dimension in range(3)
        ]
        value = calls.call(
            "item", library_name(scope, "sycl::__make_item", use), None, numbers, use, [dimensions]
        )
    return [calls.dereference(conversions.address_of(value))]


def handler_argument(launch: Launch) -> list[Expression]:
    if not launch.takes_handler:
        return []
    handler = library_name(launch.enclosing.scope, "sycl::kernel_handler", launch.token)[0]
    assert isinstance(handler, Record)
    return [initialization.default(handler.type, launch.token)]


def read_launch(launch: Launch, tokens: Tokens, scope: Scope) -> None:
    use = launch.token
    index = use.order + 1
    launch.is_hierarchical = use.text == "parallel_for_work_group"
    if kind_at(tokens, index) == "<":
        close = closing_angle(tokens, index) or index
        if written := split(tokens[index + 1 : close]):
            launch.tag = type_ids.resolve_or_unknown(written[0], scope, use, is_host=True)
        index = close + 1
    expect(tokens, index, "(")
    arguments = split(inside(tokens, index), lookup.value_test(scope))
    has_range = use.text != "single_task"
    if kind_at(tokens, use.order - 1) not in (".", "->", "template"):  # `nd_launch(queue, ...)`
        arguments = arguments[1:]
        named = [a for a in arguments if any(token.text == "kernel_function" for token in a)]
        arguments = arguments[: arguments.index(named[0]) + 1] if named else arguments
    if len(arguments) <= has_range or not all(arguments):
        raise SourceError(use, f"'{use.text}' needs {'a range and ' * has_range}a kernel")
    *others, kernel = arguments
    names = [token.text for token in kernel if token.kind == "NAME"]
    if "kernel_function" in names[:-1] and kernel[-1].kind == ">":
        launch.free_kernel_name = _free_kernel_name(kernel)
    else:
        _read_kernel_object(launch, kernel, scope)
    extent = _argument(others.pop(0), scope) if has_range else None
    for each in others:
        argument = _argument(each, scope)
        if _is_instance(argument.type, "sycl::__reduction"):
            launch.reductions.append(reductions.read(argument, each, scope))
        else:
            _read_other_argument(launch, argument, tokens)
    if extent and _is_instance(extent.type, f"{_EXPERIMENTAL}::launch_config"):
        assert isinstance(extent.type, Class)
        range_type, properties = extent.type.record.arguments
        assert isinstance(range_type, Type) and isinstance(properties, Type)
        add_properties(launch, properties, extent)
        extent = Expression(range_type, extent.token)
    if launch.functor:
        if extent:
            _read_extent(launch, extent)
        _choose_call_operator(launch)


def _free_kernel_name(kernel: Tokens) -> str:
    opening = next(i for i, token in enumerate(kernel) if token.text == "kernel_function") + 2
    plain = kernel[
        opening : next(i for i in range(opening, len(kernel)) if kernel[i].kind in ("<", ">"))
    ]
    return plain[-1].text if plain else ""


def _argument(tokens: Tokens, scope: Scope) -> Expression:
    try:
        syntax = terminals.parse_tokens(
            "variable_initializer", [tokens[0].respelled("="), *tokens], scope, tokens[0]
        ).children[0]
        written = getattr(syntax.children[0], "type", None) if syntax.kind == "construct" else None
        if written and _is_instance(written, "sycl::nd_range", "sycl::range"):
            return Expression(written, tokens[0])  # its operands tell us nothing more
        return expressions.check(syntax, scope)
    except SourceError as error:
        return tree.HostValue(Unknown(error), tokens[0], error)


def _is_instance(type_: object, *names: str) -> bool:
    return isinstance(type_, Class) and any(map(type_.record.is_instance_of, names))


def _read_kernel_object(launch: Launch, tokens: Tokens, scope: Scope) -> None:
    type_ = expressions.check_tokens(tokens, scope, tokens[0]).type
    if isinstance(type_, Unknown):
        raise type_.error
    if not isinstance(type_, Class) or not lookup.member(type_.record, "operator()", tokens[0]):
        raise SourceError(tokens[0], f"a kernel is a lambda or a function object, not a '{type_}'")
    launch.functor = type_.record


def _read_other_argument(launch: Launch, argument: Expression, tokens: Tokens) -> None:
    """Between the range and the kernel stand events, which do not concern us, or properties."""
    if _is_instance(argument.type, f"{_EXPERIMENTAL}::properties"):
        add_properties(launch, argument.type, argument)
    elif _is_instance(argument.type, "sycl::id"):
        raise unsupported(argument.token, "a launch with an offset is")
    elif isinstance(argument.type, Unknown):
        # If it could be one of these, it must not be lost in silence.
        if any(token.text in ("properties", "reduction") for token in tokens):
            raise argument.type.error


def add_properties(launch: Launch, properties: Type, value: Expression) -> None:
    assert isinstance(properties, Class)
    for each in properties.record.arguments:
        if isinstance(each, Unknown):
            raise each.error
        if isinstance(each, Class):
            add_property(launch, each, value)


def add_property(launch: Launch, type_: Class, value: Expression) -> None:
    name = type_.record.name
    numbers = tuple(int(each.number) for each in type_.record.arguments if isinstance(each, Value))
    if name == "use_root_sync":
        launch.defaults = launch.defaults._replace(cooperative=True)
    elif name in ("cluster_size", "work_group_scratch_size"):
        sizes = next(filter(None, map(host_constants.sizes_in, _parts_of_type(value, type_))), None)
        if name == "cluster_size":
            launch.defaults = launch.defaults._replace(cluster=sizes or ())
        else:
            launch.defaults = launch.defaults._replace(scratch_bytes=sizes[0] if sizes else None)
    elif name in ("nd_range_kernel", "single_task_kernel"):
        launch.kind, launch.dimensions = ("nd_range", numbers[0]) if numbers else ("single_task", 1)
    elif type_.record.qualified_name.startswith("sycl::__property::"):
        launch.properties.append(Property(value.token, name, numbers))
    else:
        raise SourceError(value.token, f"'{type_}' is not a kernel property")


def _parts_of_type(node: tree.Node, type_: Class) -> Iterator[Expression]:
    if isinstance(node, Expression) and node.type.plain is type_.plain:
        yield node
    elif isinstance(node, tree.Local | tree.Global):
        if host_constants.is_settled(node.variable):
            yield from _parts_of_type(variables.initializer_of(node.variable), type_)
    elif not isinstance(node, tree.Conditional) and type(node) is not tree.Call:
        for child in node.children():
            yield from _parts_of_type(child, type_)


def _shape(type_: Type, kinds: dict[str, KernelKind]) -> tuple[KernelKind, int] | None:
    type_ = types.without_reference(type_)
    if isinstance(type_, Class) and type_.record.is_library and type_.record.name in kinds:
        dimensions = type_.record.arguments[0]
        return (
            (kinds[type_.record.name], int(dimensions.number))
            if isinstance(dimensions, Value)
            else None
        )
    return ("range", 1) if types.is_arithmetic(type_) else None


def _read_extent(launch: Launch, extent: Expression) -> None:
    """The range decides; where we cannot type it, the kernel's parameter does."""
    assert launch.functor is not None
    shapes: set[tuple[KernelKind, int] | None] = {
        ("range", len(extent.elements))
        if isinstance(extent, tree.Braced)
        else _shape(extent.type, _KIND_OF_RANGE)
    }
    if isinstance(extent, tree.Braced) or shapes == {None}:
        declared = set()
        for each in lookup.member(launch.functor, "operator()", launch.token):
            if isinstance(each, Function) and functions.signature(each) and each.parameters:
                declared.add(_shape(each.parameters[0].type or types.VOID, _KIND_OF_INDEX))
        shapes = declared - {None} or shapes
    shape = shapes.pop()
    if shape is None or shapes:
        if isinstance(extent.type, Unknown):
            raise extent.type.error
        raise SourceError(
            extent.token, f"a kernel runs over a range or an nd_range, not '{extent.type}'"
        )
    launch.kind, launch.dimensions = "nd_range" if launch.is_hierarchical else shape[0], shape[1]
    if not 1 <= launch.dimensions <= 3:
        raise SourceError(extent.token, f"a range has 1 to 3 dimensions, not {launch.dimensions}")


def _choose_call_operator(launch: Launch) -> None:
    functor, use = launch.functor, launch.token
    assert functor is not None
    this = calls.dereference(Expression(functor.type.qualified(types.CONST).pointer(), use))
    operators = lookup.member(functor, "operator()", use)
    declarations = [each.declaration for each in operators if isinstance(each, Function | Template)]
    written = [each for each in declarations if isinstance(each, FunctionDeclaration)]
    if not any("const" in each.qualifiers for each in written):
        what = "a mutable lambda" if functor.closure else "a call operator that is not const"
        raise SourceError(written[0].token, f"{what} cannot be a kernel")
    launch.takes_handler = any(
        token.text == "kernel_handler"
        for each in written
        for p in each.parameters[-1:]
        for token in p.type
    )
    reducers = [traits.stand_in(each.reducer.reference(), use) for each in launch.reductions]
    arguments = index_argument(launch) + reducers + handler_argument(launch)
    declared = calls.resolve("operator()", operators, this, arguments, use)
    launch.function = functions.definition_of(declared, use)
    launch.attributes = list(declared.declaration.attributes)
    if launch.function is not declared:
        launch.attributes += launch.function.declaration.attributes
    getters = [each for each in lookup.member(functor, "get", use) if isinstance(each, Function)]
    for getter in getters:
        functions.signature(getter)
        if [
            str(types.without_reference(p.type or types.VOID).plain) for p in getter.parameters
        ] == [f"{_EXPERIMENTAL}::properties_tag"]:
            result = types.without_reference(functions.result_of(getter, use))
            if not _is_instance(result, f"{_EXPERIMENTAL}::properties"):
                raise (
                    result.error
                    if isinstance(result, Unknown)
                    else SourceError(getter.token, "'get' must return properties")
                )
            add_properties(launch, result, Expression(result, getter.token))
            break


def read_free_kernel(launch: Launch, declarations: list[FunctionDeclaration]) -> None:
    function = launch.function = launch.enclosing
    kinds = set()
    for attribute in (each for declaration in declarations for each in declaration.attributes):
        if attribute.spelling != "sycl2ptx::property":
            launch.attributes.append(attribute)
            continue
        value = expressions.check_tokens(attribute.arguments, function.scope, attribute.token)
        if not isinstance(value.type, Class):
            raise SourceError(value.token, f"'{value.type}' is not a kernel property")
        add_property(launch, value.type, value)
        if value.type.record.name.endswith("_kernel"):
            kinds.add((launch.kind, launch.dimensions))
    if len(kinds) != 1 or not 1 <= launch.dimensions <= 3:
        raise SourceError(
            function.token,
            "a free function kernel is either a single_task_kernel or an nd_range_kernel of 1 to 3 dimensions",
        )
