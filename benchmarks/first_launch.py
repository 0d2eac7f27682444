"""Compiles a file of `sections/scaling.py`, and launches it once on the checked CPU queue."""

from __future__ import annotations

import sys
from pathlib import Path

import numpy as np

import sycl2ptx

_ITEMS, _FARTHEST_STORE = 256, 10_000


def launch(source: str) -> None:
    (kernel,) = sycl2ptx.compile(source, cache=False).kernels.values()
    out = np.zeros(_ITEMS + _FARTHEST_STORE, np.float32)
    given = {"n": _ITEMS, "in": np.ones(_ITEMS, np.float32), "out": out}
    arguments = {each.name: given[each.name] for each in kernel.parameters}
    sycl2ptx.Queue("cpu").launch(kernel, _ITEMS, _ITEMS, args=arguments)
    if not out[:_ITEMS].all():
        sys.exit("the kernel did not store its results")


if __name__ == "__main__":
    launch(Path(sys.argv[1]).read_text("utf-8"))
