"""A function's control flow: which blocks follow which, and where branches join again."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable
from functools import cached_property, reduce
from operator import and_

from .....core import ir

EXIT = "the-exit"  # no name of lowering's or LLVM's has a hyphen


def reached(
    starts: Iterable[str], following: Callable[[str], Iterable[str]], stops: Container[str] = ()
) -> list[str]:
    """With the starts and without the stops. Each comes after one that leads to it."""
    found: dict[str, None] = {}
    pending = list(starts)
    while pending:
        if (label := pending.pop()) not in found and label not in stops:
            found[label] = None
            pending += following(label)
    return list(found)


def phis_of(block: ir.Block) -> list[ir.Instruction]:
    return [each for each in block.instructions if each.opcode == "phi"]


class Flow:
    """A dead end is a block from which the function never returns, such as that of a fault.

    It ends the launch, so a branch to one does not count as parting the work-items.
    """

    def __init__(self, function: ir.Function) -> None:
        blocks = {each.label: each for each in function.blocks}
        self.entry = function.blocks[0].label
        order = reached([self.entry], lambda label: blocks[label].instructions[-1].labels)
        self.blocks = {label: blocks[label] for label in order}
        self.predecessors: dict[str, list[str]] = {EXIT: []} | {label: [] for label in order}
        for label in order:
            for target in self.successors(label):
                self.predecessors[target].append(label)
        self.dead_ends = self.blocks.keys() - self.leading_to([EXIT])

    def successors(self, label: str) -> tuple[str, ...]:
        return self.blocks[label].instructions[-1].labels

    def live_successors(self, label: str) -> list[str]:
        return [each for each in self.successors(label) if each not in self.dead_ends]

    def leading_to(self, labels: Iterable[str], stops: Container[str] = ()) -> list[str]:
        return reached(labels, self.predecessors.__getitem__, stops)

    def condition(self, label: str) -> str:
        return self.blocks[label].instructions[-1].operands[0].value

    @cached_property
    def definitions(self) -> dict[str, ir.Instruction]:
        """As they were before any block was inserted."""
        return {x.result: x for each in self.blocks.values() for x in each.instructions if x.result}

    @cached_property
    def joins(self) -> dict[str, str]:
        """For each block that branches, the first that all ways from it pass."""
        labels = self.leading_to([EXIT])
        bits = {label: 1 << number for number, label in enumerate(labels)}
        passed, has_changed = dict.fromkeys(labels, -1) | {EXIT: bits[EXIT]}, True
        while has_changed:
            has_changed = False
            for label in labels[1:]:
                new = bits[label] | reduce(
                    and_, map(passed.__getitem__, self.live_successors(label))
                )
                has_changed |= new != passed[label]
                passed[label] = new
        owners = {each: label for label, each in passed.items()}
        branches = (label for label in labels if len(self.live_successors(label)) > 1)
        return {label: owners[passed[label] & ~bits[label]] for label in branches}

    @cached_property
    def regions(self) -> dict[str, set[str]]:
        """For each block that branches, those between it and its join."""
        return {
            label: set(reached(self.live_successors(label), self.live_successors, {join}))
            for label, join in self.joins.items()
        }

    def between(self, branches: Iterable[str]) -> set[str]:
        """All blocks between one of these and its join."""
        return {label for branch in branches for label in self.regions[branch]}

    def loops(self) -> dict[str, set[str]]:
        """The blocks of each, by its head. One with several entries also has those before it."""
        loops: dict[str, set[str]] = {}
        path, seen = {self.entry: iter(self.live_successors(self.entry))}, {self.entry}
        while path:
            label = next(reversed(path))
            if (target := next(path[label], None)) is None:
                path.popitem()
            elif target in path:
                loops.setdefault(target, {target}).update(self.leading_to([label], {target}))
            elif target not in seen:
                seen.add(target)
                path[target] = iter(self.live_successors(target))
        return loops

    def insert_block(self, sources: list[str], target: str) -> str:
        """Leads the edges from `sources` to `target` through a new block, and returns its label."""
        label, joined = f"edge-{len(self.blocks)}", []
        instructions = self.blocks[target].instructions
        for number, phi in enumerate(phis_of(self.blocks[target])):
            incoming = [(each.value, at) for each, at in zip(phi.operands, phi.labels, strict=True)]
            moved = [each for each in incoming if each[1] in sources]
            if len(moved) > 1:
                joined.append(ir.phi(value := f"%{label}-{number}", phi.type, moved))
            else:
                value = moved[0][0]
            kept = [each for each in incoming if each[1] not in sources]
            instructions[number] = ir.phi(phi.result or "", phi.type, [*kept, (value, label)])
        for source in sources:
            ending = self.blocks[source].instructions
            ending[-1] = relabelled(ending[-1], target, label)
        self.blocks[label] = ir.Block(label, [*joined, ir.jump(target)])
        self.predecessors[label] = sources
        self.predecessors[target] = [x for x in self.predecessors[target] if x not in sources]
        self.predecessors[target].append(label)
        return label


def relabelled(instruction: ir.Instruction, old: str, new: str) -> ir.Instruction:
    return instruction.changed(labels=tuple(new if x == old else x for x in instruction.labels))


def cut_blocks(function: ir.Function, starts_block: Callable[[ir.Instruction], bool]) -> None:
    """Starts a new block at each such instruction, and leads all returns to EXIT."""
    blocks, last_parts = [], {}
    for block in function.blocks:
        blocks.append(ir.Block(block.label, []))
        for each in block.instructions:
            if starts_block(each):
                blocks[-1].instructions.append(ir.jump(label := f"cut-{len(blocks)}"))
                blocks.append(ir.Block(label, []))
                last_parts[block.label] = label
            blocks[-1].instructions.append(ir.jump(EXIT) if each.opcode == "ret" else each)
    for block in blocks:
        for number, phi in enumerate(phis_of(block)):
            labels = tuple(last_parts.get(each, each) for each in phi.labels)
            block.instructions[number] = phi.changed(labels=labels)
    function.blocks = [*blocks, ir.Block(EXIT, [ir.Instruction("ret")])]
