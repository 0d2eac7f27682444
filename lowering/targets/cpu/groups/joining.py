"""Moves a cut between two passages further on, so that each work-item runs on without a pause.

`A; if (c) { B; C }` becomes `A; if (c) B; if (c) C`. All take the second branch together, but each
work-item takes the first by itself. So B may be the code after a loop, whose last trip ends in A.
Any other way into B gets a copy of its own.
"""

from __future__ import annotations

from collections.abc import Container

from .....core import ir
from .flow import Flow, phis_of, relabelled
from .stretches import Passage, UnsuitableError


def joined(flow: Flow, heading: ir.Heading, earlier: Passage, later: Passage) -> Flow:
    """With the first stretch of `later` inside the last of `earlier`. It spoils the old flow."""
    fork, branch, moved = earlier.last, earlier.ending, later.stretches[0].blocks
    if fork in moved:
        raise UnsuitableError("the trips of a loop share memory without a wait")
    join = ir.Block(
        f"joined-{len(flow.blocks)}", [relabelled(branch, later.label, moved[-1].label)]
    )
    rest = ir.Block(moved[-1].label, moved[-1].instructions[-1:])
    inside = _copy(moved, f"-in-{join.label}", [fork.label], join.label)
    others = [each for each in flow.predecessors[later.label] if each != fork.label]
    beside = _copy(moved, f"-by-{join.label}", others, rest.label) if others else []

    gone = {each.label for each in moved} - flow.dead_ends  # others may need the old dead ends
    blocks = {x: each for x, each in flow.blocks.items() if x not in gone} | {rest.label: rest}
    targets = (inside[0].label if each == later.label else join.label for each in branch.labels)
    fork.instructions[-1] = branch.changed(labels=tuple(targets))
    for ending in (blocks[each].instructions for each in others):
        ending[-1] = relabelled(ending[-1], later.label, beside[0].label)
    skipping = [each for each in branch.labels if each != later.label]
    for block in map(blocks.__getitem__, skipping):
        phis = phis_of(block)
        block.instructions[: len(phis)] = (relabelled(x, fork.label, join.label) for x in phis)
    new = Flow(ir.Function(heading, [*blocks.values(), *inside, *beside, join]))
    for block in map(new.blocks.__getitem__, new.dead_ends):
        phis = phis_of(block)
        block.instructions[: len(phis)] = (_only(x, new.predecessors[block.label]) for x in phis)

    # Whoever used a value of B now finds a phi of that name.
    made = {x.result for each in moved if each.label in gone for x in each.instructions}
    operands = (x for b in new.blocks.values() for each in b.instructions for x in each.operands)
    for name, type in {each.value: each.type for each in operands if each.value in made}.items():
        edges = [(f"{name}-in-{join.label}", inside[-1].label)]
        edges += [("zeroinitializer", fork.label)] if skipping else []
        join.instructions.insert(0, ir.phi(f"{name}-{join.label}", type, edges))
        edges = [(f"{name}-{join.label}", join.label)]
        edges += [(f"{name}-by-{join.label}", beside[-1].label)] if beside else []
        rest.instructions.insert(0, ir.phi(name, type, edges))
    return new


def _copy(blocks: list[ir.Block], suffix: str, sources: list[str], target: str) -> list[ir.Block]:
    """It is entered from `sources` and ends in a jump to `target`. Its names end in `suffix`."""
    labels = {each.label: each.label + suffix for each in blocks}
    names = {x.result: x.result + suffix for each in blocks for x in each.instructions if x.result}
    entering = set(phis_of(blocks[0]))

    def copied(each: ir.Instruction) -> ir.Instruction:
        result = each.result and names[each.result]
        if each in entering:
            return _only(each, sources).changed(result=result)
        targets = tuple(labels.get(x, x) for x in each.labels)
        return each.with_uses_replaced(names).changed(result=result, labels=targets)

    copies = [ir.Block(labels[each.label], [*map(copied, each.instructions)]) for each in blocks]
    copies[-1].instructions[-1] = ir.jump(target)
    return copies


def _only(phi: ir.Instruction, sources: Container[str]) -> ir.Instruction:
    edges = zip((each.value for each in phi.operands), phi.labels, strict=True)
    return ir.phi(phi.result or "", phi.type, (each for each in edges if each[1] in sources))
