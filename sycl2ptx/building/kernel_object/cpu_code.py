"""A kernel's CPU code, from the cache if it can be, and the records of runtime/cpu/cpu_code.hpp."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

from ...cache import keys, results
from ...core import stamps
from ...core.program_kernels import Variant
from ...options import Options
from .constant_data import Stored, Symbol
from .elf import Part

BASELINE = "x86-64"
# What the scheduler's object defines. Under their own names, the helpers for `half` would replace
# those that the host's code gets from its compiler.
SHARED_FUNCTIONS = {
    "cpu.work": "sycl2ptx_cpu_work",
    "cpu.search_room": "sycl2ptx_search_room",
    "cpu.search_access": "sycl2ptx_search_access",
    "__extendhfsf2": "sycl2ptx_half_to_float",
    "__truncsfhf2": "sycl2ptx_float_to_half",
    "__truncdfhf2": "sycl2ptx_double_to_half",
}


class MemoryOrigin(NamedTuple):
    kind: int
    name: str
    has_place: bool
    place: int
    size: int
    bounds_at: int


class CpuCode(NamedTuple):
    stack_bytes: int
    sites: list[str]
    is_coroutine: bool
    may_spin: bool
    notes_indices: bool
    uses_clusters: bool
    argument_bytes: int
    dynamic_offset: int
    local_alignment: int
    origins: list[MemoryOrigin]
    private_bytes: int
    private_alignment: int
    start: Symbol | None = None
    faster_start: Symbol | None = None
    constants: Symbol | None = None


class Compiled(NamedTuple):
    record: CpuCode
    image: bytes
    faster_image: bytes | None  # for x86-64-v3


def named(code: Compiled | str, name: str) -> tuple[Stored | None, list[Part]]:
    """Its record and its objects, with symbols that start with `name`."""
    if isinstance(code, str):
        return None, []
    record = code.record._replace(start=Symbol(name))
    names = {"cpu.start": name, "cpu.constants": f"{name}.constants"}
    parts = [Part(code.image, SHARED_FUNCTIONS | names)]
    if record.origins:
        record = record._replace(constants=Symbol(names["cpu.constants"]))
    if code.faster_image:
        record = record._replace(faster_start=Symbol(f"{name}.v3"))
        parts.append(Part(code.faster_image, SHARED_FUNCTIONS | {"cpu.start": f"{name}.v3"}))
    return Stored(record), parts


def code_for_cpu(variant: Variant, check: bool, options: Options, cpu: str) -> Compiled | str:
    """The code, or why there is none."""
    lowered, description = variant.lowered, variant.description
    if lowered.inline_ptx_at:
        return f"{lowered.inline_ptx_at}: inline PTX (`asm`) cannot run on the CPU"
    range_dimensions = description.dimensions if description.kind == "range" else 0
    axes = 0 if description.kind == "single_task" else description.dimensions
    inputs = lowered, range_dimensions, axes, check, options.optimization, cpu

    def as_plain_data() -> object:
        from .cpu_compiler import compiled

        if isinstance(code := compiled(*inputs), str):
            return code
        record = code.record._replace(origins=[*map(tuple, code.record.origins)])  # type: ignore[list-item]
        return tuple(record), code.image, code.faster_image

    this_cpu = _this_cpu() if cpu == "native" else cpu  # machines may share a cache
    result = cached(as_plain_data, (inputs, this_cpu), options.cache and bool(this_cpu))
    return result if isinstance(result, str) else Compiled(CpuCode(*result[0]), *result[1:])


@cache
def _this_cpu() -> str:
    """Its model and features, without loading LLVM. Empty if they are not known."""
    with suppress(OSError), open("/proc/cpuinfo", encoding="utf-8") as listing:
        first_core = takewhile(str.strip, listing)
        return "".join(each for each in first_core if each.startswith(("model", "flags")))
    return ""


def cached(make: Callable[[], object], inputs: object, uses_cache: bool) -> Any:
    """What `make` returns, which must depend only on `inputs` and on LLVM."""
    key = keys.key_of(lambda: (__name__, inputs, stamps.of_llvmlite())) if uses_cache else None
    if (result := results.read(key)) is None:
        results.write(key, result := make())
    return result
