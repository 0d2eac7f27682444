"""Times the whole process from a source file to PTX, against nvcc and DPC++."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from .. import peers
from ..findings import Findings, NotMeasuredError, Section, Settings, Target
from ..processes import Cost, compile_cost, sycl2ptx_command
from ..suite import sycl_path
from ..timing import in_turns, milliseconds, ratio

_KERNELS = ("saxpy", "matmul")
_SYCL2PTX, _HIT, _NVCC, _DPCPP = "sycl2ptx", "sycl2ptx, cache hit", "nvcc -ptx", "DPC++"

# By the kernel, sycl2ptx's row, and the peer's row.
SPEEDUPS = {
    (name, row, peer): Target(
        f"{what} on {name}, speed-up over {peer}", "at least", times, "{:.2f}x"
    )
    for what, row, peer, limits in (
        ("Whole process", _SYCL2PTX, _NVCC, (2.5, 2)),
        ("Whole process", _SYCL2PTX, _DPCPP, (12, 12)),
        ("Cache hit", _HIT, _NVCC, (8, 8)),
    )
    for name, times in zip(_KERNELS, limits, strict=True)
}
MEMORY = Target("Peak memory on saxpy", "below", 200, "{:.0f} MB")


def measure(settings: Settings) -> Findings:
    rows = []
    results: dict[Target, float | NotMeasuredError] = {}
    for name in _KERNELS:
        run_sycl2ptx = partial(compile_cost, sycl2ptx_command(sycl_path(name)), settings)
        rivals: dict[str, Callable[[], Cost]] = {
            _SYCL2PTX: run_sycl2ptx,
            _HIT: partial(run_sycl2ptx, SYCL2PTX_CACHE="1"),
        }
        missing = {}
        for peer, command in ((_NVCC, peers.nvcc_command), (_DPCPP, peers.dpcpp_command)):
            try:
                rivals[peer] = partial(compile_cost, command(name, settings), settings)
            except NotMeasuredError as reason:
                missing[peer] = reason
        first, costs = in_turns(rivals, 1), in_turns(rivals, settings.rounds)
        times = {who: [each.seconds for each in costs[who]] for who in rivals}
        peaks = {who: max(each.megabytes for each in costs[who]) for who in rivals}
        for who in rivals:
            once = "" if who == _HIT else milliseconds([first[who][0].seconds])
            rows.append((name, who, milliseconds(times[who]), once, f"{peaks[who]:.0f}"))
        for (kernel, side, peer), target in SPEEDUPS.items():
            if kernel == name:
                results[target] = missing.get(peer) or ratio(times[peer], times[side])
        if name == "saxpy":
            results[MEMORY] = peaks[_SYCL2PTX]
    return Findings(("Kernel", "Compiler", "Median, ms", "First run, ms", "Peak MB"), rows, results)


SECTION = Section("Whole process to PTX", (*SPEEDUPS.values(), MEMORY), measure)
