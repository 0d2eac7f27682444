"""Rewrites `cpu.group`, so that it runs all work-items of a work-group."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from itertools import count, pairwise

from .....core import ir
from ..fusing import fuse
from ..state import SUB_GROUP_SIZE, expand, read_ir
from . import faults
from .checked import Guards, prepare_for_checks
from .elements import split_vectors
from .flow import Flow, cut_blocks, phis_of, reached
from .item_loop import Arrays, ItemLoop, offered
from .joining import joined
from .races import racy_cuts
from .stretches import Passage, Stretch, UnsuitableError, busiest_of, passages_of, wait_of
from .uniformity import WAIT, variations
from .values import Values

_MOST_LINES, _MOST_LOOPS = 4000, 20  # beyond them, a coroutine compiles much sooner
_MOST_JOINS = 6
_SIZES = """
    %the-size-x = load i32, ptr %launch->local_size.x
    %the-size-y = load i32, ptr %launch->local_size.y
    %the-size-z = load i32, ptr %launch->local_size.z
    %the-plane = mul nuw i32 %the-size-x, %the-size-y
    %the-volume = mul nuw i32 %the-plane, %the-size-z
    %the-narrow-width = call i32 @llvm.umin.i32(i32 %the-size-x, i32 1024)
    %the-narrow-count = call i32 @llvm.umin.i32(i32 %the-volume, i32 1024)
    %the-width = zext i32 %the-narrow-width to i64
    %the-count = zext i32 %the-narrow-count to i64
    %the-count-and-more = add nuw nsw i64 %the-count, 31
    %the-padded-count = and i64 %the-count-and-more, -32
