"""What a loop of the user's does between two trips.

One that may be waiting for another work-item lets the others run. With checks, any other stops at
Ctrl-C. Both act only after many trips, so LLVM removes them from a loop that it knows to be short.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from graphlib import TopologicalSorter

from ....core import ir
from ....core.tuples import NamedTuple

_OWN_LOOP = "count."  # see `Builder.count`; those always end
_ZERO = ir.Operand("i64", "0")


class BackEdge(NamedTuple):
    label: str
    polls: bool  # whether its loop reads atomic or volatile memory
    number: int  # among those of its function


class Loops(NamedTuple):
    """Of one function, by its jumps."""

    ends: Mapping[ir.Instruction, BackEdge]
    starts: Mapping[ir.Instruction, str]  # each jump forward to a loop's label

    @property
    def may_spin(self) -> bool:
        return any(each.polls for each in self.ends.values())

    @property
    def heads(self) -> list[str]:
        return list(dict.fromkeys(each.label for each in self.ends.values()))

    def polling(self) -> Loops:
        """Only those that poll."""
        return _with_starts({x: each for x, each in self.ends.items() if each.polls}, self.starts)

    def counters(self) -> Iterator[ir.Instruction]:
        """A `goto` may skip a loop's start. The checks make 0 of a count that is then unset."""
        for label in self.heads:
            yield ir.Instruction("alloca", _counter(label), type="i64", alignment=8)
        for label in self.polling().heads:
            yield ir.store(_ZERO, _counter(label), 8)

    def before(
        self, instruction: ir.Instruction, context: Sequence[ir.Operand]
    ) -> list[ir.Instruction]:
        if label := self.starts.get(instruction):
            return [ir.store(_ZERO, _counter(label), 8)]
        if not (edge := self.ends.get(instruction)):
            return []
        made, trips = f"%.made{edge.number}", ir.Operand("i64", f"%.next{edge.number}")
        return [
            ir.load(made, "i64", _counter(edge.label), 8),
            ir.binary(trips.value, "add", "i64", made, "1"),
            ir.store(trips, _counter(edge.label), 8),
            ir.call(None, "void", "cpu.spin" if edge.polls else "cpu.repeat", *context, trips),
        ]


def _counter(label: str) -> str:
    return f"%.trips.{label}"


def is_users(function: ir.Function) -> bool:
    """Only the user's code has places."""
    return any(each.has_place for each in function.instructions())


def callees_first(functions: Mapping[str, ir.Function]) -> Iterator[tuple[str, list[str]]]:
    """Each one's name, and the callee of each of its calls."""
    calls = {
        name: [call.callee_name for call in each.find("call")] for name, each in functions.items()
    }
    graph = {name: functions.keys() & callees for name, callees in calls.items()}
    return ((name, calls[name]) for name in TopologicalSorter(graph).static_order())


def loops_of(functions: Mapping[str, ir.Function]) -> dict[str, Loops]:
    """To poll is to read atomic or volatile memory. The library's own loops wait for nobody."""
    # For each function that polls: whether it does so even if its result is ignored.
    polling: dict[str, bool] = {}
    loops = {}
    for name, _ in callees_first(functions):
        function = functions[name]
        if polls := _polling_instructions(function, polling):
            polling[name] = is_users(function) or any(polls.values())
        is_library = "alwaysinline" in function.heading.attributes and not is_users(function)
        loops[name] = Loops({}, {}) if is_library else _loops(function, polls)
    return loops


def _polls(instruction: ir.Instruction, polling: Mapping[str, bool]) -> bool | None:
    """None if it does not. Otherwise, whether it does so even if its result is ignored."""
    if instruction.opcode == "load":
        return (instruction.may_mention("volatile") and "volatile" in instruction.flags) or None
    callee = instruction.callee_name
    if callee.startswith("llvm.memcpy."):
        return instruction.operands[-1].value == "true" or None  # it is volatile
    if callee.startswith("sycl.atomic.") and not callee.startswith("sycl.atomic.store."):
        return callee.startswith("sycl.atomic.cas.")  # which also answers through `expected`
    return polling.get(callee)


def _polling_instructions(
    function: ir.Function, polling: Mapping[str, bool]
) -> dict[ir.Instruction, bool]:
    """An atomic addition whose result is ignored, as in a histogram, cannot be waiting."""
    found = {
        each: always
        for each in function.instructions()
        if (always := _polls(each, polling)) is not None
    }
    users = function.instructions() if not all(found.values()) else ()
    used = {name for each in users for name in each.uses()}
    # A call without a result may return one in memory.
    return {
        each: always
        for each, always in found.items()
        if always or each.result is None or each.result in used
    }


def _loops(function: ir.Function, polls: Mapping[ir.Instruction, bool]) -> Loops:
    """Lowering ends a loop with a jump back, which has no condition."""
    passed: dict[str, int] = {}  # the number of each block so far
    ends: dict[ir.Instruction, BackEdge] = {}
    forward, latest_poll = {}, -1
    for number, block in enumerate(function.blocks):
        passed[block.label] = number
        if not polls.keys().isdisjoint(block.instructions):
            latest_poll = number
        jump = block.instructions[-1]
        if jump.opcode != "br" or jump.operands or (label := jump.labels[0]).startswith(_OWN_LOOP):
            continue
        if label not in passed:
            forward[jump] = label
        else:
            ends[jump] = BackEdge(label, latest_poll >= passed[label], len(ends))
    return _with_starts(ends, forward)


def _with_starts(
    ends: Mapping[ir.Instruction, BackEdge], forward: Mapping[ir.Instruction, str]
) -> Loops:
    heads = {each.label for each in ends.values()}
    return Loops(ends, {jump: label for jump, label in forward.items() if label in heads})
