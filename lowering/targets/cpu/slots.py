"""Lets the short-lived variables of a long function share their slots.

To make a register of a slot with several stores, LLVM walks all blocks after them. With a slot for
each loop's counter, that takes quadratic time.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from heapq import heappop, heappush

from ....core import ir

_LONGEST_LIFE = 200  # blocks


@dataclass
class _Variable:
    """Blocks are known by their numbers."""

    type: tuple[str, int | None]  # with its alignment
    stored_in: set[int] = field(default_factory=set)
    needed_by: set[int] = field(default_factory=set)  # those that load it before any store


def share_slots(function: ir.Function) -> None:
    predecessors: defaultdict[int, list[int]] = defaultdict(list)
    numbers = {block.label: number for number, block in enumerate(function.blocks)}
    for number, block in enumerate(function.blocks):
        for target in block.instructions[-1].labels:
            predecessors[numbers[target]].append(number)
    variables = _plain_variables(function)
    lives = sorted(
        (min(blocks), max(blocks), name)
        for name, each in variables.items()
        if len(each.stored_in | each.needed_by) > 1 and (blocks := _life(each, predecessors))
    )
    slots: defaultdict[object, list[tuple[int, str]]] = defaultdict(list)  # by their last block
    shared = {}
    for first, last, name in lives:
        taken = slots[variables[name].type]
        if taken and taken[0][0] < first:
            shared[name] = heappop(taken)[1]
        heappush(taken, (last, shared.get(name, name)))
    function.rewrite(lambda x: [] if x.result in shared else [x.with_uses_replaced(shared)])


def _plain_variables(function: ir.Function) -> dict[str, _Variable]:
    """Those that are only loaded and stored, and as a whole."""
    found = {x.result or "": _Variable((x.type, x.alignment)) for x in function.find("alloca")}
    for number, block in enumerate(function.blocks):
        for each in block.instructions:
            names = each.uses()
            if each.opcode in ("load", "store") and not each.flags:
                variable = found.get(each.operands[-1].value)
                if variable and variable.type[0] == (each.type or each.operands[0].type):
                    names.pop()
                    if each.opcode == "store":
                        variable.stored_in.add(number)
                    elif number not in variable.stored_in:
                        variable.needed_by.add(number)
            for name in names:
                found.pop(name, None)
    return found


def _life(variable: _Variable, predecessors: Mapping[int, list[int]]) -> set[int]:
    """The blocks in which it matters. Empty if there are many, or if it may be read unwritten."""
    blocks, waiting = variable.stored_in | variable.needed_by, list(variable.needed_by)
    while waiting:
        if (number := waiting.pop()) == 0 or len(blocks) > _LONGEST_LIFE:
            return set()
        earlier = set(predecessors[number]) - blocks
        blocks |= earlier
        waiting += earlier
    return blocks
