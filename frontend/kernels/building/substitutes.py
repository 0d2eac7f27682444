"""Lets one kind of kernel run other bodies for a few of the library's member functions.

In a kernel of the kind `moved`, a call of `nd_item::get_offset` runs `nd_item::__moved_get_offset`,
wherever it stands. So a rare feature costs the other kernels nothing.
"""

from __future__ import annotations

from ...check.function import functions
from ...model.entities import Function
from ...names import lookup
from ...source import Token

MOVED = "moved"  # launched over an `nd_range` with an offset
ALONE = "alone"  # hierarchical, with a group's copies left to the leader


def substitute_for(function: Function, kind: str, use: Token) -> Function | None:
    if not function.is_library or not function.owner:
        return None
    for each in lookup.member(function.owner, f"__{kind}_{function.name.lstrip('_')}", use):
        assert isinstance(each, Function)
        functions.signature(each)
        if len(each.parameters) == len(function.parameters):
            return each
    return None