"""
# The loops are short, so more copies of their bodies would only cost time to compile.
_HINTS = '!{!"llvm.loop.interleave.count", i32 1}, !{!"llvm.loop.unroll.disable"}'
_SCALAR_HINTS = _HINTS + ', !{!"llvm.loop.vectorize.width", i32 1}'


def for_whole_groups(text: str, dimensions: int, has_waits: bool, check: bool) -> str:
    """The module is as LLVM has simplified and printed it. Raises UnsuitableError."""
    module = ir.read_module(text)
    (function,) = (each for each in module.functions if each.name == "cpu.group")
    if function.line_count > _MOST_LINES:
        raise UnsuitableError("it is too long")
    split_vectors(function)
    cut_blocks(function, lambda each: each.calls(WAIT))
    if len(function.calls_of(WAIT)) >= _MOST_LOOPS:
        raise UnsuitableError("it has too many waits")
    fuse(function, within_blocks=True)  # before a product can part from its sum
    flow = Flow(function)
    if flow.entry in flow.dead_ends:
        raise UnsuitableError("it never returns")
    for _ in range(_MOST_JOINS + 1):
        varies = variations(flow, dimensions)
        passages = passages_of(flow, varies, check)
        values = Values(passages, varies)
        cuts = racy_cuts(passages, values.definitions, flow.dead_ends)
        if not check or not (cut := next(cuts, None)):
            break
        flow = joined(flow, function.heading, *cut)
    else:
        raise UnsuitableError("another order of its accesses could hide a missing barrier")
    guards = prepare_for_checks(passages, flow, values, varies) if check else None
    writer = _Writer(passages, values, flow, dimensions, guards)
    if not has_waits and writer.arrays.private_bytes:
        raise UnsuitableError("its work-items had better share one place for their variables")
    if sum(each.is_needed for loops in writer.loops.values() for each in loops) > _MOST_LOOPS:
        raise UnsuitableError("it has too many loops")

    numbers = count(1 + max((int(name[1:]) for name in module.metadata), default=0))

    def loop_node(hints: str) -> str:
        name = f"!{next(numbers)}"
        module.metadata[name] = f"distinct !{{{name}, {hints}}}"
        return name

    heading = ir.print_function(function).partition("\n")[0]
    module.functions.remove(function)
    lines = [heading, *writer.lines(loop_node), "}"]
    votes = read_ir("groups/votes") if f"@{WAIT}ballot" in text else ""
    stopping = expand(read_ir("groups/stopping")) if check else ""
    if check and f"@{faults.ESCAPE}(" not in text:
        stopping += f"\ndeclare void @{faults.ESCAPE}(ptr, i32) cold noreturn nounwind"
    return "\n".join([ir.print_module(module), *lines, votes, stopping])


class _Writer:
    def __init__(
        self,
        passages: Mapping[str, Passage],
        values: Values,
        flow: Flow,
        dimensions: int,
        guards: Mapping[Stretch, Guards] | None,
    ) -> None:
        """`guards` are those that run first, or None without checks."""
        self._passages, self._values, self._dimensions = passages, values, dimensions
        self._flow, self._check = flow, guards is not None
        self._by_last = {each.last.label: each for each in passages.values()}
        self.arrays, names = Arrays(), (f"w{number}" for number in count())
        self.loops = {
            passage: [
                ItemLoop(next(names), each, values, self.arrays, flow.dead_ends, self._check)
                for each in passage.stretches
            ]
            for passage in passages.values()
        }
        self._guards: dict[ItemLoop, tuple[ItemLoop, bool]] = {}
        for loop in (each for loops in self.loops.values() for each in loops):
            if own := guards and guards.get(loop.stretch):
                first = ItemLoop(next(names), own.stretch, values, self.arrays, flow.blocks, True)
                self._guards[loop] = first, own.are_alike
                loop.fetched |= first.fetched
        self._phis: dict[Passage, list[str]] = {each: [] for each in self.loops}
        self._endings: dict[Passage, list[str]] = {each: [] for each in self.loops}
        self._conditions = {
            passage: self._agreed(passage.ending.operands[0], passage)
            for passage in self.loops
            if passage.ending.operands
        }
        for passage in self.loops:
            self._exchange(passage)
        self._write_phis()
        by_stretch = {each.stretch: each for loops in self.loops.values() for each in loops}
        for name, type in self.arrays.wanted.items():
            if maker := values.makers.get(name):
                by_stretch[maker].keep(ir.Operand(type, name), name)

    def _exchange(self, passage: Passage) -> None:
        for earlier, later in pairwise(self.loops[passage]):
            if (wait := wait_of(later.stretch.blocks[0])) and wait.result:
                earlier.keep(wait.operands[0], offered(wait))
                if wait.calls(WAIT + "ballot"):
                    array, (first, end) = self.arrays.named(offered(wait), "i32"), _items(passage)
                    later.before.append(
                        f"call void @cpu.count_votes(ptr {array}, i64 {first}, i64 {end})"
                    )

    def _agreed(self, operand: ir.Operand, passage: Passage) -> str:
        """At the passage's end, a value that all who are there together have: the first one's."""
        if self._values.is_common(operand.value):
            return operand.value
        loop = self.loops[passage][-1]
        loop.keep(operand, name := loop.temporary())
        first = _items(passage, has_parted=bool(passage.rejoins_at))[0]
        self._endings[passage] += loop.load(name, operand.type, name, first)
        return name

    def _write_phis(self) -> None:
        private = []
        for passage in self.loops:
            for phi in phis_of(passage.stretches[0].blocks[0]):
                sources = [self._by_last[each] for each in phi.labels]
                incoming = list(zip(phi.operands, sources, strict=True))
                if phi.result in self._values.shared:
                    edges = (f"[{self._agreed(x, at)}, %{at.label}-end]" for x, at in incoming)
                    self._phis[passage].append(f"{phi.result} = phi {phi.type} {', '.join(edges)}")
                    continue
                stores = [(each, at, self._storing_loop(each, at)) for each, at in incoming]
                for each, _, loop in stores:
                    loop.value(each)  # all uses must be known before any phi is placed
                private.append((passage, phi, stores))
        for passage, phi, stores in private:
            name = array = phi.result or ""
            if any(self._is_needed_after(loop, at, name, passage) for _, at, loop in stores):
                array, first = f"{name}-next", self.loops[passage][0]
                first.copy(name, phi.type, array)
                if first in self._guards and name in self._guards[first][0].fetched:
                    self._guards[first][0].copy(name, phi.type, array)
            for each, _, loop in stores:
                loop.keep(each, array)

    def _storing_loop(self, incoming: ir.Operand, source: Passage) -> ItemLoop:
        """It stores a phi's next value, before it is known whether that edge will be taken."""
        maker, loops = self._values.makers.get(incoming.value), self.loops[source]
        return next((each for each in loops if each.stretch is maker), loops[-1])

    def _is_needed_after(self, loop: ItemLoop, source: Passage, phi: str, home: Passage) -> bool:
        """Whether a phi's present value is, so that its next one needs an array of its own."""
        passages, loops = self._passages, self.loops[source]
        ahead = reached(source.ending.labels, lambda x: passages[x].ending.labels, {home.label})
        later = loops[loops.index(loop) + 1 :] + [
            x for at in ahead for x in self.loops[passages[at]]
        ]
        return any(phi in each.fetched for each in later)

    def lines(self, loop_node: Callable[[str], str]) -> Iterator[str]:
        busiest, heads = busiest_of(self._passages, self._flow), self._flow.loops()
        yield "the-entry:"
        yield from self.arrays.declarations.values()
        yield expand(_SIZES) + faults.START * self._check
        yield f"br label %{next(iter(self._passages))}"
        for passage, loops in self.loops.items():
            yield f"{passage.label}:"
            yield from self._phis[passage]
            if self._check and passage.label in heads:
                yield ir.print_instruction(faults.LOOK_OUT)
            for loop in loops:
                if self._check and (wait := wait_of(loop.stretch.blocks[0])):
                    yield faults.at_wait(f"{loop.name}--wait", wait)
                    yield _leave_if_none(f"{loop.name}--met", passage)
                yield from loop.before
                if loop in self._guards:
                    first, are_alike = self._guards[loop]
                    yield from self._loop(first, passage, loop_node(_SCALAR_HINTS), are_alike)
                if loop.is_needed:
                    is_worth_it = passage in busiest and not loop.mostly_shuffles
                    node = loop_node(_HINTS if is_worth_it else _SCALAR_HINTS)
                    yield from self._loop(loop, passage, node)
            yield from self._ending(passage)
        yield faults.FAILURE * self._check

    def _loop(
        self, loop: ItemLoop, passage: Passage, node: str, only_first: bool = False
    ) -> Iterator[str]:
        first, end = _items(passage)
        if only_first:  # which is in no parted passage
            end = "1"
        elif self._check:
            yield faults.clipped(f"%{loop.name}--end", end)
            end = f"%{loop.name}--end"
        yield from loop.lines(first, end, self._dimensions, node)
        if loop.may_fault:
            yield _leave_if_none(f"{loop.name}--after", passage)

    def _ending(self, passage: Passage) -> Iterator[str]:
        n = passage.label
        if self._check and not passage.ending.labels:
            yield faults.at_wait(f"{n}-return", None)
        yield f"br label %{n}-{'part' if passage.rejoins_at else 'end'}"
        if passage.rejoins_at:  # a loop over the sub-groups
            count = f"%{n}-count" if self._check else "%the-count"
            yield f"""{n}-part:
                br label %{n}-end
              {n}-rejoin: {faults.clipped(count, "%the-count") * self._check}
                %{n}-more = icmp ult i64 %{n}-next, {count}
                br i1 %{n}-more, label %{n}-end, label %{passage.rejoins_at}
              {n}-end:
                %{n}-first = phi i64 [0, %{n}-part], [%{n}-next, %{n}-rejoin]
                %{n}-next = add nuw nsw i64 %{n}-first, {SUB_GROUP_SIZE}
                %{n}-limit = call i64 @llvm.umin.i64(i64 %{n}-next, i64 %the-count)"""
        else:
            yield f"{n}-end:"
        yield from self._endings[passage]
        parted_at = passage if passage.rejoins_at else passage.parted_at
        detours = {parted_at.rejoins_at: f"{parted_at.label}-rejoin"} if parted_at else {}
        targets = ", ".join(f"label %{detours.get(x, x)}" for x in passage.ending.labels)
        if passage in self._conditions:
            yield f"br i1 {self._conditions[passage]}, {targets}"
        else:
            yield f"br {targets}" if targets else "ret void"


def _leave_if_none(name: str, passage: Passage) -> str:
    rejoin = f"{passage.parted_at.label}-rejoin" if passage.parted_at else ""
    return faults.leave_if_none(name, _items(passage)[0], rejoin)


def _items(passage: Passage, has_parted: bool = False) -> tuple[str, str]:
    """The linear ids of the first work-item that runs it, and of the one after the last."""
    parted_at = passage if has_parted else passage.parted_at
    if not parted_at:
        return "0", "%the-count"
    return f"%{parted_at.label}-first", f"%{parted_at.label}-limit"
