"""Finds code that was optimised on the strength of a bound, and is wrong under a looser one.

From version 21, LLVM gives each read of a thread's id the range that the kernel's bounds allow,
and then folds `id < 128` and the like. Deleting the range afterwards would not undo that.
"""

from __future__ import annotations

import re
from math import prod

from ...core.description import Bounds
from ..annotations import tightest_maximum
from .reading import IrKernel
from .scanning import Outline

_READ = re.compile(
    r"\bcall\b[^@\n]{0,200}?(?:range\(i32 \d+, (\d{1,10})\)[^@\n]{0,200})?"
    r"@llvm\.nvvm\.read\.ptx\.sreg\.([\w.]+)\("
)
_OLD = re.compile(r"clang version (1?\d|20)\.")  # its bitcode gains attributes as it is read
_REGISTERS = {"maxntid": ("tid.", "ntid."), "maxclusterrank": ("cluster.",)}
_MAX_THREADS = 1024
_HARDWARE_RANGES = {("tid.z", "64"), ("ntid.z", "65")}


def loosened_assumption(outline: Outline, kernel: IrKernel, wanted: Bounds) -> str | None:
    """The old bound, in words, if the kernel's code relies on it and `wanted` allows more."""
    old = kernel.values
    if "maxntid" in old and "reqntid" not in old:
        threads = prod(old["maxntid"])
        allowed = min(prod(tightest_maximum(wanted) or ()), _MAX_THREADS)
        if allowed > threads and _relies_on("maxntid", threads, outline, kernel):
            return f"at most {threads:,} work-items"
    (groups,) = old.get("maxclusterrank", (0,))
    is_looser = 0 < groups < (wanted.max_work_groups_per_mp or 0)
    if is_looser and _relies_on("maxclusterrank", groups, outline, kernel):
        return f"at most {groups:,} work-groups in a cluster"
    return None


def _relies_on(key: str, limit: int, outline: Outline, kernel: IrKernel) -> bool:
    start, end = kernel.function.parameters_end, outline.end_of(kernel.function)
    reads = [
        (register, top)
        for top, register in _READ.findall(outline.text, start, end)
        if register.startswith(_REGISTERS[key]) and (register, top) not in _HARDWARE_RANGES
    ]
    if reads:
        return any(top and int(top) <= limit + 1 for _, top in reads)
    # Every read may have been folded away. Only an optimiser writes `local_unnamed_addr`.
    is_optimised = any(each.text == "local_unnamed_addr" for each in kernel.function.attributes)
    is_attribute = any(each.key == key and each.holder.startswith("#") for each in kernel.mentions)
    return key == "maxntid" and is_optimised and is_attribute and not _OLD.search(outline.text)
