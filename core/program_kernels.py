"""The kernels of a whole program, as plain data from which their object file is made."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from .description import Description, Layout
from .lowered import LoweredKernel
from .tuples import NamedTuple

PieceKind = Literal[
    "bytes", "accessor", "local_accessor", "stream", "reduction", "constant", "device_global"
]


class Piece(NamedTuple):
    """Where a part of a kernel's arguments comes from. What no piece covers is zero.

    `source` is an offset in the host's function object: of `size` plain bytes, or of an
    `accessor_view`, a `local_view` or a `stream_view`. For a reduction it is its number.
    """

    kind: PieceKind
    name: str  # such as `tile` or `views.input`
    parameter: int  # an index into `Description.parameters`; 0 for a stream, which passes nothing
    offset: int  # within that parameter
    source: int
    size: int  # of a `device_global`: that of its value
    layout: Layout | None = None  # of either kind of accessor
    # For a specialization constant or a `device_global`:
    symbol: str = ""  # of the host's variable; empty if the host's code never refers to it
    identity: str = ""  # the same for every piece of this file that means this variable
    initial: bytes = b""  # empty for zeros
    is_inline: bool = False  # so no file need have defined its symbol


class LaunchNeeds(NamedTuple):
    """What the runtime must know of a kernel beside its description."""

    is_hierarchical: bool = False
    takes_offset: bool = False
    shows_group_size: bool = False  # a hierarchical kernel, through ids that depend on it
    uncountable_size: tuple[int, ...] = ()  # a required size that is too large to be a bound


class Hosted(NamedTuple):
    """What the front end adds to a kernel that the host compiler has instantiated."""

    slot: str  # the symbol of its `kernel_slot`
    pieces: tuple[Piece, ...]
    needs: LaunchNeeds


class Variant(NamedTuple):
    """A kernel as it is compiled for one architecture, and for newer ones without their own."""

    arch: str
    description: Description
    lowered: LoweredKernel
    pieces: tuple[Piece, ...]
    origins: Mapping[str, str] = {}  # of its bounds; one that is not named is the source's


class ProgramKernel(NamedTuple):
    key: bytes  # the 16 bytes of its `kernel_slot`
    gpu: tuple[Variant, ...]  # the oldest architecture first
    cpu: Variant
    needs: LaunchNeeds
