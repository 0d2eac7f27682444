"""A kernel on one architecture, as the report measures it, whatever it was read from."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...compiling import pipeline
from ...compiling.labels import Label, label_of
from ...core.description import Identity
from ...kernel import Kernel
from ...launching import rules
from ...launching.gpus import typical_gpu
from ...launching.request import Launch
from ...launching.resources import Resources
from ...nvptx.entries import Directives, Entry, read_entries
from ...nvptx.ptxas import Usage
from ...options import Options


class Measured(NamedTuple):
    usage: Usage
    directives: Directives
    warnings: tuple[str, ...] = ()  # of ptxas
    caveats: tuple[str, ...] = ()  # where the figures cannot be exact


class Subject(ABC):
    def __init__(self, label: Label, arch: str, options: Options) -> None:
        self.label, self.arch, self.options = label, arch, options

    @abstractmethod
    def measured(self) -> Measured:
        """With the bounds that it has. Raises ToolError if ptxas is missing or refuses it."""

    @property
    def identities(self) -> list[Identity]:
        """Another compiler's kernel also goes by its symbol."""
        own = self.label.identity
        return [own, own._replace(name=self.label.symbol)] if self.label.kind == "entry" else [own]

    def problems(self, launch: Launch, resources: Resources) -> Iterator[str]:
        gpu = typical_gpu(self.arch)
        return rules.work_group_problems(self.label.bounds, launch, resources, gpu)


class Assemblable(Subject):
    """One whose PTX is known, so that other bounds can be tried."""

    @abstractmethod
    def with_maximum(self, work_items: int) -> tuple[str, Entry]:
        """PTX, and its entry with this maximum and no minimum. Its other bounds stay."""

    @abstractmethod
    def usage_in(self, ptx: str) -> Usage:
        """Assembles a changed copy of that PTX."""


class FromSource(Assemblable):
    def __init__(self, kernel: Kernel) -> None:
        super().__init__(label_of(kernel, kernel.origins), kernel.arch, kernel.options)
        self._kernel = kernel

    def measured(self) -> Measured:
        assembly = self._kernel.assembly(self.arch)
        (entry,) = read_entries(self._kernel.ptx)
        return Measured(assembly.entries[self.label.symbol], entry.directives, assembly.warnings)

    def problems(self, launch: Launch, resources: Resources) -> Iterator[str]:
        return rules.problems(self._kernel, launch, resources, typical_gpu(self.arch))

    def with_maximum(self, work_items: int) -> tuple[str, Entry]:
        """It is compiled again, because LLVM makes use of the size, which limits the ids."""
        bounds = replace(self._kernel.bounds, min_work_groups_per_cu=None)
        if not bounds.reqd_work_group_size:
            bounds = replace(
                bounds, max_work_group_size=None, max_linear_work_group_size=work_items
            )
        ptx = self._kernel.with_bounds(bounds).ptx
        (entry,) = read_entries(ptx)
        return ptx, entry

    def usage_in(self, ptx: str) -> Usage:
        return pipeline.assemble(ptx, self.arch, self.options).entries[self.label.symbol]
