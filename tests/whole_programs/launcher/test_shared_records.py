"""Python writes the records that the C++ runtime reads, so the two must lay them out alike."""

import ctypes
import re
import subprocess
from typing import get_args, get_origin, get_type_hints

from support.launcher import INCLUDES

from sycl2ptx.building.kernel_object import cpu_records, records, scheduler
from sycl2ptx.core.program_kernels import PieceKind
from sycl2ptx.lowering.targets.cpu import state
from sycl2ptx.lowering.targets.cpu.checks.origins import Kind

HEAD = """#include "cpu/cpu_code.hpp"
#include "cpu/state.hpp"
#include "kernels/hardware_limits.hpp"
using namespace sycl::detail;
using namespace on_cpu;
using namespace launching;
"""
STORED = [
    records.ParameterPlace,
    records.ArgumentPiece,
    records.KernelBounds,
    records.KernelVariant,
    records.KernelRecord,
    cpu_records.MemoryOrigin,
    cpu_records.CpuCode,
    scheduler.HardwareLimits,
    scheduler.ImitatedGpu,
]


def stored_bytes(annotation):
    if annotation in STORED:
        return sum(map(stored_bytes, get_type_hints(annotation).values()))
    return 8 * {list: 2, tuple: len(get_args(annotation))}.get(get_origin(annotation), 1)


def stored_layouts():
    for record in STORED:
        name, offset = re.sub(r"\B([A-Z])", r"_\1", record.__name__).lower(), 0
        for member, annotation in get_type_hints(record).items():
            yield f"offsetof({name}, {member})", offset
            offset += stored_bytes(annotation)
        yield f"sizeof({name})", offset


def state_layouts():
    for record in (state.Launch, state.Item, state.Worker, state.Extent):
        name = f"{record.__name__.lower()}_state"
        yield f"sizeof({name})", ctypes.sizeof(record)
        for member, _ in record._fields_:
            yield f"offsetof({name}, {member})", getattr(record, member).offset
            yield f"sizeof({name}::{member})", getattr(record, member).size


def constants():
    enumerations = {
        "piece_kind": get_args(PieceKind),
        "stored_form": records.FORMS,
        "bound_policy": records.POLICIES,
        "origin_kind": [each.name for each in Kind],
    }
    for name, members in enumerations.items():
        yield from ((f"int({name}::{each.lower()})", n) for n, each in enumerate(members))
    for enumeration in (state.Wait, state.Fault, state.Space):
        for each in enumeration:
            member = each.name.lower().replace("private", "private_")
            yield f"int({enumeration.__name__.lower()}_kind::{member})", each.value
    yield "wait_shift", state.WAIT_SHIFT
    yield "printf_failed", state.PRINTF_FAILED


def test_cpp_and_python_agree():
    facts = [*stored_layouts(), *state_layouts(), *constants()]
    assert ("sizeof(kernel_bounds)", 88) in facts
    source = HEAD + "".join(f"static_assert({each} == {value});\n" for each, value in facts)
    command = ["g++", "-std=c++17", "-fsyntax-only", *INCLUDES, "-xc++", "-"]
    run = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
    assert run.stderr == ""
