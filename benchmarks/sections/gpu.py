"""Times each kernel against its CUDA twin: as written, inferred, specialized and tuned."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from statistics import median
from typing import Any

import numpy as np

import sycl2ptx

from ..device import Gpu
from ..findings import Findings, NotMeasuredError, Section, Settings, Target
from ..inputs import workload_for
from ..suite import compiled, mean_of
from ..timing import in_turns, ratio
from ..workload import Workload

_PLAIN, _INFERRED, _SPECIALIZED, _TUNED = "as written", "inferred bounds", "specialized", "tuned"
_TWIN, _COPY = "the twin", "copy"
_REPEATS = 20

MEANS = {
    variant: Target(f"Kernel time against nvcc, {variant}, geometric mean", relation, limit)
    for variant, relation, limit in (
        (_PLAIN, "at most", 1.0),
        (_INFERRED, "below", 0.95),
        (_SPECIALIZED, "below", 0.95),
        (_TUNED, "below", 0.95),
    )
}
WORST = Target(f"Kernel time against nvcc, {_PLAIN}, worst kernel", "at most", 1.1)
TRIAD = Target("Triad against the device's copy rate", "at least", 0.9, "{:.0%}")


def _variants(
    gpu: Gpu, name: str, work: Workload, arrays: Mapping[str, Any]
) -> dict[str, Callable[[], object]]:
    kernel = compiled(name, arch=gpu.arch)
    args = work.arguments(kernel, arrays)
    integers = {key: int(value) for key, value in args.items() if isinstance(value, np.integer)}
    best = sycl2ptx.tune(
        kernel.specialize(constants=integers) if integers else kernel,
        work.global_size,
        args=args,
        local_sizes=None if work.takes_any_local_size else [work.local_size],
        queue=gpu.queue,
        compare=[],  # only the winner's results matter, and they are checked like the others'
        progress=False,
    ).best
    assert best.kernel is not None
    size: dict[str, Any] = {
        "work_group_size" if kernel.kind == "range" else "local_size": best.local_size
    }
    prepared = {
        _PLAIN: work.prepare(gpu.queue, kernel),
        _INFERRED: work.prepare(gpu.queue, compiled(name, arch=gpu.arch, infer_bounds=True)),
        _SPECIALIZED: work.prepare(gpu.queue, kernel, specialize=list(integers) or True),
        _TUNED: gpu.queue.prepare(best.kernel, work.global_size, **size),
    }
    return {variant: launch.bind(args) for variant, launch in prepared.items()}


def _times(gpu: Gpu, name: str, settings: Settings) -> dict[str, list[float]]:
    twin = gpu.twin(name, settings)
    work = workload_for(name, "small" if settings.is_small else "gpu")
    arrays = work.copies(gpu.cupy.asarray)  # one set for all, so that all meet the same memory
    rivals = _variants(gpu, name, work, arrays)
    rivals[_TWIN] = partial(twin, *work.twin_sizes, work.twin_arguments(name, arrays))
    for who, launch in rivals.items():
        gpu.check(f"{name} ({who})", launch, work, arrays)
    if name == "triad":
        source, target = arrays["b"], arrays["a"]
        rivals[_COPY] = partial(target.data.copy_from_device_async, source.data, source.nbytes)
    repeats = 1 if settings.is_small else _REPEATS
    timed = {who: partial(gpu.seconds_for, launch, repeats) for who, launch in rivals.items()}
    return in_turns(timed, settings.rounds)


def measure(settings: Settings) -> Findings:
    gpu, rows = Gpu(), []
    ratios: dict[str, dict[str, float]] = {variant: {} for variant in MEANS}
    triad: float | NotMeasuredError = NotMeasuredError("triad was not chosen")
    for name in settings.kernels:
        times = _times(gpu, name, settings)
        for variant, by_kernel in ratios.items():
            by_kernel[name] = ratio(times[variant], times[_TWIN])
        microseconds = (f"{median(times[who]) * 1e6:,.1f}" for who in (_PLAIN, _TWIN))
        rows.append((name, *microseconds, *(f"{each[name]:.2f}" for each in ratios.values())))
        if _COPY in times:
            triad = 3 / 2 * ratio(times[_COPY], times[_PLAIN])  # three arrays move, against two
    means = {MEANS[variant]: mean_of(each) for variant, each in ratios.items()}
    return Findings(
        ("Kernel", "sycl2ptx, us", "nvcc, us", *map(str.capitalize, MEANS)),
        rows,
        {**means, WORST: max(ratios[_PLAIN].values()), TRIAD: triad},
    )


SECTION = Section("Kernel time on the GPU, against nvcc", (*MEANS.values(), WORST, TRIAD), measure)
