"""Makes a typed kernel of a launch: its parameters, its bounds, and an entry that calls it."""

from __future__ import annotations

from collections.abc import Mapping

from ....core.description import Description, DeviceLimits
from ....core.tuples import NamedTuple
from ...check.expression import calls
from ...check.function import functions
from ...constants import evaluator
from ...errors import SourceError
from ...model import tree
from ...model.entities import Function
from ...model.types import Class
from ...names import lookup
from ..reading import attributes
from ..reading.launch import Launch
from . import substitutes, work_group_scope
from .attribute_site import attribute_site
from .entry import Entry
from .identity import callees_of, enumerators_of
from .reach import Reach


class Kernel(NamedTuple):
    description: Description
    entry: Entry
    functions: list[Function]  # all that it reaches
    kind: str  # see substitutes.py
    substitutes: Mapping[Function, Function]


def build(launch: Launch, name: str, symbol: str, limits: DeviceLimits) -> Kernel | None:
    """Reports what is wrong with the kernel, and then returns None."""
    function, unit = launch.function, launch.enclosing.scope.unit
    assert function is not None
    errors_before = unit.reporter.error_count
    scope = functions.signature(function)
    bounds, dormant_minimum = attributes.read_bounds(
        launch.attributes,
        launch.properties,
        lambda tokens: evaluator.integer(tokens, scope, function.token),
        launch.dimensions,
        limits,
        unit.reporter,
    )
    if function.is_lambda and (opening := function.declaration.parameters_at):
        attributes.check_placement(launch.attributes, opening, unit.reporter)
    reach, entry = Reach(limits), Entry(launch, function)
    try:
        if launch.is_hierarchical:
            reach.work_item_loops = _spread_over_group(launch, function)
            if work_group_scope.copies_alone(function):
                reach.kind = substitutes.ALONE
        elif launch.has_offset and launch.kind == "nd_range":
            reach.kind = substitutes.MOVED
        reach.call(function, launch.token)
        if not reach.errors:
            entry.call_kernel(reach.functions)
            if launch.is_hierarchical:
                reach.work_item_loops = reach.work_item_loops | {entry.call}
            reach.visit(tree.Block(launch.token, entry.statements))
            entry.supply(list(reach.supplied))
            _check_size(entry, launch, limits.max_parameter_bytes)
    except SourceError as error:
        reach.errors.append(error)
    for each in reach.errors:
        unit.report(each)
    if unit.reporter.error_count > errors_before:
        return None
    place = (launch.token if launch.functor else function.token).written_at
    parameters = tuple(entry.described)
    description = Description(
        name,
        symbol,
        place.source.name,
        place.line,
        launch.kind,
        launch.dimensions,
        parameters,
        bounds,
        launch.defaults._replace(stream_bytes=entry.stream_bytes),
        tuple(launch.sites),
        attribute_site(launch, function),
        dormant_minimum,
        unit.file,
        callees_of(reach, function),
        enumerators_of(launch, reach),
    )
    return Kernel(description, entry, list(reach.functions), reach.kind, reach.substitutes)


def _check_size(entry: Entry, launch: Launch, limit: int) -> None:
    parts = [(each.layout.size, each.layout.alignment) for each in entry.described]
    parts += [(8, 8)] * (launch.dimensions if launch.kind == "range" else 0)
    end = 0
    for size, alignment in parts:
        end += -end % alignment + size
    if end > limit:
        message = f"this kernel's parameters take {end} bytes, and the limit is {limit}"
        raise SourceError(launch.token, f"{message}; pass large values through a pointer")


def _spread_over_group(launch: Launch, function: Function) -> set[tree.Node]:
    use, group = launch.token, launch.index_argument()[0]
    functions.check_body(function, use)
    assert isinstance(group.type, Class)
    leader = lookup.member(group.type.record, "leader", use)
    return work_group_scope.spread(function, calls.call("leader", leader, group, [], use))
