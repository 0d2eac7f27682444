"""One launch of a benchmark kernel: its sizes, its arguments and the right results."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

import sycl2ptx

from .findings import BenchmarkError
from .references import Array
from .suite import twin_path

Sizes = tuple[int, ...]


@dataclass
class Workload:
    """One launch, with sizes in SYCL order. Values have the names and types of both sources."""

    global_size: Sizes
    local_size: Sizes  # of a `range` kernel, the twin's alone
    arrays: Mapping[str, Array]
    scalars: Mapping[str, Any]  # a struct is a record array of one element
    expected: Mapping[str, Array]  # at `sample`
    sample: Any = ...  # where NumPy would take too long for every element
    tolerance: float = 1e-5  # of a result's largest value
    takes_any_local_size: bool = False
    local_accessors: Mapping[str, sycl2ptx.Local] = field(default_factory=dict)

    def prepare(self, queue: sycl2ptx.Queue, kernel: sycl2ptx.Kernel, **keywords: Any) -> Any:
        local_size = None if kernel.kind == "range" else self.local_size
        return queue.prepare(kernel, self.global_size, local_size, **keywords)

    def arguments(self, kernel: sycl2ptx.Kernel, arrays: Mapping[str, Any]) -> dict[str, Any]:
        values = {name: value.flat[0] for name, value in self.scalars.items()}
        values.update(arrays, **self.local_accessors)
        return {each.name: values[each.name] for each in kernel.parameters if each.name in values}

    def twin_arguments(self, name: str, arrays: Mapping[str, Any]) -> tuple[Any, ...]:
        values = {**self.scalars, **arrays}
        (parameters,) = re.findall(rf"\b{name}\((.*?)\)", twin_path(name).read_text("utf-8"), re.S)
        return tuple(values[each] for each in re.findall(r"(\w+)(?:,|$)", parameters))

    @cached_property
    def twin_sizes(self) -> tuple[Sizes, Sizes]:
        """The grid and the block, in CUDA order."""
        sides = zip(self.global_size, self.local_size, strict=True)
        return tuple(-(-whole // side) for whole, side in sides)[::-1], self.local_size[::-1]

    def copies(self, copy: Callable[[Array], Any] = np.copy) -> dict[str, Any]:
        return {name: copy(array) for name, array in self.arrays.items()}

    def check(self, who: str, arrays: Mapping[str, Array]) -> None:
        """Raises unless `arrays` are as one launch should leave them. Integers must be equal."""
        for name, expected in self.expected.items():
            error = np.abs(arrays[name][self.sample].astype(float) - expected).max()
            is_exact = arrays[name].dtype.kind != "f"
            if not error <= (0 if is_exact else self.tolerance * np.abs(expected).max()):
                raise BenchmarkError(f"{who} is wrong: '{name}' is off by {error:.3g}")
