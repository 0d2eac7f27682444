"""What `front_end` makes of a source. It stands apart so that a cached one needs no front end."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from ..core.description import Identity
from ..core.tuples import NamedTuple

if TYPE_CHECKING:
    from ..core.description import Description, LaunchingTemplate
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
    templates: Sequence[LaunchingTemplate] = ()
    tests_architecture: bool = False
    tests_for_gpu: bool = False  # as by `#ifdef __NVPTX__`, or by testing the architecture
    # Kept only where another device may need the source compiled again.
    texts: Sequence[tuple[str, str]] = ()  # each file's name and text
    answers: Sequence[tuple[str, str, object]] = ()  # `probes`, of which the cache keeps digests

    @property
    def identities(self) -> list[Identity]:
        """Of all kernels, also those that were left out or failed."""
        compiled = {each.name: each.identity for each, _ in self.kernels}
        return [compiled.get(name) or Identity(name, callees=None) for name in self.names]

    def seen_from(self, folder: str) -> Translation:
        """With whole paths for its kernels, if that folder is no longer the current one."""
        if not folder or (os.path.isdir(folder) and os.path.samefile(folder, ".")):
            return self
        whole = partial(os.path.join, folder)
        return self._replace(
            kernels=[
                (each._replace(source=whole(each.source), file=whole(each.file)), lowered)
                for each, lowered in self.kernels
            ]
        )
