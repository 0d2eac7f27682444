"""Makes the object file that holds a source file's kernels: their tables, PTX and CPU code.

`records` and `cpu_code` fill the tables that host/runtime reads, `constant_data` writes them as
LLVM IR, and `elf` joins the objects. LLVM is loaded only if something is not in the cache.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...compiling import pipeline
from ...core.program_kernels import ProgramKernel, Variant
from ...options import Options
from .constant_data import ConstantData, Stored
from .cpu_code import BASELINE, cached, cpu_code
from .elf import Part, joined
from .records import KernelRecord, kernel_record

# Priority 101 comes before every constructor of the program's own, and after every destructor.
_REGISTRATION = """
declare void @sycl2ptx_{verb}_kernels(ptr)
define internal void @{verb}_kernels() {{
  call void @sycl2ptx_{verb}_kernels(ptr {kernels})
  ret void
}}
@{verb} = private global ptr @{verb}_kernels, section ".{array}_array.00101", align 8
"""


def kernel_object(kernels: Sequence[ProgramKernel], options: Options, cpu: str = BASELINE) -> bytes:
    """A position-independent ELF object. `cpu` is a name that `-march` takes, or "native"."""
    parts: list[Part] = []
    records = [_record(each, number, options, cpu, parts) for number, each in enumerate(kernels)]
    return joined([_tables(records, options), *parts])


def scheduler_object() -> bytes:
    """What the runtime needs beside its C++."""

    def make() -> bytes:
        from . import scheduler

        return scheduler.image()

    return bytes(cached(make, "scheduler", uses_cache=True))


def _record(
    kernel: ProgramKernel, number: int, options: Options, cpu: str, parts: list[Part]
) -> KernelRecord:
    """Adds the objects of the kernel's CPU code to `parts`."""
    codes: list[Stored | None] = [None, None]
    for check, suffix in enumerate(("cpu", "checked")):
        if isinstance(code := cpu_code(kernel.cpu, bool(check), options, cpu), str):
            break
        codes[check], objects = code.named(f"{kernel.cpu.lowered.symbol}.{number}.{suffix}")
        parts += objects
    ptx = [_ptx(variant, options) for variant in kernel.gpu]
    return kernel_record(kernel, ptx, codes[0], codes[1], code if isinstance(code, str) else "")


def _ptx(variant: Variant, options: Options) -> str:
    ir = pipeline.to_llvm_ir([(variant.lowered, variant.description.bounds)], variant.arch)
    return pipeline.to_ptx(ir, variant.arch, options)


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
