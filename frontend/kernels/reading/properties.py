"""Kernel and launch properties, which are read off their types."""

from __future__ import annotations

from ...check.conversion import overloads
from ...check.expression import expressions, traits
from ...check.function import functions
from ...constants import evaluator
from ...errors import SourceError
from ...model import tree, types
from ...model.entities import Function, Record
from ...model.tree import Expression
from ...model.types import Class, Type, Unknown, Value
from ...names import lookup, type_ids
from ...preprocess.lexer import lex_at
from ...syntax.declarations import FunctionDeclaration
from ..host.values import host_constants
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
        launch.defaults = launch.defaults._replace(cluster=_sizes(launch, value, type_) or ())
    elif name == "work_group_scratch_size":
        launch.defaults = launch.defaults._replace(
            scratch_bytes=(_sizes(launch, value, type_) or [None])[0]
        )
    elif name in ("nd_range_kernel", "single_task_kernel"):
        launch.kind, launch.dimensions = ("nd_range", numbers[0]) if numbers else ("single_task", 1)
    elif name == "device_has":
        _require_aspects(launch, numbers, value)
    elif str(type_.plain).startswith("sycl::__property::"):
        launch.properties.append(Property(value.token, name, numbers))
    else:
        raise SourceError(value.token, f"'{type_}' is not a kernel property")
    return name


def _require_aspects(launch: Launch, aspects: tuple[int, ...], value: Expression) -> None:
    for position, aspect in enumerate(aspects, 1):
        question = lex_at(value.token, f"::sycl::__gpus_have_number<{aspect}>")
        if not evaluator.condition(question, launch.enclosing.scope, value.token):
            raise SourceError(value.token, f"no NVIDIA GPU has aspect {position} of 'device_has'")


def _sizes(launch: Launch, value: Expression, type_: Type) -> tuple[int, ...] | None:
    if launch.differs_on_host:
        return None
    return next(map(host_constants.sizes_in, host_constants.parts_of_type(value, type_)), None)


def add_those_of_functor(launch: Launch, functor: Record) -> None:
    """From its member `get(properties_tag)`."""
    use = launch.token
    if not (getters := lookup.member(functor, "get", use)):
        return
    tag = type_ids.resolve(lex_at(use, f"::{EXPERIMENTAL}::properties_tag"), functor.scope, use)
    this = traits.stand_in(functor.type.qualified(types.CONST).reference(), use)
    arguments = [traits.stand_in(tag, use)]
    viable = overloads.viable(getters, arguments, use, [], this=this)
    viable = viable or overloads.viable(getters, arguments, use, [])  # it may lack its `const`
    if not viable:
        return
    chosen = overloads.choose("get", viable, [], arguments, use)
    getter = functions.definition_of(chosen.function, use)
    result = types.without_reference(functions.result_of(getter, use))
    spelled = {token.text for each in getter.declaration.parameters for token in each.type}
    gives_properties = isinstance(result, Class) and result.record.is_instance_of(PROPERTIES)
    if gives_properties or "properties_tag" in spelled:
        body = getter.declaration.body or []
        launch.differs_on_host |= getter.scope.unit.differs_on_host(body, getter.scope)
        add_all(launch, result, _returned_by(getter) or Expression(result, getter.token))


def _returned_by(getter: Function) -> Expression | None:
    functions.check_body(getter, getter.token)
    nodes = getter.body.nodes() if getter.body and not getter.errors else []
    returns = [each for each in nodes if isinstance(each, tree.Return)]
    return returns[0].value if len(returns) == 1 else None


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
