"""Makes a launch of each kernel that the host compiler has instantiated."""

from __future__ import annotations

from ....core import host_answers as host
from ....core.description import KernelKind, LaunchSite
from ....core.host_answers import Answers, HostType, Instance, Named, spelled
from ...check.function import functions
from ...constants import evaluator
from ...diagnostics import span_of
from ...errors import SourceError, UndecidedError
from ...model import types
from ...model.entities import Function, Record, Template
from ...model.tree import Expression
from ...model.types import Class, Type, Value
from ...names import layout
from ...syntax.declarations import FunctionDeclaration
from ...templates import instances
from ..host.search import Search
from ..reading import attributes, launches, properties
from ..reading.launch import Launch
from ..reading.reductions import Reduction
from .host_types import HostTypes

_FREE_CALL = ("sycl", "detail", "free_call")
_KIND_OF_FORM: dict[host.Form, KernelKind] = {
    "single_task": "single_task",
    "range": "range",
    "nd_range": "nd_range",
    "work_groups": "nd_range",
    "moved_range": "range",
}


def read_launches(search: Search, answers: Answers) -> dict[Launch, Instance]:
    """In the file's order. Those whose kernel cannot be found are reported."""
    unit, found = search.unit, {}
    host_types = HostTypes(search, answers)
    for instance in sorted(answers.instances, key=lambda each: each.symbol):
        try:
            found[_launch(instance, host_types, search)] = instance
        except SourceError as error:
            if error.token is host_types.end:
                unit.reporter.error_in_file(unit.file, error.message)
            else:
                unit.report(error)
    for launch in found:
        if launch.functor and launch.functor.scope.frame:
            launch.functor.scope.frame.kernels.add(launch.token)
    search.compare_sides()
    for launch, instance in found.items():
        try:
            _complete(launch, instance, host_types)
        except SourceError as error:
            launch.error = error
    return dict(sorted(found.items(), key=lambda each: each[0].token.order))


def _launch(instance: Instance, host_types: HostTypes, search: Search) -> Launch:
    named = instance.function
    if isinstance(named, Named) and host.path_of(named) == _FREE_CALL:
        launch = _of_free_function(named, host_types, search)
        launch.has_offset = instance.may_have_offset
        return launch
    type_ = host_types.type_of(named)
    if not isinstance(type_, Class):
        raise SourceError(
            host_types.end, f"a kernel is a lambda or a function object, not a '{type_}'"
        )
    record, use = type_.record, type_.record.token
    nameless = Function("kernel", use, record.scope, FunctionDeclaration(use, "kernel", [], []))
    launch = Launch(use, record.scope.frame.function if record.scope.frame else nameless)
    launch.functor, launch.dimensions = record, instance.dimensions
    launch.kind = _KIND_OF_FORM[instance.form]
    launch.has_offset = instance.form == "moved_range" or instance.may_have_offset
    launch.is_hierarchical = instance.form == "work_groups"
    if instance.name not in (instance.function, host.Builtin("void")):
        launch.tag = Type(_spelled_name(instance.name))
    return launch


def _spelled_name(name: HostType) -> str:
    """As reading/naming.py has it: a local class is a new one in each instance of its function."""
    if not isinstance(name, Named) or name.arguments is not None:
        return spelled(name)
    arguments: list[HostType] = []
    outer = name.outer if host.is_local(name) else None
    while outer:
        is_command_group = outer.name == "operator()" and "handler" in spelled(outer)
        arguments[:0] = () if is_command_group else outer.arguments or ()
        outer = outer.outer
    return spelled(Named(None, name.name, tuple(arguments) or None))


def _of_free_function(call: Named, host_types: HostTypes, search: Search) -> Launch:
    assert call.arguments and isinstance(address := call.arguments[0], host.Address)
    found = host_types.definitions_of(address.target, None)
    if len(found) != 1:
        message = f"the free function kernel '{spelled(address)}' must be defined in this file"
        raise UndecidedError(host_types.end, f"{message}, and must have no overload like it")
    function = found[0][1]
    launch = Launch(function.token, function)
    properties.read_free_kernel(launch, search.declarations_of(function))
    return launch


def _complete(launch: Launch, instance: Instance, host_types: HostTypes) -> None:
    launch.differs_on_host = True  # sizes come with each launch
    launch.sites.append(LaunchSite(span_of(launch.token.written_at), None, None))
    assert isinstance(instance.properties, Named)
    if any(map(spelled, instance.properties.arguments or ())):
        given = host_types.type_of(instance.properties)
        properties.add_all(launch, given, Expression(given, launch.token))
    if launch.functor:
        launch.reductions = [_reduction(each, launch, host_types) for each in instance.reductions]
        launches.choose_call_operator(launch, launch.functor)
        properties.add_those_of_functor(launch, launch.functor)
        assert launch.function is not None
        scope, use = functions.signature(launch.function), launch.token
        launch.uncountable_size = attributes.take_uncountable_size(
            launch.attributes, lambda size: evaluator.integer(size, scope, use), scope.unit.reporter
        )


def _reduction(kind: HostType, launch: Launch, host_types: HostTypes) -> Reduction:
    """The host library sets the target to the identity, where that is asked for."""
    assert isinstance(kind, Named) and kind.arguments
    value, operation, extent, has_identity = kind.arguments
    assert isinstance(extent, host.Number) and isinstance(has_identity, host.Number)
    arguments = host_types.type_of(value), host_types.type_of(operation)
    name = "__array_reducer" if extent.value else "reducer"
    template = host_types.entity(Named(Named(None, "sycl"), name))
    assert isinstance(template, Template)
    count = Value(types.SIZE, extent.value) if extent.value else Value(types.INT, 0)
    reducer = instances.instantiate(template, [*arguments, count], launch.token)
    assert isinstance(reducer, Record)
    layout.complete(reducer.type, launch.token)
    return Reduction(reducer.type, None, bool(has_identity.value))
