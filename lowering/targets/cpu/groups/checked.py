"""Prepares the stretches of a kernel with checks."""

from __future__ import annotations

from collections.abc import Mapping

from .....core import ir
from .....core.tuples import NamedTuple
from .faults import LOOK_OUT
from .flow import Flow, phis_of, reached
from .guards_first import deciding_values, only_guards, without_guard
from .shared_loops import Vectorising
from .stretches import Passage, Stretch, UnsuitableError, busiest_of
from .uniformity import ID, Varies
from .values import Values


class Guards(NamedTuple):
    """Those that were taken out of a stretch, to run before it."""

    stretch: Stretch
    are_alike: bool  # for all work-items, so that the first can pass them for all


def prepare_for_checks(
    passages: Mapping[str, Passage], flow: Flow, values: Values, varies: Mapping[str, Varies]
) -> dict[Stretch, Guards]:
    """Raises UnsuitableError."""
    if any(each in reached(flow.successors(each), flow.successors) for each in flow.dead_ends):
        raise UnsuitableError("it has an endless loop")
    inner_heads = flow.loops().keys() - passages.keys()
    for block in map(flow.blocks.__getitem__, inner_heads):
        block.instructions.insert(len(phis_of(block)), LOOK_OUT)
    busiest, vectorising, taken = busiest_of(passages, flow), Vectorising(flow), {}
    for stretch in (each for at in passages.values() if at in busiest for each in at.stretches):
        live = [each for each in stretch.blocks if each.label not in flow.dead_ends]
        if len(live) == len(stretch.blocks) or any(each.label in inner_heads for each in live):
            continue
        if (deciding := deciding_values(stretch.blocks, flow)) is None:
            continue
        conditions = (x for each in live[:-1] for x in each.instructions[-1].uses())
        are_alike = not any(varies[each] for each in conditions)
        if are_alike or vectorising.pays(live):
            taken[stretch] = Guards(_take_guards(stretch, deciding, flow, values), are_alike)
    return taken


def _take_guards(stretch: Stretch, deciding: set[str], flow: Flow, values: Values) -> Stretch:
    def is_given(name: str) -> bool:
        made = values.definitions[name]
        return values.is_common(name) or made.opcode == "alloca" or made.calls(ID)

    fetched = {each.result for each in phis_of(stretch.blocks[0])}
    computed = {each for each in deciding if each not in fetched and not is_given(each)}
    guards: list[ir.Block] = [
        each if each.label in flow.dead_ends else only_guards(each, computed)
        for each in stretch.blocks
    ]
    live = (each for each in stretch.blocks if each.label not in flow.dead_ends)
    stretch.blocks = [without_guard(each, flow.dead_ends) for each in live]
    return Stretch(guards, [])
