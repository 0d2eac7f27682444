"""Compares registers, spills and instructions with nvcc's. The same ptxas assembles both."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from sycl2ptx import Kernel
from sycl2ptx.launching.specialization import direct_variant
from sycl2ptx.nvptx.ptxas import assemble

from .. import peers
from ..findings import Findings, Section, Settings, Target
from ..suite import ARCH, compiled, mean_of

REGISTERS = Target("Registers against nvcc, as launched, geometric mean", "at most", 1.02)
SIZE = Target("Code size against nvcc, as launched, geometric mean", "at most", 0.98)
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


def _our_cost(kernel: Kernel, stem: Path) -> Cost:
    (ptx := Path(f"{stem}.{ARCH}.ptx")).write_text(kernel.ptx, encoding="utf-8")
    return cost_of(ptx, kernel.name)


def _row(name: str, sycl: Cost, twin: Cost) -> tuple[str, ...]:
    pairs = [f"{of_sycl} / {of_twin}" for of_sycl, of_twin in zip(sycl, twin, strict=True)]
    registers, size = (f"{sycl[n] / twin[n]:.2f}" for n in range(2))
    return name, pairs[0], registers, pairs[1], size, *pairs[2:]


def _means(costs: Mapping[str, Cost], twins: Mapping[str, Cost]) -> list[float]:
    """Of the registers, and of the instructions."""
    return [mean_of({name: costs[name][n] / twins[name][n] for name in costs}) for n in range(2)]


def measure(settings: Settings) -> Findings:
    twins, launched, general = {}, {}, {}
    for name in settings.kernels:
        twins[name], kernel = cost_of(peers.twin_ptx(name, settings), name), compiled(name)
        launched[name] = _our_cost(kernel, settings.scratch / f"{name}.sycl2ptx")
        if kernel.kind == "range":
            general[name] = launched[name]
            launched[name] = _our_cost(direct_variant(kernel), settings.scratch / f"{name}.direct")
    rows = [_row(name, cost, twins[name]) for name, cost in launched.items()]
    if general:
        rows += [_row(f"{name}, general entry", general[name], twins[name]) for name in general]
        registers, size = _means(launched | general, twins)
        rows.append(
            ("mean with general entries", "", f"{registers:.2f}", "", f"{size:.2f}", "", "")
        )
    registers, size = _means(launched, twins)
    pairs = [(launched[name], twins[name]) for name in launched]
    spilling = sum(sycl.spilled_bytes > twin.spilled_bytes for sycl, twin in pairs)
    local = sum(sycl.local_accesses > 0 == twin.local_accesses for sycl, twin in pairs)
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
        {REGISTERS: registers, SIZE: size, SPILLS: spilling, LOCAL: local},
    )


SECTION = Section("Generated code, sycl2ptx / nvcc", (REGISTERS, SIZE, SPILLS, LOCAL), measure)
