"""Finds how many registers, and how much local and private memory, a compiled kernel needs."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from graphlib import TopologicalSorter
from typing import TYPE_CHECKING

from ..compiling.compiled import CompiledKernel
from ..core import ir
from ..core.lowered import Function, LoweredKernel, static_local_bytes
from ..core.tuples import NamedTuple
from ..nvptx.architectures import MAX_PRIVATE_BYTES, MAX_REGISTERS_PER_THREAD
from ..nvptx.occupancy import largest_group
from ..nvptx.toolkit import ToolkitError, libdevice_path, ptxas_path
from ..options import named_architecture
from .gpus import Gpu

if TYPE_CHECKING:
    from ..nvptx.ptxas import Usage

FITS_ANY_KERNEL = largest_group(MAX_REGISTERS_PER_THREAD)


class Resources(NamedTuple):
    static_local: int
    # Per work-item, 0 if unknown. It may have to run ptxas, so it is called only where it matters.
    registers: Callable[[], int]
    private: int = 0  # bytes for each work-item, 0 if they are few or unknown

    def fit(self, work_items: int) -> int:
        """Returns `work_items`, reduced to what the registers allow in one work-group."""
        if work_items <= FITS_ANY_KERNEL:
            return work_items
        return min(work_items, largest_group(self.registers()))


def estimated_resources(
    kernel: CompiledKernel, gpu: Gpu, registers: int | None = None
) -> Resources:
    """Finds a kernel's resources without a driver. ptxas counts the registers, if installed."""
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
    """Returns a work-item's private memory, or 0 if it is too small to be worth running ptxas."""
    lowered = kernel.for_architecture(arch).lowered
    usage = _usage(kernel, arch) if _inlined_bytes(lowered) >= MAX_PRIVATE_BYTES // 2 else None
    return usage.stack if usage else 0


def _inlined_bytes(kernel: LoweredKernel) -> int:
    """Of the objects of all calls, as if none shared its place. Spills come on top of them."""
    functions = {**kernel.functions, kernel.symbol: kernel.entry}
    totals: dict[str, int] = {}
    for name in TopologicalSorter({n: f.callees for n, f in functions.items()}).static_order():
        if function := functions.get(name):
            of_calls = (
                totals[callee] * function.text.count(f"@{callee}(")
                for callee in function.callees
                if totals.get(callee)
            )
            totals[name] = _bytes_of_objects(function) + sum(of_calls)
    return totals[kernel.symbol]


@lru_cache(maxsize=256)  # kernels share most of their functions
def _bytes_of_objects(function: Function) -> int:
    """Of its variables that are classes or arrays, whose types are all `[N x i8]`."""
    variables = ir.read_function(function.text).peek("alloca", " x i8]")
    return sum(ir.size_of(each.type) or 0 for each in variables)


def _usage(kernel: CompiledKernel, arch: str) -> Usage | None:
    try:
        ptxas_path(), libdevice_path()
    except ToolkitError:
        return None
    return kernel.assembly(arch).entries[kernel.symbol]


def target_of(kernel: CompiledKernel, gpu: Gpu) -> str:
    """Returns the architecture to compile for: the GPU's, keeping a suffix as in `sm_90a`."""
    kernel_sm, gpu_sm = named_architecture(kernel.arch).number, gpu.arch.number
    is_later_in_family = kernel_sm // 10 == gpu_sm // 10 and kernel_sm < gpu_sm
    is_in_family = kernel.arch.endswith("f") and is_later_in_family
    return kernel.arch if kernel_sm == gpu_sm or is_in_family else gpu.arch.name
