"""Finds the loops whose trips all work-items had best make together, though they need not.

LLVM vectorises only an innermost loop, and that is then the one over the work-items.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from functools import cached_property

from .....core import ir
from .flow import Flow
from .guards_first import deciding_values
from .uniformity import ID, WAIT, Varies, is_pure

_KEEP_STEPS = ("add", "sub", "or", "sext", "zext", "trunc", "phi")
_WIDEST_STEP = 16  # bytes


class _Step(IntEnum):
    """How a value seems to change from one work-item of a row to the next."""

    NONE = 0
    SMALL = 1
    ANY = 2


def shared_loops(flow: Flow, varies: Mapping[str, Varies], check: bool) -> Iterator[str]:
    """Their heads. A work-item that walks through memory of its own is better left to do so."""
    divergent = flow.between(each for each in flow.regions if varies[flow.condition(each)])
    loops, vectorising = flow.loops(), Vectorising(flow)
    for head, labels in loops.items():
        if not divergent.isdisjoint(labels & loops.keys()):
            continue
        blocks = [flow.blocks[each] for each in labels]
        may_fault = any(not flow.dead_ends.isdisjoint(flow.successors(each)) for each in labels)
        if may_fault and not (check and deciding_values(blocks, flow) is not None):
            continue
        if vectorising.pays(blocks):
            yield head


class Vectorising:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow

    def pays(self, blocks: Iterable[ir.Block]) -> bool:
        """In a loop over the work-items."""
        instructions = [x for each in blocks for x in each.instructions if not x.calls(WAIT)]
        computes = any(x.opcode in ("fadd", "fmul") or x.calls("llvm.fm") for x in instructions)
        places = (x.operands[-1].value for x in instructions if x.opcode in ("load", "store"))
        return (
            computes
            and all(map(_has_vector_form, instructions))
            and all(self._steps[each] != _Step.ANY for each in places)
        )

    @cached_property
    def _steps(self) -> Mapping[str, _Step]:
        return _steps(self._flow)


def is_atomic(instruction: ir.Instruction) -> bool:
    if instruction.opcode in ("load", "store"):
        return bool(instruction.flags)  # or volatile
    return instruction.opcode in ("atomicrmw", "cmpxchg")


def _has_vector_form(instruction: ir.Instruction) -> bool:
    if any("<" in each.type for each in instruction.operands):
        return False
    if instruction.opcode in ("load", "store", "phi", "br"):
        return not is_atomic(instruction)
    return is_pure(instruction) or instruction.calls(ID) or instruction.calls("llvm.assume")


def _steps(flow: Flow) -> Mapping[str, _Step]:
    steps: dict[str, _Step] = defaultdict(lambda: _Step.NONE)
    made = flow.definitions
    has_changed = True
    while has_changed:
        has_changed = False
        for name, each in made.items():
            if (step := _step_of(each, steps)) > steps[name]:
                steps[name], has_changed = step, True
    return steps


def _step_of(instruction: ir.Instruction, steps: Mapping[str, _Step]) -> _Step:
    if instruction.calls(ID):
        return _Step.NONE if instruction.callee_name in (ID + "y", ID + "z") else _Step.SMALL
    if instruction.opcode == "alloca":
        return _Step.ANY
    given = [steps[each.value] for each in instruction.operands]
    if instruction.opcode == "getelementptr":
        is_narrow = (ir.size_of(instruction.type) or 0) <= _WIDEST_STEP
        return max(given) if is_narrow or not any(given[1:]) else _Step.ANY
    if instruction.opcode in _KEEP_STEPS:
        return max(given)
    return _Step.ANY if any(given) else _Step.NONE
