"""How long a kernel is, since many of LLVM's passes take quadratic time over one function."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sized
from enum import IntEnum

from ....core import ir
from .back_edges import Loops, callees_first

_MOST_SITES = 500
_MOST_LOOPS, _MOST_LOOPS_IF_LONG = 100, 250
_MOST_COPIED_LINES = 300  # LLVM inlines a longer function only if it has one caller


class Length(IntEnum):
    SHORT = 0
    LONG = 1  # it is spared the vectorisers and other costly passes
    MANY_LOOPS = 2  # it is spared every pass that works on loops


def length_of(sites: Sized, loop_count: int) -> Length:
    if loop_count > _MOST_LOOPS_IF_LONG:
        return Length.MANY_LOOPS
    return Length.LONG if loop_count > _MOST_LOOPS or len(sites) > _MOST_SITES else Length.SHORT


def most_loops(functions: Mapping[str, ir.Function], loops: Mapping[str, Loops]) -> int:
    """About how many of the user's loops one function will have, once LLVM has inlined."""
    callees_of = dict(callees_first(functions))
    calls = Counter(callee for callees in callees_of.values() for callee in callees)
    most, inlined = 0, dict[str, int]()
    for name, callees in callees_of.items():
        function = functions[name]
        count = len(loops[name].heads) + sum(inlined.get(each, 0) for each in callees)
        is_cheap = calls[name] == 1 or function.line_count <= _MOST_COPIED_LINES
        if is_cheap or "alwaysinline" in function.heading.attributes:
            inlined[name] = count
        most = max(most, count)
    return most
