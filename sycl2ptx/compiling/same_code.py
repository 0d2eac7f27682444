"""Finds kernels that differ only in name.

CUDA launches one kernel from many places. Its port has a lambda in each place, and all of them call
the same function.
"""

from __future__ import annotations

import re
from collections.abc import Hashable

from ..core.description import Bounds
from ..core.lowered import Function, LoweredKernel

_PLACE = r'(?m) ; at [^"\n]*$'  # never within a string, such as inline PTX


def key_of(kernel: LoweredKernel, bounds: Bounds) -> Hashable:
    """Equal for two kernels only if their PTX is, but for the name."""
    text = kernel.entry.text.replace(f"@{kernel.symbol}(", "@(", 1)
    text = text if kernel.marks_lines else re.sub(_PLACE, "", text)
    entry = Function(text, kernel.entry.callees)
    nameless = kernel._replace(symbol="", entry=entry, inline_ptx_at=None)
    fields = (tuple(each.items()) if isinstance(each, dict) else each for each in nameless)
    return *fields, *bounds.items()


def renamed(ptx: str, old: str, new: str) -> str:
    """A module of one kernel, with another name for that."""
    if old == new:
        return ptx
    ptx = re.sub(rf"(?<![\w$%]){re.escape(old)}(?=_param_\d+\b)", new, ptx)
    ptx = ptx.replace(f"// .globl\t{old}\n", f"// .globl\t{new}\n", 1)
    return ptx.replace(f".entry {old}(", f".entry {new}(", 1)
