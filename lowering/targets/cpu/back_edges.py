"""What a loop of the user's does between two trips.

One that may be waiting for another work-item lets the others run. With checks, any other stops at
Ctrl-C. Both act only after many trips, so LLVM removes them from a loop that it knows to be short.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from graphlib import TopologicalSorter
from typing import NamedTuple

from ....core.lowered import Function

_JUMP = re.compile(r"\s*br label %([\w.]+)")
_CALL = re.compile(r"\s*(?:(\S+) = )?call [^@]*@([\w.]+)\(")
_VOLATILE_READ = re.compile(r" = load volatile |@llvm\.memcpy.*i1 true\)")
_OWN_LOOP = "count."  # see `Builder.count`; those always end


class Loops(NamedTuple):
    """Of one function, by the numbers of its lines."""

    ends: Mapping[int, tuple[str, bool]]  # each jump back: its label, and whether the loop polls
    starts: Mapping[int, str]  # each jump forward to such a label

    @property
    def may_spin(self) -> bool:
        return any(polls for _, polls in self.ends.values())

    def counters(self) -> Iterator[str]:
        for label in dict.fromkeys(label for label, _ in self.ends.values()):
            yield f"%.trips.{label} = alloca i64, align 8"
            yield f"store i64 0, ptr %.trips.{label}, align 8"

    def before(self, number: int, context: str) -> Iterator[str]:
        if label := self.starts.get(number):
            yield f"store i64 0, ptr %.trips.{label}, align 8"
        elif number in self.ends:
            label, polls = self.ends[number]
            yield f"%.made{number} = load i64, ptr %.trips.{label}, align 8"
            yield f"%.next{number} = add i64 %.made{number}, 1"
            yield f"store i64 %.next{number}, ptr %.trips.{label}, align 8"
            yield f"call void @cpu.{'spin' if polls else 'repeat'}({context}, i64 %.next{number})"


def is_users(text: str) -> bool:
    return "; at " in text


def loops_of(functions: Mapping[str, Function], wants_all: bool) -> dict[str, Loops]:
    """Those that poll, which is to read atomic or volatile memory, and the others if wanted.

    The library's own loops wait for nobody.
    """
    graph = {name: functions.keys() & each.callees for name, each in functions.items()}
    # For each function that polls: whether it does so even if its result is ignored.
    polling: dict[str, bool] = {}
    loops = {}
    for name in TopologicalSorter(graph).static_order():
        text, callees = functions[name]
        lines, polls = text.splitlines(), {}
        if _VOLATILE_READ.search(text) or any(
            _polls(each, polling) is not None for each in callees
        ):
            polls = _polling_lines(lines, polling)
        if polls:
            polling[name] = is_users(text) or any(polls.values())
        is_library = " alwaysinline " in lines[0] and not is_users(text)
        loops[name] = Loops({}, {}) if is_library else _loops(lines, polls, wants_all)
    return loops


def _polls(callee: str, polling: Mapping[str, bool]) -> bool | None:
    if callee.startswith("sycl.atomic.") and not callee.startswith("sycl.atomic.store."):
        return callee.startswith("sycl.atomic.cas.")  # which also answers through `expected`
    return polling.get(callee)


def _polling_lines(lines: list[str], polling: Mapping[str, bool]) -> dict[int, bool]:
    """An atomic addition whose result is ignored, as in a histogram, cannot be waiting."""
    used = {name for line in lines for name in re.findall(r"%[\w.]+(?![\w.]| =)", line)}
    found = {}
    for number, line in enumerate(lines):
        if _VOLATILE_READ.search(line):
            found[number] = True
        elif (call := _CALL.match(line)) and (always := _polls(call[2], polling)) is not None:
            returns_in_memory = call[1] is None
            if always or returns_in_memory or call[1] in used:
                found[number] = always
    return found


def _loops(lines: list[str], polls: Mapping[int, bool], wants_all: bool) -> Loops:
    labels: dict[str, int] = {}
    ends, forward, latest_poll = {}, {}, -1
    for number, line in enumerate(lines):
        if number in polls:
            latest_poll = number
        elif line.endswith(":") and not line.startswith(" "):
            labels[line[:-1]] = number
        elif (jump := _JUMP.match(line)) and not jump[1].startswith(_OWN_LOOP):
            if jump[1] not in labels:
                forward[number] = jump[1]
            elif (is_polling := latest_poll > labels[jump[1]]) or wants_all:
                ends[number] = jump[1], is_polling
    heads = {label for label, _ in ends.values()}
    return Loops(ends, {number: label for number, label in forward.items() if label in heads})
