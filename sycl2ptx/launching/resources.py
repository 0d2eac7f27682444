"""What a compiled kernel takes of a multiprocessor."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ..compiling.compiled import CompiledKernel
from ..core.lowered import static_local_bytes
from ..nvptx.architectures import MAX_PRIVATE_BYTES, MAX_REGISTERS_PER_THREAD
from ..nvptx.occupancy import largest_group
from ..nvptx.toolkit import ToolkitError, libdevice_path, ptxas_path
from ..options import named_architecture
from .gpus import Gpu

if TYPE_CHECKING:
    from ..nvptx.ptxas import Usage

FITS_ANY_KERNEL = largest_group(MAX_REGISTERS_PER_THREAD)

_VARIABLE = re.compile(r"alloca \[(\d+) x i8\]")
_MOST_INLINED_COPIES = 32


class Resources(NamedTuple):
    static_local: int
    # Per work-item, 0 if unknown. It may have to run ptxas, so it is called only where it matters.
    registers: Callable[[], int]
    private: int = 0  # bytes for each work-item, 0 if they are few or unknown

    def fit(self, work_items: int) -> int:
        """As many of these work-items as the registers allow in one group."""
        if work_items <= FITS_ANY_KERNEL:
            return work_items
        return min(work_items, largest_group(self.registers()))


def estimated_resources(
    kernel: CompiledKernel, gpu: Gpu, registers: int | None = None
) -> Resources:
    """Without a driver to ask. The registers are ptxas's count, where it is installed."""
    arch = target_of(kernel, gpu)
    kernel = kernel.for_architecture(arch)

    def count_registers() -> int:
        if registers is not None:
            return registers
        return usage.registers if (usage := _usage(kernel, arch)) else 0

    return Resources(
        static_local_bytes(kernel.lowered), count_registers, private_bytes(kernel, arch)
    )


def private_bytes(kernel: CompiledKernel, arch: str) -> int:
    """A work-item's, or 0 where its variables are too small to be worth a run of ptxas."""
    lowered = kernel.for_architecture(arch).lowered
    functions = (lowered.entry, *lowered.functions.values())
    declared = sum(int(size) for each in functions for size in _VARIABLE.findall(each.text))
    usage = _usage(kernel, arch) if declared >= MAX_PRIVATE_BYTES // _MOST_INLINED_COPIES else None
    return usage.stack if usage else 0


def _usage(kernel: CompiledKernel, arch: str) -> Usage | None:
    try:
        ptxas_path(), libdevice_path()
    except ToolkitError:
        return None
    return kernel.assembly(arch).entries[kernel.symbol]


def target_of(kernel: CompiledKernel, gpu: Gpu) -> str:
    """The GPU's architecture, with the suffix (`sm_90a`) that the kernel was compiled with."""
    own, theirs = named_architecture(kernel.arch).number, gpu.arch.number
    is_in_family = kernel.arch.endswith("f") and own // 10 == theirs // 10 and own < theirs
    return kernel.arch if own == theirs or is_in_family else gpu.arch.name
