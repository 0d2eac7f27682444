"""Kernel and launch properties, which are read off their types."""

from __future__ import annotations

from ...check.expression import expressions
from ...check.function import functions
from ...errors import SourceError
from ...model import types
from ...model.entities import Function, Record
from ...model.tree import Expression
from ...model.types import Class, Type, Unknown, Value
from ...names import lookup
from ...syntax.declarations import FunctionDeclaration
from ..host import host_constants
from .attributes import Property
from .launch import Launch

EXPERIMENTAL = "sycl::ext::oneapi::experimental"
PROPERTIES = f"{EXPERIMENTAL}::properties"


def add_all(launch: Launch, properties: Type, value: Expression) -> None:
    """`value` holds them, and is where sizes that are not part of a type are looked for."""
    if isinstance(properties, Unknown):
        raise properties.error
    if not isinstance(properties, Class) or not properties.record.is_instance_of(PROPERTIES):
        raise SourceError(value.token, f"expected properties, not '{properties}'")
    for each in properties.record.arguments:
        assert isinstance(each, Type)
        _add(launch, each, value)


def _add(launch: Launch, type_: Type, value: Expression) -> str:
    if isinstance(type_, Unknown):
        raise type_.error
    name = type_.record.name if isinstance(type_, Class) and type_.record.is_library else ""
    arguments = type_.record.arguments if isinstance(type_, Class) else ()
    numbers = tuple(int(each.number) for each in arguments if isinstance(each, Value))
    if name == "use_root_sync":
        launch.defaults = launch.defaults._replace(cooperative=True)
    elif name == "cluster_size":
        launch.defaults = launch.defaults._replace(cluster=_sizes(value, type_) or ())
    elif name == "work_group_scratch_size":
        launch.defaults = launch.defaults._replace(
            scratch_bytes=(_sizes(value, type_) or [None])[0]
        )
    elif name in ("nd_range_kernel", "single_task_kernel"):
        launch.kind, launch.dimensions = ("nd_range", numbers[0]) if numbers else ("single_task", 1)
    elif str(type_.plain).startswith("sycl::__property::"):
        launch.properties.append(Property(value.token, name, numbers))
    else:
        raise SourceError(value.token, f"'{type_}' is not a kernel property")
    return name


def _sizes(value: Expression, type_: Type) -> tuple[int, ...] | None:
    return next(map(host_constants.sizes_in, host_constants.parts_of_type(value, type_)), None)


def add_those_of_functor(launch: Launch, functor: Record) -> None:
    """From its member `get(properties_tag)`."""
    for getter in lookup.member(functor, "get", launch.token):
        if isinstance(getter, Function) and _takes_tag(getter):
            result = types.without_reference(functions.result_of(getter, launch.token))
            add_all(launch, result, Expression(result, getter.token))
            return


def _takes_tag(getter: Function) -> bool:
    functions.signature(getter)
    taken = [types.without_reference(each.type).plain for each in getter.parameters if each.type]
    return [*map(str, taken)] == [f"{EXPERIMENTAL}::properties_tag"]


def read_free_kernel(launch: Launch, declarations: list[FunctionDeclaration]) -> None:
    function = launch.function = launch.enclosing
    shapes = set()
    for attribute in (each for declaration in declarations for each in declaration.attributes):
        if attribute.spelling != "sycl2ptx::property":
            launch.attributes.append(attribute)
            continue
        value = expressions.check_tokens(attribute.arguments, function.scope, attribute.token)
        if _add(launch, value.type, value).endswith("_kernel"):
            shapes.add((launch.kind, launch.dimensions))
    if len(shapes) != 1 or not 1 <= launch.dimensions <= 3:
        kinds = "either a single_task_kernel or an nd_range_kernel of 1 to 3 dimensions"
        raise SourceError(function.token, f"a free function kernel is {kinds}")
