"""Cuts a kernel into stretches, each of which one work-item after another can run to its end.

A branch that decides whether a wait is reached is taken once, for all work-items together. What
lies between such branches is a passage: one stretch, and another after each wait.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from .....core import ir
from .flow import EXIT, Flow, reached
from .shared_loops import is_atomic, shared_loops
from .uniformity import WAIT, Varies


class UnsuitableError(Exception):
    """The kernel cannot run in this way. The message says why."""


@dataclass(eq=False)
class Stretch:
    blocks: list[ir.Block]  # it starts at the first, and ends at the last
    passed_by_all: list[ir.Block]  # those outside its own branches and loops


@dataclass(eq=False)
class Passage:
    label: str
    stretches: list[Stretch] = field(default_factory=list)
    # If sub-groups go their own ways here, the passage at whose end they part.
    parted_at: Passage | None = None
    rejoins_at: str | None = None  # if they part at its own end

    @property
    def last(self) -> ir.Block:
        return self.stretches[-1].blocks[-1]

    @property
    def ending(self) -> ir.Instruction:
        return self.last.instructions[-1]


def wait_of(block: ir.Block) -> ir.Instruction | None:
    return block.instructions[0] if block.instructions[0].calls(WAIT) else None


def passages_of(flow: Flow, varies: Mapping[str, Varies], check: bool) -> dict[str, Passage]:
    """Each comes after those that must run before it."""
    waits = {label: x.callee_name for label, block in flow.blocks.items() if (x := wait_of(block))}
    if not flow.dead_ends.isdisjoint(waits):
        raise UnsuitableError("it never returns from a wait")
    if any(len(set(targets)) < len(targets) for targets in map(flow.successors, flow.blocks)):
        raise UnsuitableError("a branch has one target twice")
    barriers = {label for label, name in waits.items() if name == WAIT + "group"}
    between_atomics = _between_atomics(flow)
    if not between_atomics.isdisjoint(waits.keys() - barriers):
        raise UnsuitableError("its atomic operations would change their order")
    cuts = waits.keys() | (set(shared_loops(flow, varies, check)) - between_atomics)
    if not cuts:
        raise UnsuitableError("it is one loop over its work-items already")
    shared = {branch for branch, region in flow.regions.items() if not region.isdisjoint(cuts)}
    levels = {branch: varies[flow.condition(branch)] for branch in shared}
    parting = {branch for branch in shared if levels[branch] == Varies.BY_SUB_GROUP}
    apart = flow.between(parting)
    if Varies.BY_ITEM in levels.values() or not apart.isdisjoint(barriers):
        raise UnsuitableError("some work-items may skip a wait")

    inner = flow.dead_ends | flow.between(flow.regions.keys() - shared)
    for branch in sorted(shared):
        is_apart = branch in apart or branch in parting
        for target in flow.successors(branch):
            if target in inner or (target in apart and not is_apart):
                label = flow.insert_block([branch], target)
                apart |= {label} if is_apart else set()
    passages: dict[str, Passage] = {}

    def followers(label: str) -> Iterable[str]:
        passages[label] = _passage_from(label, flow, shared, inner, apart)
        return passages[label].ending.labels

    reached([flow.entry], followers)
    for passage in passages.values():
        if passage.label not in apart:
            _note_parting(passage, passages, apart)
    return passages


def busiest_of(passages: Mapping[str, Passage], flow: Flow) -> set[Passage]:
    """Vectorising takes long. It is for what all work-items do, in a loop if there is one."""
    common = {each for each in passages.values() if not each.parted_at}
    repeated = set().union(*flow.loops().values())
    return {each for each in common if each.label in repeated} or common


def _passage_from(
    label: str, flow: Flow, shared: set[str], inner: set[str], apart: set[str]
) -> Passage:
    passage = Passage(label, [Stretch([], [])])
    while True:
        if wait_of(block := flow.blocks[label]):
            passage.stretches.append(Stretch([], []))
        stretch = passage.stretches[-1]
        stretch.blocks.append(block)
        stretch.passed_by_all.append(block)
        if label in shared or label == EXIT:
            return passage
        inside = reached(
            _within(inner, flow.successors(label)),
            lambda each: _within(inner, flow.successors(each)),
        )
        own = {label, *inside}
        exits = {target for each in own for target in flow.successors(each)} - inner
        entries = {
            x for each in inside if each not in flow.dead_ends for x in flow.predecessors[each]
        }
        if len(exits) != 1 or not entries <= own:
            raise UnsuitableError("its branches do not nest")
        # A dead end may be in several stretches.
        known = {each.label for each in stretch.blocks} if inside else ()
        stretch.blocks += [flow.blocks[each] for each in inside if each not in known]
        (join,) = exits
        if not own.issuperset(flow.predecessors[join]) or (join in apart) != (label in apart):
            if flow.successors(label) == (join,):
                return passage
            join = flow.insert_block([x for x in flow.predecessors[join] if x in own], join)
            apart |= {join} if label in apart else set()
        label = join


def _within(labels: set[str], candidates: Iterable[str]) -> list[str]:
    return [each for each in candidates if each in labels]


def _note_parting(start: Passage, passages: Mapping[str, Passage], apart: set[str]) -> None:
    first = _within(apart, start.ending.labels)
    labels = reached(first, lambda each: _within(apart, passages[each].ending.labels))
    if not (inside := [passages[each] for each in labels]):
        return
    exits = {label for each in (start, *inside) for label in each.ending.labels} - apart
    if len(exits) != 1 or any(each.parted_at for each in inside):
        raise UnsuitableError("the branches of its sub-groups do not nest")
    (start.rejoins_at,) = exits
    for each in inside:
        each.parted_at = start


def _between_atomics(flow: Flow) -> set[str]:
    """A cut there would let other work-items' operations in, and round a sum differently."""
    atomic = [
        label for label, block in flow.blocks.items() if any(map(is_atomic, block.instructions))
    ]
    after = reached((x for each in atomic for x in flow.successors(each)), flow.successors)
    return set(after).intersection(flow.leading_to(atomic))
