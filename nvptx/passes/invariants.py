"""Finds work that a loop repeats although it could be done once. ptxas hoists only arithmetic.

This chooses a pipeline and nothing else, so a wrong answer costs only time. It takes a loop to be
the blocks from a label down to a branch back to it, which is how lowering writes one.
"""

from __future__ import annotations

from collections.abc import Iterator

from ...core import ir

_ACCESSES = ("load", "store", "atomicrmw", "cmpxchg")

Loop = list[ir.Instruction]


def loops_in(function: ir.Function) -> list[Loop]:
    if not function.may_mention("br "):
        return []
    blocks = function.blocks
    starts: dict[str, int] = {}
    ends: dict[str, int] = {}
    for number, block in enumerate(blocks):
        starts[block.label] = number
        if (last := block.instructions[-1]).opcode == "br":
            ends |= {label: number for label in last.labels if label in starts}
    return [
        [each for block in blocks[starts[label] : end + 1] for each in block.instructions]
        for label, end in ends.items()
        if not _is_of_the_range(label)
    ]


def _is_of_the_range(label: str) -> bool:
    """A `range` kernel's own loop runs once."""
    name, _, number = label.partition(".")
    return name == "count" and number.isdigit()


def repeats_work(function: ir.Function, loops: list[Loop]) -> bool:
    """Whether one of its loops does. The function has its variables in registers."""
    private = _private_addresses(function) if loops else set()
    repeating = [loop for loop in loops if any(_invariant_work(loop, set(private)))]
    if not repeating:
        return False
    # LLVM would also take every address out of a loop with barriers, and keep them all in
    # registers. Work in there that only some turns do is not worth that.
    in_waiting_loops = {each for loop in loops if any(map(_is_barrier, loop)) for each in loop}
    labels = {block.instructions[0]: block.label for block in function.blocks}
    return any(
        loop[0] not in in_waiting_loops
        or not _on_each_turn(loop, labels).isdisjoint(_invariant_work(loop, set(private)))
        for loop in repeating
    )


def _on_each_turn(loop: Loop, labels: dict[ir.Instruction, str]) -> set[ir.Instruction]:
    """Those that no branch in the loop jumps over. `labels` has each block's first instruction."""
    ahead = {labels[each] for each in loop if each in labels}
    jumped_to: set[str] = set()
    unconditional = set()
    for each in loop:
        if label := labels.get(each):
            ahead.remove(label)
            jumped_to.discard(label)
        if not jumped_to:
            unconditional.add(each)
        if each.opcode in ("br", "switch"):
            jumped_to |= ahead.intersection(each.labels)
    return unconditional


def _private_addresses(function: ir.Function) -> set[str | None]:
    """Unrolling is yet to make registers of these."""
    private = {each.result for each in function.find("alloca")}
    for address in function.find("getelementptr") if private else ():
        if address.may_use(private) and address.operands[0].value in private:
            private.add(address.result)
    return private


def _invariant_work(loop: Loop, varying: set[str | None]) -> Iterator[ir.Instruction]:
    memory_may_change = any(map(_orders_memory, loop))
    for each in loop:
        opcode = each.opcode
        if opcode == "phi" or each.is_asm or _depends_on(each, varying):
            varying.add(each.result)
        elif each.calls("__nv_"):
            yield each
        elif opcode in _ACCESSES:
            is_movable = opcode == "store" or (opcode == "load" and "volatile" not in each.flags)
            if is_movable and not memory_may_change:
                yield each
            varying.add(each.result)


def _depends_on(instruction: ir.Instruction, varying: set[str | None]) -> bool:
    """A store to one address can leave the loop, whatever it stores."""
    if instruction.opcode == "store":
        return not varying.isdisjoint(instruction.operands[1].names)
    return instruction.may_use(varying)


def _orders_memory(instruction: ir.Instruction) -> bool:
    if instruction.opcode != "call":
        return instruction.opcode == "fence"
    return instruction.calls("llvm.nvvm.bar") or (
        instruction.is_asm and instruction.callee.startswith("asm sideeffect ")
    )


def _is_barrier(instruction: ir.Instruction) -> bool:
    """Of a work-group or more."""
    return instruction.calls("llvm.nvvm.barrier")
