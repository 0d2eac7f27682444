"""The records of runtime/cpu/cpu_code.hpp, and the symbols of a kernel's CPU code."""

from __future__ import annotations

from ...core.tuples import NamedTuple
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
