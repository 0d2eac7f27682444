"""Compares registers, spills and instructions with nvcc's. The same ptxas assembles both."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from sycl2ptx.nvptx.ptxas import assemble

from .. import peers
from ..findings import Findings, Section, Settings, Target
from ..suite import ARCH, compiled, mean_of

REGISTERS = Target("Registers against nvcc, geometric mean", "at most", 1.05)
SIZE = Target("Code size against nvcc, geometric mean", "at most", 1.05)
SPILLS = Target("Kernels that spill more than nvcc's", "at most", 0, "{:.0f}")
LOCAL = Target("Kernels with local-memory traffic where nvcc has none", "at most", 0, "{:.0f}")

_OPCODE = re.compile(r"^\s+/\*[0-9a-f]{4,}\*/\s+(?:@!?U?P\w+\s+)?([A-Z]\w*)", re.MULTILINE)


class Cost(NamedTuple):
    registers: int
    instructions: int
    spilled_bytes: int
    local_accesses: int  # instructions, however often they run


def cost_of(ptx: Path, name: str) -> Cost:
    """Assembles PTX and measures the code. The cubin and its SASS are left beside the PTX."""
    assembly = assemble(ptx.read_text(encoding="utf-8"), ARCH)
    (cubin := ptx.with_suffix(".cubin")).write_bytes(assembly.cubin)
    sass = peers.output_of([peers.nvdisasm(), "--print-code", cubin])
    ptx.with_suffix(".sass").write_text(sass, encoding="utf-8")
    opcodes = [each for each in _OPCODE.findall(sass) if each != "NOP"]  # those are padding
    usage = assembly.entries[name]
    return Cost(
        registers=usage.registers,
        instructions=len(opcodes),
        spilled_bytes=usage.spill_stores + usage.spill_loads,
        local_accesses=sum(each in ("LDL", "STL") for each in opcodes),
    )


def measure(settings: Settings) -> Findings:
    rows, registers, sizes, spilling, local = [], {}, {}, 0, 0
    for name in settings.kernels:
        twin = cost_of(peers.twin_ptx(name, settings), name)
        ptx = settings.scratch / f"{name}.sycl2ptx.{ARCH}.ptx"
        ptx.write_text(compiled(name).ptx, encoding="utf-8")
        sycl = cost_of(ptx, name)
        registers[name] = sycl.registers / twin.registers
        sizes[name] = sycl.instructions / twin.instructions
        spilling += sycl.spilled_bytes > twin.spilled_bytes
        local += sycl.local_accesses > 0 and twin.local_accesses == 0
        pairs = [f"{of_sycl} / {of_twin}" for of_sycl, of_twin in zip(sycl, twin, strict=True)]
        ratios = f"{registers[name]:.2f}", f"{sizes[name]:.2f}"
        rows.append((name, pairs[0], ratios[0], pairs[1], ratios[1], *pairs[2:]))
    return Findings(
        (
            "Kernel",
            "Registers",
            "Ratio",
            "Instructions",
            "Ratio",
            "Spilled bytes",
            "Local accesses",
        ),
        rows,
        {REGISTERS: mean_of(registers), SIZE: mean_of(sizes), SPILLS: spilling, LOCAL: local},
    )


SECTION = Section("Generated code, sycl2ptx / nvcc", (REGISTERS, SIZE, SPILLS, LOCAL), measure)
