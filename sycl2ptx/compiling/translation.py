"""What `front_end` makes of a source. It stands apart so that a cached one needs no front end."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ..core.description import Description
    from ..core.diagnostics import Diagnostic
    from ..core.lowered import LoweredKernel
    from ..core.program_kernels import Hosted
    from ..frontend.preprocess.inclusion.file_system import Probe


class Translation(NamedTuple):
    kernels: list[tuple[Description, LoweredKernel]]  # those that compiled
    diagnostics: tuple[Diagnostic, ...]
    files: list[str]
    probes: Sequence[Probe] = ()  # all that was asked of the disk
    names: Sequence[str] = ()  # of all kernels, also those that were left out or failed
    trees: str = ""  # for `--emit ast`, and only if they were asked for
    hosted: Sequence[Hosted] = ()  # for each of `kernels`, in a whole program
    tests_architecture: bool = False
    # Kept only where another device may need the source compiled again.
    texts: Sequence[tuple[str, str]] = ()  # each file's name and text
    answers: Sequence[tuple[str, str, object]] = ()  # `probes`, of which the cache keeps digests
