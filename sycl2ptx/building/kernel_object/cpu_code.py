"""A kernel's CPU code, from the cache if it can be."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import takewhile
from typing import Any

from ...cache import keys, results
from ...core import stamps
from ...core.program_kernels import Variant
from ...options import Options
from .cpu_records import Compiled, CpuCode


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
