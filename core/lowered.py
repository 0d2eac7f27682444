"""A kernel as target-neutral LLVM IR: plain data, from which either target can be built.

The text has one instruction a line. Ids, barriers, shuffles, atomics and math are calls of
`@sycl.*` intrinsics, which each target defines. Calls and memory accesses that stand in the user's
code end in a comment `; at FILE:LINE:COLUMN`.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping

from .description import Bounds
from .tuples import NamedTuple


class Signature(NamedTuple):
    """LLVM types."""

    result: str
    parameters: tuple[str, ...]


class EntryParameter(NamedTuple):
    type: str  # an LLVM scalar type, or `[N x i8]` for an aggregate, which is passed `ptr byval`
    size: int
    alignment: int


class Function(NamedTuple):
    text: str
    callees: tuple[str, ...]  # functions and intrinsics


class LoweredKernel(NamedTuple):
    """Names are without their `@`, and never need quotes."""

    symbol: str
    entry: Function  # `define void @symbol(...)`, with no calling convention yet
    parameters: tuple[EntryParameter, ...]
    functions: Mapping[str, Function]  # each `define internal`; kernels of one file share them
    constants: Mapping[str, str]  # each `@name = internal constant ...`
    intrinsics: Mapping[str, Signature]  # `sycl.*` and `llvm.*`; the text declares none of them
    static_local: Mapping[str, tuple[int, int]]  # size and alignment, by `sycl.static_local.N`
    inline_ptx_at: str | None  # the place of the first `asm` statement, if there is one
    dimensions: int = 3  # along the other axes its grid and its groups have the size 1
    local_size: tuple[int, ...] | None = None  # in SYCL order, if it is right for no other
    marks_lines: bool = False  # each of the user's statements then starts with such a comment


BoundedCode = tuple[LoweredKernel, Bounds]  # all that a GPU's code is made from

DYNAMIC_LOCAL_ALIGNMENT = 128
ELEMENT_INDEX = "element_index"  # names each register that holds an index into an accessor's buffer


def nameless_code(kernel: LoweredKernel, bounds: Bounds) -> Hashable:
    """Equal for two kernels only if they differ in nothing but their names and places.

    CUDA launches one kernel from many places. Its port has a lambda in each, and all of those call
    the same function.
    """
    lines = kernel.entry.text.replace(f"@{kernel.symbol}(", "@(", 1).split("\n")
    text = "\n".join(lines if kernel.marks_lines else map(_without_place, lines))
    entry = Function(text, kernel.entry.callees)
    nameless = kernel._replace(symbol="", entry=entry, inline_ptx_at=None)
    fields = (tuple(each.items()) if isinstance(each, dict) else each for each in nameless)
    return *fields, *bounds.items()


def _without_place(line: str) -> str:
    code, _, place = line.partition(" ; at ")
    return line if '"' in place else code  # it may be within a string, such as inline PTX


def static_local_bytes(kernel: LoweredKernel) -> int:
    """With the padding before the launch's own local memory, as ptxas counts them."""
    blocks = list(kernel.static_local.values())
    if "sycl.local_memory" in kernel.intrinsics:
        blocks.append((0, DYNAMIC_LOCAL_ALIGNMENT))
    end = 0
    for size, alignment in blocks:
        end += -end % alignment + size
    return end
