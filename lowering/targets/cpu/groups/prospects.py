"""Rules a kernel out before LLVM has spent any time on it."""

from __future__ import annotations

from collections.abc import Mapping

from .....core import ir
from .....core.lowered import LoweredKernel
from ....range_loops import loop_heads
from ...binding import Intrinsic
from ..back_edges import Loops, callees_first
from ..intrinsics import WAITING
from . import waits
from .stretches import UnsuitableError

# Lines would be printed in another order, and a matrix is read from the other lanes' records.
_NEED_ITEMS = ("sycl.printf", "sycl.matrix.")
_MOST_INLINED_LINES = 30_000


def require_prospects(
    kernel: LoweredKernel,
    functions: Mapping[str, ir.Function],
    loops: Mapping[str, Loops],
    has_waits: bool,
) -> None:
    for name, signature in kernel.intrinsics.items():
        is_other_wait = name.startswith(WAITING) and not waits.body(Intrinsic(name, signature))
        if is_other_wait or name.startswith(_NEED_ITEMS):
            raise UnsuitableError(f"it uses {name}")
    if loop_heads(functions[kernel.symbol]):
        raise UnsuitableError("it is a `range` kernel, whose grid depends on how it runs")
    if not has_waits and not any(each.may_mention("fmul") for each in functions.values()):
        raise UnsuitableError("it has little arithmetic")
    ends = [x for each in loops.values() for x in each.ends.values()]
    if any(each.polls for each in ends):
        raise UnsuitableError("it may spin")
    if not has_waits and not ends:
        raise UnsuitableError("it is one loop over its work-items already")
    lines: dict[str, int] = {}
    for name, callees in callees_first(functions):
        lines[name] = functions[name].line_count + sum(lines.get(each, 0) for each in callees)
    if lines[kernel.symbol] > _MOST_INLINED_LINES:
        raise UnsuitableError("it is too long")
