"""What `tune` returns. Every size here is in SYCL order."""

from __future__ import annotations

import glob
import io
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..core.description import Sizes
from ..kernel import Kernel
from ..launching.sizes import show


class Trial(NamedTuple):
    local_size: Sizes
    min_work_groups_per_cu: int | None
    seconds: float | None = None  # the median; None if it was skipped
    registers: int | None = None
    skipped: str | None = None  # the reason
    kernel: Kernel | None = None  # with the bounds that were measured
    settings: Mapping[str, Any] = {}  # the swept macros and template arguments

    @property
    def label(self) -> str:
        minimum = self.min_work_groups_per_cu
        parts = [f"{name}={value}" for name, value in self.settings.items()]
        parts += [show(self.local_size)] * bool(self.local_size)  # none if it did not compile
        return " ".join(parts) + (f" with a minimum of {minimum}" if minimum else "")

    def __hash__(self) -> int:
        return hash(self[:-1])


@dataclass(frozen=True, repr=False)
class Tuning:
    """The result of `tune`. Printing it shows a table of the trials."""

    trials: tuple[Trial, ...]
    best: Trial
    kernel: Kernel  # the best's, ready to launch
    device: str

    @property
    def attribute(self) -> str:
        """The best bounds as an attribute, to paste before the kernel's parameter list."""
        parts = [f"intel::max_work_group_size{show(self._maximum)}"]
        if minimum := self.best.min_work_groups_per_cu:
            parts.append(f"intel::min_work_groups_per_cu({minimum})")
        return f"[[{', '.join(parts)}]]"

    @property
    def bounds_file(self) -> str:
        """The text for `--bounds-file`. It gives the measured bounds under any `--policy`."""
        lines = [
            "version = 1",
            "",
            f"[kernels.{json.dumps(glob.escape(self.kernel.name), ensure_ascii=False)}]",
            'policy = "override"',
            f"max-work-group-size = {list(self._maximum)}",
        ]
        if minimum := self.best.min_work_groups_per_cu:
            lines.append(f"min-work-groups-per-cu = {minimum}")
        return "\n".join(lines) + "\n"

    @property
    def _maximum(self) -> Sizes:
        return (1, 1, *self.best.local_size)[-3:]

    def __str__(self) -> str:
        from rich.console import Console
        from rich.table import Column, Table

        headings = (*self.best.settings, "local size", "minimum", "registers", "microseconds")
        columns = (Column(each, justify="right", no_wrap=True) for each in headings)
        table = Table(*columns, "", box=None, pad_edge=False)
        for trial in self.trials:
            table.add_row(
                *(str(trial.settings[name]) for name in self.best.settings),
                show(trial.local_size) if trial.local_size else "-",
                str(trial.min_work_groups_per_cu or "-"),
                str(trial.registers or "-"),
                "-" if trial.seconds is None else f"{trial.seconds * 1e6:,.1f}",
                "best" if trial is self.best else trial.skipped and f"skipped: {trial.skipped}",
            )
        text = io.StringIO()
        Console(file=text, width=100, markup=False, color_system=None, force_jupyter=False).print(
            table
        )
        rows = map(str.rstrip, text.getvalue().splitlines())
        return "\n".join([f"{self.kernel.name} on {self.device}", *rows, self.attribute])

    def __repr__(self) -> str:
        return f"<Tuning of {self.kernel.name} on {self.device}: best {self.best.label}>"
