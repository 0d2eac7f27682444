"""The kernels of PTX and of cubins, of which only the symbols and the directives tell anything."""

from __future__ import annotations

import re
import threading
from dataclasses import replace
from math import prod

from ...compiling import pipeline
from ...compiling.labels import Label
from ...core.description import Bounds, Identity
from ...errors import ToolError
from ...host.entry_names import entry_names
from ...lowering.dimensions import unflip
from ...nvptx.cubins import Cubin, CubinEntry, read_cubin
from ...nvptx.entries import Directives, Entry, read_entries
from ...nvptx.ptxas import Assembly, Usage
from ...options import Options
from .subject import Assemblable, Measured, Subject

_COUNTS = {
    "minnctapersm": "min_work_groups_per_cu",
    "maxclusterrank": "max_work_groups_per_mp",
    "maxnreg": "max_registers",
}
_UNLINKED = "its module calls functions that it does not define, so no called function is counted"
_UNMARKED = "a cubin from before CUDA 12.8 marks no spills, so every access to the stack counts"


class Module:
    """PTX that is assembled once for all its kernels, whichever thread asks first."""

    def __init__(self, ptx: str, arch: str, options: Options) -> None:
        self.ptx, self.arch, self.options = ptx, arch, options
        self.entries = {each.symbol: each for each in read_entries(ptx)}
        self.is_linked = True
        self._assembly: Assembly | None = None
        self._lock = threading.Lock()

    def assembly(self) -> Assembly:
        with self._lock:
            if self._assembly is None:
                try:
                    self._assembly = self.assemble(self.ptx)
                except ToolError as error:
                    if "Unresolved extern" not in str(error):
                        raise
                    self.is_linked = False
                    self._assembly = self.assemble(self.ptx)
            return self._assembly

    def assemble(self, ptx: str, *flags: str) -> Assembly:
        added = (*flags, *["--compile-only"] * (not self.is_linked))
        options = replace(self.options, ptxas_options=(*self.options.ptxas_options, *added))
        assembly = pipeline.assemble(ptx, self.arch, options)
        if self.is_linked:
            return assembly
        # Here ptxas prints each function's figures apart, and does not say which kernel calls it.
        entries = read_cubin(assembly.cubin).entries
        return assembly._replace(entries={each.symbol: each.usage for each in entries})


class FromPtx(Assemblable):
    def __init__(self, label: Label, module: Module) -> None:
        super().__init__(label, module.arch, module.options)
        self._module, self._entry = module, module.entries[label.symbol]

    def measured(self) -> Measured:
        assembly = self._module.assembly()
        warnings = tuple(filter(self._concerns, assembly.warnings))
        caveats = () if self._module.is_linked else (_UNLINKED,)
        return Measured(self._usage(assembly), self._entry.directives, warnings, caveats)

    def _concerns(self, warning: str) -> bool:
        named = self._module.entries.keys() & re.findall(r"[\w$%]+", warning)
        return not named or self.label.symbol in named

    def with_maximum(self, work_items: int) -> tuple[str, Entry]:
        directives = {k: v for k, v in self._entry.directives.items() if k != "minnctapersm"}
        if "reqntid" not in directives:
            directives["maxntid"] = (work_items,)
        return self._module.ptx, self._entry._replace(directives=directives)

    def usage_in(self, ptx: str) -> Usage:
        return self._usage(self._module.assemble(ptx, f"--entry={self.label.symbol}"))

    def _usage(self, assembly: Assembly) -> Usage:
        if self.label.symbol not in assembly.entries:
            raise ToolError(f"ptxas made no code for the entry '{self.label.symbol}'")
        return assembly.entries[self.label.symbol]


class FromCubin(Subject):
    def __init__(self, label: Label, entry: CubinEntry, arch: str, options: Options) -> None:
        super().__init__(label, arch, options)
        self._entry = entry

    def measured(self) -> Measured:
        caveats = () if self._entry.marks_spills else (_UNMARKED,)
        return Measured(self._entry.usage, self._entry.directives, (), caveats)


def of_ptx(module: Module, file: str) -> list[FromPtx]:
    names, subjects = entry_names(module.entries), []
    for symbol, entry in module.entries.items():
        label = _label(names[symbol], symbol, file, entry.directives)
        unknown = ("dynamic memory",) * entry.has_dynamic_shared
        subjects.append(FromPtx(label._replace(line=entry.line, sized_at_launch=unknown), module))
    return subjects


def of_cubin(cubin: Cubin, file: str, arch: str, options: Options) -> list[FromCubin]:
    names, subjects = entry_names(each.symbol for each in cubin.entries), []
    for entry in cubin.entries:
        label = _label(names[entry.symbol], entry.symbol, file, entry.directives)
        label = label._replace(sized_at_launch=("any dynamic memory",))
        subjects.append(FromCubin(label, entry, arch, options))
    return subjects


def _label(name: str, symbol: str, file: str, directives: Directives) -> Label:
    """Its dimensions are the fewest that hold its bounds."""
    counts = {bound: directives[key][0] for key, bound in _COUNTS.items() if key in directives}
    bounds, dimensions = Bounds(**counts), 1  # type: ignore[arg-type]
    required, maximum = directives.get("reqntid"), directives.get("maxntid")
    if sizes := required or maximum:
        dimensions = max((n for n, size in enumerate(sizes[:3], 1) if size > 1), default=1)
    if required:
        bounds = replace(bounds, reqd_work_group_size=unflip(required)[-dimensions:])
    elif maximum and dimensions > 1:
        bounds = replace(bounds, max_work_group_size=unflip(maximum))
    elif maximum:  # CUDA's bound is a count of threads
        bounds = replace(bounds, max_linear_work_group_size=prod(maximum))
    origins = dict.fromkeys(bounds, "input")
    return Label(
        Identity(name, file, file),
        name,
        symbol,
        file,
        file,
        0,
        "entry",
        dimensions,
        bounds,
        origins,
    )
