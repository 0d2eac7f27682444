"""The records that the benchmark sections share: settings, targets and results."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

_RELATIONS = {"at least": operator.ge, "at most": operator.le, "below": operator.lt}


class NotMeasuredError(Exception):
    """This machine lacks something. The message says what."""


class BenchmarkError(Exception):
    """A tool failed or a result is wrong, so a time would mean nothing."""


class Settings(NamedTuple):
    kernels: Sequence[str]
    scratch: Path
    rounds: int
    uses_cpu_time: bool = False
    is_small: bool = False
    nvcc: str = "nvcc"
    dpcpp: str = "icpx"


class Target(NamedTuple):
    measure: str
    relation: str
    limit: float
    spelling: str = "{:.2f}"  # of a value

    def is_met_by(self, value: float) -> bool:
        return bool(_RELATIONS[self.relation](value, self.limit))


class Findings(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    results: Mapping[Target, float | NotMeasuredError]


class Section(NamedTuple):
    title: str
    targets: Sequence[Target]
    measure: Callable[[Settings], Findings]
