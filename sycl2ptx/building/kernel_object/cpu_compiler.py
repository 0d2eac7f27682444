"""Compiles a lowered kernel to x86-64 code. Importing this loads LLVM.

A kernel is optimised for a CPU that has AVX2 and FMA. The same optimised IR then gives, cheaply and
with the same results, code for any other.
"""

from __future__ import annotations

from ...core.lowered import LoweredKernel
from ...errors import LaunchError
from ...lowering.targets.cpu.checks.origins import Kind, Origins
from ...lowering.targets.cpu.checks.printed import UncheckableError
from ...lowering.targets.cpu.fusing import fused
from ...lowering.targets.cpu.length import Length
from ...lowering.targets.cpu.module import Mode, cpu_module
from ...runtime.cpu import jit
from ...runtime.cpu.regions import name_of
from .cpu_records import BASELINE, Compiled, CpuCode, MemoryOrigin

_COMMON_CPU = "x86-64-v3"
# Those that run all of its code, by the names that GCC and LLVM share.
_AT_LEAST_COMMON = """x86-64-v3 x86-64-v4 core-avx2 haswell broadwell skylake skylake-avx512
    cascadelake cooperlake cannonlake icelake-client icelake-server rocketlake tigerlake
    sapphirerapids emeraldrapids graniterapids alderlake raptorlake meteorlake arrowlake lunarlake
    sierraforest znver1 znver2 znver3 znver4 znver5""".split()
_CLUSTER_INTRINSICS = {"sycl.barrier.cluster", "sycl.cluster_map"}


def compiled(
    lowered: LoweredKernel, range_dimensions: int, axes: int, check: bool, level: int, cpu: str
) -> Compiled | str:
    """The code, or why there is none."""
    try:
        mode = Mode(check, covered_dimensions=range_dimensions)
        module = cpu_module(
            lowered, mode, jit.inline, jit.simplify, are_arrays_given=False, axes=axes
        )
        ir = jit.split_coroutine(module.text) if module.is_coroutine else module.text
        image, faster_image, stack_bytes = _images(ir, check, level, cpu, module.length)
    except UncheckableError as error:
        return f"SYCL2PTX_CHECK cannot check `{error}`; run the program without it"
    except LaunchError as error:
        return str(error)
    origins = module.origins
    record = CpuCode(
        stack_bytes,
        list(module.sites),
        module.is_coroutine,
        module.may_spin,
        module.notes_indices,
        not _CLUSTER_INTRINSICS.isdisjoint(lowered.intrinsics),
        module.argument_bytes,
        module.local.dynamic_offset,
        module.local.alignment,
        _origins(origins) if origins else [],
        origins.private_bytes if origins else 0,
        origins.private_alignment if origins else 1,
    )
    return Compiled(record, image, faster_image)


def _images(
    ir: str, check: bool, level: int, cpu: str, length: Length
) -> tuple[bytes, bytes | None, int]:
    """The code for `cpu`, any that is faster where the machine allows, and their stack's size."""
    level = min(level, 1) if check or length is not Length.SHORT else level
    is_chosen = cpu in _AT_LEAST_COMMON or (cpu == "native" and jit.host_has_fma())
    if check:  # few runs use it, so it must cost a build little
        code = jit.machine_code(
            ir, jit.linkable_machine(BASELINE, 0), level, False, length, is_brief=True
        )
        return code.image, None, code.stack_bytes
    machine = jit.linkable_machine(cpu if is_chosen else _COMMON_CPU, level)
    code = jit.machine_code(ir, machine, level, True, length)
    if is_chosen:
        return code.image, None, code.stack_bytes
    return portable_image(fused(code.optimized)), code.image, code.stack_bytes


def portable_image(ir: str) -> bytes:
    return jit.unoptimized_code(ir, jit.linkable_machine(BASELINE, 0))


def _origins(origins: Origins) -> list[MemoryOrigin]:
    return [
        MemoryOrigin(
            list(Kind).index(each.kind),
            name_of(each),
            each.place is not None,
            each.place or 0,
            each.size,
            origins.bounds_at.get((each.kind, each.place), 0),
        )
        for each in origins.all
    ]
