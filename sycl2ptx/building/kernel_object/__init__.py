"""Makes the object file that holds a source file's kernels: their tables, PTX and CPU code.

`gpu_code`, `cpu_code` and `records` fill the tables that host/runtime reads, `constant_data` writes
them as LLVM IR, and `elf` joins the objects. LLVM is loaded only if something is not in the cache.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from ...compiling.side_by_side import results_of
from ...core.program_kernels import ProgramKernel
from ...options import Options
from ..job import Device
from .constant_data import ConstantData
from .cpu_code import cached, code_for_cpu
from .cpu_records import named
from .elf import Part, joined
from .gpu_code import code_for_gpu
from .records import KernelRecord, kernel_record

_LEFT_OUT = "SYCL2PTX_CHECK needs a build without --no-checked-code"
# Priority 101 comes before every constructor of the program's own, and after every destructor.
_REGISTRATION = """
declare void @sycl2ptx_{verb}_kernels(ptr)
define internal void @{verb}_kernels() {{
  call void @sycl2ptx_{verb}_kernels(ptr {kernels})
  ret void
}}
@{verb} = private global ptr @{verb}_kernels, section ".{array}_array.00101", align 8
"""


def kernel_object(kernels: Sequence[ProgramKernel], device: Device) -> bytes:
    """A position-independent ELF object."""
    options, _, cpu, specializes, checks = device
    policy = options.policy if specializes else None
    steps = (
        lambda kernel: [code_for_gpu(each, options, policy == "override") for each in kernel.gpu],
        lambda kernel: code_for_cpu(kernel.cpu, False, options, cpu),
        lambda kernel: code_for_cpu(kernel.cpu, True, options, cpu) if checks else _LEFT_OUT,
    )
    tasks = [partial(step, each) for each in kernels for step in steps]
    made: list[Any] = results_of(tasks, least_each=len(steps))
    records, parts = [], []
    for number, kernel in enumerate(kernels):
        gpu_code, unchecked, checked = made[number * len(steps) : (number + 1) * len(steps)]
        name = f"{kernel.cpu.lowered.symbol}.{number}"  # as a debugger or a profiler shows it
        unchecked_code, unchecked_parts = named(unchecked, f"{name}.cpu")
        checked_code, checked_parts = named(checked, f"{name}.checked")
        why_not = next((each for each in (unchecked, checked) if isinstance(each, str)), "")
        records.append(
            kernel_record(kernel, gpu_code, unchecked_code, checked_code, why_not, policy)
        )
        parts += unchecked_parts + checked_parts
    pieces = (piece for each in kernels for v in (each.cpu, *each.gpu) for piece in v.pieces)
    inline_variables = {each.symbol for each in pieces if each.is_inline}
    return joined([_tables(records, options), *parts], inline_variables)


def scheduler_object() -> bytes:
    """What the runtime needs beside its C++."""

    def make() -> bytes:
        from . import scheduler

        return scheduler.image()

    return bytes(cached(make, "scheduler", uses_cache=True))


def _tables(records: list[KernelRecord], options: Options) -> Part:
    data = ConstantData()
    kernels = data.define(records)
    ir = data.ir + "".join(
        _REGISTRATION.format(verb=verb, array=array, kernels=kernels)
        for verb, array in (("register", "init"), ("forget", "fini"))
    )

    def make() -> bytes:
        from .cpu_compiler import portable_image

        return portable_image(ir)

    return Part(cached(make, ir, options.cache))
