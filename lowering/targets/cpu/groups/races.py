"""Keeps a data race as it is in a coroutine, where a missing barrier shows in the result.

There each work-item runs on to its next wait. Here all of them finish a passage before any starts
the next, and only those who share memory across that cut can tell the difference.
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping

from .....core import ir
from .flow import reached
from .stretches import Passage, Stretch
from .uniformity import reads_parameter

# Where the pointer to an array, or to all of local memory, is read from. Empty if it may be any.
_Memory = tuple[str, ...]


def racy_cuts(
    passages: Mapping[str, Passage],
    definitions: Mapping[str, ir.Instruction],
    dead_ends: Container[str],
) -> Iterator[tuple[Passage, Passage]]:
    """The passages on either side of each cut that could hide a race."""

    def accesses(stretch: Stretch) -> set[tuple[_Memory, bool]]:
        return {
            (memory, writes)
            for block in stretch.blocks
            if block.label not in dead_ends
            for each in block.instructions
            for pointer, writes in _pointers(each)
            for memory in _memories(pointer, definitions)
        }

    def following(label: str) -> tuple[str, ...]:
        return passages[label].ending.labels if len(passages[label].stretches) == 1 else ()

    at_start = {label: accesses(each.stretches[0]) for label, each in passages.items()}
    for passage in passages.values():
        at_end = accesses(passage.stretches[-1])
        for target in passage.ending.labels:
            ahead = {each for label in reached([target], following) for each in at_start[label]}
            if any(
                (writes or writes_later) and (memory == other or not memory or not other)
                for memory, writes in at_end
                for other, writes_later in ahead
            ):
                yield passage, passages[target]


def _pointers(instruction: ir.Instruction) -> Iterator[tuple[str, bool]]:
    """Each with whether it may be written through."""
    opcode, operands = instruction.opcode, instruction.operands
    if opcode in ("load", "store"):
        yield operands[-1].value, opcode == "store"
    elif instruction.callee_name.startswith(("llvm.memcpy.", "llvm.memmove.")):
        yield from ((operands[0].value, True), (operands[1].value, False))
    elif opcode in ("atomicrmw", "cmpxchg", "call") and not instruction.calls("cpu."):
        yield from ((each.value, True) for each in operands if each.is_pointer)


def _memories(pointer: str, definitions: Mapping[str, ir.Instruction]) -> Iterator[_Memory]:
    """Private variables, constants and the launch's own records do not count."""

    def sources(name: str) -> list[str]:
        made = definitions.get(name)
        if not made or made.opcode not in ("getelementptr", "phi", "select"):
            return []
        return [each.value for each in made.operands if each.is_pointer]

    for name in reached([pointer], sources):
        if not (made := definitions.get(name)) or sources(name) or made.opcode == "alloca":
            continue
        if not reads_parameter(made, definitions, at_fixed_place=True):
            yield ()
        elif place := definitions.get(made.operands[0].value):
            yield tuple(each.value for each in place.operands)
        else:
            yield (made.operands[0].value,)
