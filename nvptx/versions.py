"""Raises PTX's `.version` as far as a module needs, and no further, so that old drivers load it.

LLVM writes the lowest version that has the target, and its own instructions keep to that. It does
not look at inline PTX, nor at the size of a kernel's parameters.
"""

from __future__ import annotations

import re

from ..core import ir
from ..core.alignment import round_up
from .architectures import PARAMETER_BYTES_BEFORE_8_1
from .toolkit import PTXAS, locate

Version = tuple[int, int]

_VERSION = re.compile(r"(?m)^\.version (\d+)\.(\d+)")
_ENTRY = re.compile(r"\.entry [\w$]+\(([^)]*)\)")
_PARAMETER = re.compile(r"\.param (?:\.align (\d+) )?\.[busf](\d+) [^,\[]*(?:\[(\d+)\])?")
# Our own atomics and `mapa` are inline PTX too, and need no later version.
_OWN_INLINE_PTX = re.compile(
    r"(?:mapa\.u64|atom\.(?:relaxed|acquire)\.(?:cta|gpu|sys)\.[a-z.]+(?:16|32|64)) [^;]*;"
)
_INLINE_PTX = r"(?s)// begin inline asm.*?// end inline asm"

_known_versions: dict[object, Version] = {}


def version_of(ptx: str) -> Version:
    major, minor = _VERSION.findall(ptx)[0]
    return int(major), int(minor)


def at_least(version: Version, ptx: str) -> str:
    return _VERSION.sub(".version {}.{}".format(*max(version, version_of(ptx))), ptx, count=1)


def with_needed_version(ptx: str, source: ir.Module, arch: str) -> str:
    """`source` is what the PTX was made from. Only ptxas knows what each instruction needs."""
    if any(_size_of(each) > PARAMETER_BYTES_BEFORE_8_1 for each in _ENTRY.findall(ptx)):
        ptx = at_least((8, 1), ptx)
    if _has_unknown_inline_ptx(source) and locate(PTXAS):
        ptx = at_least(_version_for_inline_ptx(ptx, source, arch), ptx)
    return ptx


def _version_for_inline_ptx(ptx: str, source: ir.Module, arch: str) -> Version:
    """The kernels of a file mostly have the same statements, so ptxas is asked once for all."""
    from .ptxas import versions_asked_for

    statements = {re.sub(r"(%[a-z]+)\d+", r"\1", each) for each in re.findall(_INLINE_PTX, ptx)}
    key = arch, version_of(ptx), frozenset(statements), *source.preamble
    if key not in _known_versions:
        while (needed := max(versions_asked_for(ptx, arch), default=(0, 0))) > version_of(ptx):
            ptx = at_least(needed, ptx)
        _known_versions[key] = version_of(ptx)
    return _known_versions[key]


def _has_unknown_inline_ptx(module: ir.Module) -> bool:
    calls = (call for function in module.functions for call in function.peek("call", " asm "))
    return any(line.startswith("module asm ") for line in module.preamble) or any(
        call.is_asm and not _OWN_INLINE_PTX.fullmatch(call.template) for call in calls
    )


def _size_of(parameters: str) -> int:
    size = 0
    for alignment, bits, count in _PARAMETER.findall(parameters):
        element = int(bits) // 8
        size = round_up(size, int(alignment or element)) + element * int(count or 1)
    return size
