"""Makes checked loops report the fault that coroutines would.

Those run one sub-group after another up to a barrier, and one lane after another up to a shuffle.
So a fault here only stops its work-item and all later ones. Those before it run on for as long as
a fault of theirs would have come first.
"""

from __future__ import annotations

from .....core import ir
from ..state import SUB_GROUP_SIZE
from .uniformity import WAIT

SURVIVORS = "%the-survivors"  # holds how many work-items still run
ESCAPE = "_longjmp"  # what `cpu.fault` ends with
LOOK_OUT = ir.call(None, "void", "cpu.look_out", ir.Operand("ptr", "%group"))

START = f"""
    {SURVIVORS} = alloca i64
    store i64 %the-count, ptr {SURVIVORS}"""
FAILURE = """
  the-failure:
    call void @cpu.escape(ptr %group)
    unreachable"""


def clipped(result: str, end: str) -> str:
    """The end of some work-items, without those that have stopped."""
    return f"""
        {result}-left = load i64, ptr {SURVIVORS}
        {result} = call i64 @llvm.umin.i64(i64 {result}-left, i64 {end})"""


def stopping(n: str, item: str) -> str:
    """Follows the loop `n`, whose faults jump here."""
    return f"""
        br label %{n}--over
      {n}--failed:
        store i64 {item}, ptr {SURVIVORS}
        br label %{n}--over
      {n}--over:"""


def at_wait(n: str, wait: ir.Instruction | None) -> str:
    """`wait` is None at the kernel's end. `n` starts the names."""
    is_whole = f"""
        %{n}-left = load i64, ptr {SURVIVORS}
        %{n}-is-whole = icmp eq i64 %{n}-left, %the-count"""
    if not wait or wait.calls(WAIT + "group"):
        return f"{is_whole}\nbr i1 %{n}-is-whole, label %{n}-met, label %the-failure\n{n}-met:"
    return f"""{is_whole}
        %{n}-earlier = and i64 %{n}-left, -{SUB_GROUP_SIZE}
        %{n}-kept = select i1 %{n}-is-whole, i64 %{n}-left, i64 %{n}-earlier
        store i64 %{n}-kept, ptr {SURVIVORS}"""


def leave_if_none(n: str, first: str, rejoin: str) -> str:
    """For the work-items from `first` on. `rejoin` is where a sub-group that runs alone ends."""
    return f"""
        %{n}-left = load i64, ptr {SURVIVORS}
        %{n}-are-some = icmp ugt i64 %{n}-left, {first}
        br i1 %{n}-are-some, label %{n}-some, label %{n}-none
      {n}-none:
        %{n}-are-others = icmp ne i64 %{n}-left, 0
        br i1 %{n}-are-others, label %{rejoin or "the-failure"}, label %the-failure
      {n}-some:"""
