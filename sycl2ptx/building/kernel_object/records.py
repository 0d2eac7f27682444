"""The records of host/runtime/kernels/kernel_record.hpp, and how a kernel fills them."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from os.path import abspath, realpath
from typing import get_args

from ...bounds.selectors import spellings_of
from ...compiling.labels import StoredKernel, label_of, stored_text
from ...core.alignment import round_up
from ...core.local_memory import fixed_blocks
from ...core.lowered import LoweredKernel, static_local_bytes
from ...core.program_kernels import LaunchNeeds, Piece, PieceKind, ProgramKernel, Variant
from ...core.tensor_cores import need_of
from ...core.tuples import NamedTuple
from ...options import named_architecture
from .constant_data import Placeholder, Stored, Symbol
from .gpu_code import GpuCode

FORMS = ("single_task", "range", "nd_range", "work_groups")
POLICIES = ("none", "keep", "tighten", "override")
_REACH_OF_SUFFIX = {"f": 1, "a": 2}


class ParameterPlace(NamedTuple):
    offset: int
    bytes: int


class ArgumentPiece(NamedTuple):
    kind: int
    name: str
    offset: int
    source: int
    bytes: int
    dimensions: int
    element_bytes: int
    element_alignment: int
    is_read_only: bool
    fixed_shape: list[int]
    has_fixed_offset: bool
    fixed_offset: int
    variable: Symbol | Placeholder | None
    initial: object


class KernelBounds(NamedTuple):
    max_work_group_size: list[int]
    reqd_work_group_size: list[int]
    work_group_size_hint: list[int]
    max_linear_work_group_size: int | None
    max_work_groups_per_mp: int | None
    reqd_sub_group_size: int | None
    max_registers: int | None
    min_work_groups_per_cu: int | None


class KernelVariant(NamedTuple):
    architecture_name: str
    architecture: int
    reach: int
    ptx: str | None
    direct_ptx: str | None
    symbol: str
    parameters: list[ParameterPlace]
    argument_bytes: int
    pieces: list[ArgumentPiece]
    bounds: KernelBounds
    static_local_bytes: int
    prints: bool
    has_root_barrier: bool
    is_cooperative: bool


class KernelRecord(NamedTuple):
    key: tuple[int, int]
    name: str
    form: int
    dimensions: int
    takes_offset: bool
    shows_group_size: bool
    gpu: list[KernelVariant]
    cpu: KernelVariant
    unchecked_code: Stored | None
    checked_code: Stored | None
    lacks_code_because: str
    specializes_by: int
    files: list[str]
    calls: str
    written_at: str
    needed_architecture: int
    needs_because: str


def kernel_record(
    kernel: ProgramKernel,
    gpu_code: Sequence[GpuCode],
    unchecked_code: Stored | None,
    checked_code: Stored | None,
    lacks_code_because: str,
    specializes_by: str | None,
) -> KernelRecord:
    description = kernel.cpu.description
    paths = description.identity.source, description.file
    return KernelRecord(
        struct.unpack("<2Q", kernel.key),
        description.name,
        FORMS.index("work_groups" if kernel.needs.is_hierarchical else description.kind),
        description.dimensions,
        kernel.needs.takes_offset,
        kernel.needs.shows_group_size,
        [
            _variant(each, kernel.needs, _labelled(code.ptx, each, kernel), code.direct_ptx)
            for each, code in zip(kernel.gpu, gpu_code, strict=True)
        ],
        _variant(kernel.cpu, kernel.needs),
        unchecked_code,
        checked_code,
        lacks_code_because,
        POLICIES.index(specializes_by or "none"),
        [*dict.fromkeys(whole(path) for path in paths for whole in (realpath, abspath))],
        "\n".join(name for each in description.callees for name in spellings_of(each)),
        f"{realpath(description.file)}:{description.line}",
        *need_of(kernel.gpu[0].lowered.intrinsics),
    )


def _labelled(ptx: str, variant: Variant, kernel: ProgramKernel) -> str:
    """With what the report needs, which the runtime does not see."""
    origins = {name: variant.origins.get(name, "source") for name in variant.description.bounds}
    label = label_of(variant.description, origins)
    return stored_text(StoredKernel(kernel.key.hex(), label, ptx, variant.arch, kernel.cpu.arch))


def _variant(
    variant: Variant, needs: LaunchNeeds, ptx: str | None = None, direct_ptx: str | None = None
) -> KernelVariant:
    lowered, bounds = variant.lowered, variant.description.bounds
    places, offsets = _places(lowered), _compiled_offsets(variant)
    return KernelVariant(
        variant.arch,
        named_architecture(variant.arch).number,
        _REACH_OF_SUFFIX.get(variant.arch[-1], 0),
        ptx,
        direct_ptx,
        lowered.symbol,
        places,
        sum(places[-1]) if places else 0,
        [_piece(each, variant, places, offsets) for each in variant.pieces],
        KernelBounds(
            list(bounds.max_work_group_size or ()),
            list(needs.uncountable_size or lowered.local_size or bounds.reqd_work_group_size or ()),
            list(bounds.work_group_size_hint or ()),
            bounds.max_linear_work_group_size,
            bounds.max_work_groups_per_mp,
            bounds.reqd_sub_group_size,
            bounds.max_registers,
            bounds.min_work_groups_per_cu or variant.description.dormant_minimum,
        ),
        static_local_bytes(lowered),
        "sycl.printf" in lowered.intrinsics,
        "sycl.barrier.root" in lowered.intrinsics,
        variant.description.launch_defaults.cooperative,
    )


def _places(lowered: LoweredKernel) -> list[ParameterPlace]:
    places, end = [], 0
    for parameter in lowered.parameters:
        places.append(ParameterPlace(round_up(end, parameter.alignment), parameter.size))
        end = sum(places[-1])
    return places


def _compiled_offsets(variant: Variant) -> dict[str, int]:
    """Those that lowering/local_accessors.py built into the code, by parameter."""
    if "sycl.known_offset" not in variant.lowered.intrinsics:
        return {}
    blocks = fixed_blocks(variant.description.parameters, 0)
    return {name: block.start if block else 0 for name, block in blocks.items()}


def _piece(
    piece: Piece, variant: Variant, places: Sequence[ParameterPlace], offsets: dict[str, int]
) -> ArgumentPiece:
    start, size, fixed_shape, fixed_offset = 0, piece.size, None, None
    if piece.kind != "stream":
        parameter = variant.description.parameters[piece.parameter]
        start = places[piece.parameter].offset + piece.offset
        if piece.kind == "reduction":
            size = parameter.least_bytes
        elif parameter.layout.kind == "local_accessor":
            fixed_shape, fixed_offset = parameter.fixed_shape, offsets.get(parameter.name)
    variable = None
    if piece.kind in ("constant", "device_global"):
        assert len(piece.initial) in (0, size)
        stand_in = (piece.initial or bytes(size)) if piece.is_inline else None
        variable = Symbol(piece.symbol, stand_in) if piece.symbol else Placeholder(piece.identity)
    layout = piece.layout
    element = layout.element if layout else None
    return ArgumentPiece(
        get_args(PieceKind).index(piece.kind),
        piece.name,
        start,
        piece.source,
        size,
        layout.dimensions if layout else 0,
        element.size if element else 0,
        element.alignment if element else 0,
        layout.is_read_only if layout else False,
        list(fixed_shape or ()),
        fixed_offset is not None,
        fixed_offset or 0,
        variable,
        variable if piece.symbol else piece.initial or None,  # the host's holds the first value
    )
