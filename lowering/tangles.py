"""Works out each tangle: the lanes of a sub-group that come to a call by the same way.

A GPU tells only which lanes happen to run together, so the lanes vote. Every lane of a function
call, or of one trip of a loop, takes part in each of its polls, in the order of the source: with
yes where it comes to the poll, and with no on the jump that passes it by. There is a poll for each
call that leads to a tangle, for each loop around one, and for that loop's next trip. The result is
the mask of the call or the trip.

Lowering writes blocks in the order of the source, so a loop is what a backward jump spans.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, pairwise

from ..core import ir
from ..core.lowered import Function, LoweredKernel, Signature
from ..core.tuples import NamedTuple
from .targets.binding import callers_of

TANGLE = "sycl.ballot.tangle"
_VOTE = "sycl.ballot.anywhere"  # its voters may stand at different places
_GIVEN = ir.Operand("i32", "%tangle.given")


def with_tangles_polled(kernel: LoweredKernel) -> LoweredKernel:
    """Each function on the way to a tangle gains a last parameter: the lanes that call it."""
    leading = callers_of([TANGLE], kernel.functions)

    def polled(function: Function, is_entry: bool = False) -> Function:
        code = ir.read_function(function.text)
        _Polls(code, leading | {TANGLE}, is_entry).write()
        callees = (name for name in function.callees if name != TANGLE)
        return Function(ir.print_function(code), (*callees, _VOTE))

    intrinsics = {name: each for name, each in kernel.intrinsics.items() if name != TANGLE}
    return kernel._replace(
        entry=polled(kernel.entry, is_entry=True),
        functions={
            n: polled(each) if n in leading else each for n, each in kernel.functions.items()
        },
        intrinsics=intrinsics | {_VOTE: Signature("i32", ("i32", "i1"))},
    )


class _Region(NamedTuple):
    """A loop or the whole function, by the positions of its blocks."""

    first: int
    last: int

    def holds(self, position: int) -> bool:
        return self.first <= position <= self.last

    @property
    def mask(self) -> str:
        """The variable that holds the lanes of this trip."""
        return f"%tangle.mask.{self.first}"


class _Polls:
    def __init__(self, function: ir.Function, leading: set[str], is_entry: bool) -> None:
        self._function, self._leading, self._is_entry = function, leading, is_entry
        self._blocks = function.blocks
        self._positions = {block.label: n for n, block in enumerate(self._blocks)}
        self._calls = [  # the position of each
            n
            for n, block in enumerate(self._blocks)
            for each in block.instructions
            if each.callee_name in leading
        ]
        self._whole = _Region(0, len(self._blocks))  # a return jumps to its last position
        self._regions = [self._whole, *self._loops_with_calls()]
        self._numbers = count()

    def _loops_with_calls(self) -> list[_Region]:
        """Outer ones first. Where `goto` makes two overlap, the earlier takes in the later."""
        ends: dict[int, int] = {}
        for position, block in enumerate(self._blocks):
            for target in map(self._positions.__getitem__, block.instructions[-1].labels):
                if target <= position:
                    ends[target] = position
        loops: list[_Region] = []
        for first, last in sorted(ends.items(), reverse=True):
            for later in loops:
                last = max(last, later.last) if later.first <= last else last
            if any(map(_Region(first, last).holds, self._calls)):
                loops.insert(0, _Region(first, last))
        return loops

    def write(self) -> None:
        blocks = []
        for position, block in enumerate(self._blocks):
            block.instructions = [
                new for each in block.instructions for new in self._with_mask(each, position)
            ]
            blocks += [block, *self._vote_on_leaving(block, position)]
        self._function.blocks = blocks
        given = ir.Operand("i32", "-1") if self._is_entry else _GIVEN
        blocks[0].instructions[:0] = [
            *(ir.Instruction("alloca", x.mask, type="i32", alignment=4) for x in self._regions),
            ir.store(given, self._whole.mask, 4),
        ]
        if not self._is_entry:
            heading = self._function.heading
            self._function.heading = heading.changed(parameters=(*heading.parameters, _GIVEN))

    def _with_mask(self, call: ir.Instruction, position: int) -> Iterator[ir.Instruction]:
        if call.callee_name not in self._leading:
            yield call
            return
        region = self._around(position)[-1]
        # No lane can pass the first block by. But a mask may hold lanes that do not exist.
        must_vote = position > 0 or call.callee_name == TANGLE
        *steps, lanes = self._vote(region, True) if must_vote else [self._load(region)]
        yield from (*steps, lanes)
        assert lanes.result
        if call.callee_name == TANGLE:
            yield ir.binary(call.result, "add", "i32", lanes.result, "0")
        else:
            yield call.changed(operands=(*call.operands, ir.Operand("i32", lanes.result)))

    def _vote_on_leaving(self, block: ir.Block, position: int) -> list[ir.Block]:
        """Returns the blocks that it has put on the edges of a branch."""
        ending = block.instructions[-1]
        if ending.opcode == "ret" or len(ending.labels) == 1:
            target = self._positions[ending.labels[0]] if ending.labels else self._whole.last
            block.instructions[-1:-1] = self._votes_between(position, target)
            return []
        detours = {}
        for label in dict.fromkeys(ending.labels):
            if votes := [*self._votes_between(position, self._positions[label])]:
                detour = ir.Block(f"tangle.{next(self._numbers)}", [*votes, ir.jump(label)])
                detours[label] = detour
                reached = self._blocks[self._positions[label]].instructions
                reached[:] = [_renamed_in_phi(each, block.label, detour.label) for each in reached]
        if detours:
            labels = tuple(detours[x].label if x in detours else x for x in ending.labels)
            block.instructions[-1] = ending.changed(labels=labels)
        return [*detours.values()]

    def _votes_between(self, source: int, target: int) -> Iterator[ir.Instruction]:
        if self._is_entry and self._only_returns(target):
            return  # no poll waits for a lane that has ended
        left, entered = self._around(source), self._around(target)
        for region in reversed(left):
            is_next_trip = target == region.first
            stays = region in entered and not is_next_trip
            yield from self._votes_against(region, source + 1, target if stays else region.last + 1)
            if stays:
                break
            if is_next_trip:
                yield from self._vote_into(region, region)
                return
            yield from self._vote(region, False)
        for outer, inner in pairwise(entered):
            if inner not in left:
                yield from self._vote_into(outer, inner)
                yield from self._votes_against(inner, inner.first, target)

    def _votes_against(self, region: _Region, start: int, end: int) -> Iterator[ir.Instruction]:
        """In the region's own polls that a lane passes by if it goes from `start` to `end`."""
        passed = [n for n in self._calls if start <= n < end and self._around(n)[-1] == region]
        passed += [
            loop.first
            for loop in self._regions[1:]
            if start <= loop.first and loop.last < end and self._around(loop.first)[-2] == region
        ]
        for _ in passed:
            yield from self._vote(region, False)

    def _only_returns(self, position: int) -> bool:
        return (
            position == self._whole.last or self._blocks[position].instructions[0].opcode == "ret"
        )

    def _around(self, position: int) -> list[_Region]:
        return [each for each in self._regions if each.holds(position)]

    def _load(self, region: _Region) -> ir.Instruction:
        return ir.load(f"%tangle.{next(self._numbers)}", "i32", region.mask, 4)

    def _vote(self, voters: _Region, is_yes: bool) -> list[ir.Instruction]:
        mask = self._load(voters)
        assert mask.result
        operands = ir.Operand("i32", mask.result), ir.Operand("i1", str(is_yes).lower())
        return [mask, ir.call(f"{mask.result}.yes", "i32", _VOTE, *operands)]

    def _vote_into(self, voters: _Region, loop: _Region) -> list[ir.Instruction]:
        mask, lanes = self._vote(voters, True)
        assert lanes.result
        return [mask, lanes, ir.store(ir.Operand("i32", lanes.result), loop.mask, 4)]


def _renamed_in_phi(instruction: ir.Instruction, old: str, new: str) -> ir.Instruction:
    if instruction.opcode != "phi":
        return instruction
    return instruction.changed(labels=tuple(new if x == old else x for x in instruction.labels))
