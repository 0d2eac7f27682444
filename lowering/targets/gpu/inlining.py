"""Chooses what to inline: everything, unless the copies would swamp the kernel.

A call costs much on a GPU. Its arguments go through the stack, and its pointers are generic.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from graphlib import TopologicalSorter

from ....core.lowered import Function

_CALLEE = re.compile(r"call \S+ @(f_[\w.]+)\(")
_HINT = " inlinehint "
_MOST_LINES = 100_000
_MOST_ADDED_LINES = 30_000  # by the copies of one function


def with_inlining_chosen(functions: Mapping[str, Function]) -> dict[str, Function]:
    hinted = {name for name, each in functions.items() if _HINT in each.text.partition("\n")[0]}
    if not hinted:
        return dict(functions)
    calls = {name: _CALLEE.findall(each.text) for name, each in functions.items()}
    # Counted in the busiest caller, so that other kernels in the file do not change this one.
    copies: Counter[str] = Counter()
    for callees in calls.values():
        copies |= Counter(callees)

    result = dict(functions)
    inlined_lines: dict[str, int] = {}  # with those of what is inlined into it
    for name in TopologicalSorter(calls).static_order():
        text = functions[name].text
        lines = text.count("\n") + sum(inlined_lines.get(callee, 0) for callee in calls[name])
        if name in hinted:
            if lines > _MOST_LINES or lines * (copies[name] - 1) > _MOST_ADDED_LINES:
                continue
            result[name] = functions[name]._replace(text=text.replace(_HINT, " alwaysinline ", 1))
        inlined_lines[name] = lines
    return result
