"""What compiling and linking need to know of a command."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from ..core.tuples import NamedTuple

if TYPE_CHECKING:
    from ..core.diagnostics import Diagnostic
    from ..host.compiler import Compiler
    from ..options import Options

COMMAND = "sycl2ptx-cxx"
EXTERNAL = b"SYCL_EXTERNAL"


class Device(NamedTuple):
    """How kernels are compiled."""

    options: Options
    architectures: Sequence[str]  # empty for all
    cpu: str  # as `-march` names it
    specializes: bool
    has_checked_code: bool = True  # for SYCL2PTX_CHECK


class Rule(NamedTuple):
    """The make rule that `-MD` asks for."""

    file: str
    flags: Sequence[str]


class Job(NamedTuple):
    compiler: Compiler
    flags: Sequence[str]  # the host compiler's, without inputs and outputs
    keeps_debug_information: bool
    device: Callable[[], Device]  # a flag that kernels cannot have is no error without kernels
    report: Callable[[Iterable[Diagnostic]], None]
    scratch: str  # a folder for this run
