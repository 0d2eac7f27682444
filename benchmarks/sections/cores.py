"""Times a file of many kernels on two cores against one."""

from __future__ import annotations

import os
import re
import shutil
from functools import partial

from ..findings import Findings, NotMeasuredError, Section, Settings, Target
from ..processes import compile_cost, sycl2ptx_command
from ..suite import sycl_path
from ..timing import in_turns, milliseconds, ratio

_INCLUDE = "#include <sycl/sycl.hpp>\n"
_KERNEL_START = re.compile(r"parallel_for[^;]*?\[=\]")
_COPIES = 12
_MOST_ROUNDS = 3

SPEEDUP = Target("A file of many kernels, speed-up on two cores", "at least", 1.7, "{:.2f}x")


def source_of(names: list[str], copies: int) -> str:
    """The suite's kernels, each copy in a namespace of its own.

    A bound tells the copies apart, since kernels with the same code are compiled only once.
    """
    originals = [sycl_path(name).read_text(encoding="utf-8") for name in names]
    texts = [
        _KERNEL_START.sub(rf"\g<0> [[intel::max_work_groups_per_mp({copy + 1})]]", text)
        for copy in range(copies)
        for text in originals
    ]
    copied = (f"namespace copy{n} {{\n{each}}}\n" for n, each in enumerate(texts))
    return _INCLUDE + "".join(copied).replace(_INCLUDE, "")


def measure(settings: Settings) -> Findings:
    if not shutil.which("taskset") or len(cores := sorted(os.sched_getaffinity(0))) < 2:
        raise NotMeasuredError("it takes Linux and two cores")
    if settings.uses_cpu_time:
        raise NotMeasuredError("it takes elapsed time")
    names, copies = list(settings.kernels), 1 if settings.is_small else _COPIES
    (path := settings.scratch / "many_kernels.cpp").write_text(source_of(names, copies), "utf-8")
    kernels = len(names) * copies
    rivals = {
        count: partial(
            compile_cost,
            ["taskset", "-c", ",".join(map(str, cores[:count])), *sycl2ptx_command(path)],
            settings,
            kernels,
        )
        for count in (2, 1)
    }
    rivals[2]()  # derives the tables that a machine's first run does
    costs = in_turns(rivals, min(settings.rounds, _MOST_ROUNDS))
    one, two = ([each.seconds for each in costs[count]] for count in (1, 2))
    row = kernels, milliseconds(one), milliseconds(two)
    return Findings(("Kernels", "One core", "Two cores"), [row], {SPEEDUP: ratio(one, two)})


SECTION = Section("A file of many kernels to PTX, in ms", (SPEEDUP,), measure)
