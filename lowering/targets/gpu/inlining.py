"""Chooses what to inline: everything, unless the copies would swamp the kernel.

A call costs much on a GPU. Its arguments go through the stack, and its pointers are generic.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from graphlib import TopologicalSorter

from ....core import ir

_HINT = "inlinehint"
_MOST_LINES = 100_000
_MOST_ADDED_LINES = 30_000  # by the copies of one function


def choose_inlining(functions: Mapping[str, ir.Function]) -> None:
    """Makes `alwaysinline` of the hint on each function that is worth it."""
    hinted = {
        name
        for name, each in functions.items()
        if each.heading.may_mention(_HINT) and _HINT in each.heading.attributes
    }
    if not hinted:
        return
    calls = {
        name: [call.callee_name for call in each.peek("call", "@f_") if call.calls("f_")]
        for name, each in functions.items()
    }
    # Counted in the busiest caller, so that other kernels in the file do not change this one.
    copies: Counter[str] = Counter()
    for callees in calls.values():
        copies |= Counter(callees)

    inlined_lines: dict[str, int] = {}  # with those of what is inlined into it
    for name in TopologicalSorter(calls).static_order():
        function = functions[name]
        lines = ir.print_function(function).count("\n")
        lines += sum(inlined_lines.get(callee, 0) for callee in calls[name])
        if name in hinted:
            if lines > _MOST_LINES or lines * (copies[name] - 1) > _MOST_ADDED_LINES:
                continue
            attributes = ("alwaysinline" if x == _HINT else x for x in function.heading.attributes)
            function.heading = function.heading.changed(attributes=tuple(attributes))
        inlined_lines[name] = lines
