"""Measures how the command's time and memory grow when a file is ten times larger.

Start-up could hide quadratic growth, so each ratio is also given after subtracting the cost at size
one. That is "unclear" if the smaller file's share is lost in the noise, unless even the lowest
ratio that the noise allows is too high. Times are CPU times, and the best of several.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..findings import BenchmarkError, Findings, NotMeasuredError, Section, Settings, Target
from ..processes import Cost, compile_cost, run, sycl2ptx_command
from ..suite import ROOT

_GROWTH, _MOST_GROWTH = 10, 12
_MOST_ROUNDS, _ENOUGH_SECONDS = 4, 4  # for one file
_LAUNCH_TIMEOUT = 300
_LEAST_NOISE = 0.02  # seconds
_REUSED_MEMORY = 0.1  # of start-up's peak
_CLEAR = 4  # how many times the noise a difference must be

TARGETS = {
    (quantity, is_net): Target(
        f"Ten times the file, growth of {what}{' net of start-up' * is_net}, worst shape",
        "at most",
        _MOST_GROWTH,
        "{:.1f}x",
    )
    for quantity, what in enumerate(("time", "memory"))
    for is_net in (False, True)
}


def _launch(name: str, body: str) -> str:
    return f"""
void {name}(sycl::queue &q, size_t n, const float *in, float *out) {{
  q.parallel_for(sycl::nd_range<1>(n, 256), [=](sycl::nd_item<1> item) {{
    size_t i = item.get_global_id(0);
    float x0 = in[i];
{body}
  }});
}}
"""


def _host_code(count: int) -> str:
    functions = (
        f"""
struct Record{k} {{ std::string name; double weight = {k}.5; }};

double total{k}(const std::vector<Record{k}> &records) {{
  double sum = 0;
  for (const auto &record : records)
    if (record.name != "skip {k}") sum += record.weight * {k + 1};
  return sum;
}}
"""
        for k in range(count)
    )
    return "#include <string>\n#include <vector>\n" + "".join(functions) + _kernels(1)


def _kernels(count: int) -> str:
    body = "    for (int j = 0; j < n; ++j) x0 += in[j] * {}.5f;\n    out[i] = x0;"
    return "".join(_launch(f"kernel{k}", body.format(k)) for k in range(count))


def _statements(count: int) -> str:
    """Generates a kernel whose statements each need the one before, so that none is dropped."""
    forms = (
        "float x{new} = x{old} * {new}.5f + in[i + {new}];",
        "float x{new} = x{old} > {new}.0f ? x{old} - 1.0f : x{old} * x{old};",
        "float x{new} = x{old} + 2.0f; if (x{new} < {new}.0f) out[i + {new}] = x{new};",
        "float x{new} = sycl::fmax(x{old}, in[{new}]);",
    )
    lines = [forms[k % len(forms)].format(old=k, new=k + 1) for k in range(count)]
    return _launch("chain", "\n".join(f"    {each}" for each in (*lines, f"out[i] = x{count};")))


def _loops(count: int) -> str:
    loops = (f"    for (int j = 0; j < n; ++j) x0 += in[j] * {k}.5f;" for k in range(count))
    return _launch("loops", "\n".join([*loops, "    out[i] = x0;"]))


def _stores(count: int) -> str:
    return _launch("stores", "\n".join(f"    out[i + {k}] = x0 * {k}.5f;" for k in range(count)))


def _fields(count: int) -> str:
    members = "".join(f"  float f{k};\n" for k in range(count))
    changes = "".join(f"    s.f{k} += x0;\n" for k in range(count))
    body = f"    Wide s = ((const Wide *)in)[i];\n{changes}    ((Wide *)out)[i] = s;"
    return f"struct Wide {{\n{members}}};\n" + _launch("fields", body)


def _sequence(count: int) -> str:
    return _launch("sequence", f"    out[i] = std::make_index_sequence<{count}>::size();")


def _constant(count: int) -> str:
    return f"constexpr int table[{count}] = {{1}};\n" + _launch("read", "    out[i] = table[i];")


class Shape(NamedTuple):
    unit: str
    smaller: int  # how many of them that file has
    source: Callable[[int], str]
    emit: str | None = "ptx"  # or None, to launch the kernel on the CPU queue


SHAPES = (
    # Host code never reaches LLVM, and the peak that loading LLVM makes would hide its memory.
    Shape("host functions", 1000, _host_code, emit="llvm"),
    Shape("kernels", 40, _kernels),
    Shape("statements", 300, _statements),
    Shape("loops", 120, _loops),
    Shape("fields", 500, _fields),
    Shape("indices of a sequence", 1000, _sequence),
    Shape("elements of a constant", 800_000, _constant),
    Shape("checked stores", 100, _stores, emit=None),
    Shape("checked loops", 120, _loops, emit=None),
)


def _launch_cost(path: Path) -> Cost:
    command = [sys.executable, "-m", "benchmarks.first_launch", str(path)]
    if (finished := run(command, ROOT, _LAUNCH_TIMEOUT)).status:
        raise BenchmarkError(f"{' '.join(command)} failed:\n{finished.log}")
    return Cost(finished.cpu_seconds, finished.megabytes)


def _costs(shape: Shape, counts: tuple[int, ...], settings: Settings) -> list[list[Cost]]:
    """Returns the samples for each count. The files take turns, and a slow one drops out early."""
    runs: list[Callable[[], Cost]] = []
    for count in counts:
        path = settings.scratch / f"{count}_{shape.unit.replace(' ', '_')}.cpp"
        path.write_text(text := "#include <sycl/sycl.hpp>\n" + shape.source(count), "utf-8")
        if shape.emit:
            command, kernels = sycl2ptx_command(path, shape.emit), text.count("parallel_for")
            runs.append(
                partial(compile_cost, command, settings._replace(uses_cpu_time=True), kernels)
            )
        else:
            runs.append(partial(_launch_cost, path))
    runs[0]()  # derives the tables that a machine's first run does
    samples: list[list[Cost]] = [[] for _ in runs]
    for _ in range(min(settings.rounds, _MOST_ROUNDS)):
        for measure_once, costs in zip(runs, samples, strict=True):
            if sum(each.seconds for each in costs) < _ENOUGH_SECONDS:
                costs.append(measure_once())
    return samples


def _noise(quantity: int, base: Sequence[float], small: Sequence[float]) -> float:
    """How far the difference of their best samples may be off. The samples are sorted."""
    if quantity:  # a small file first fills the memory that start-up has freed
        return base[0] * _REUSED_MEMORY
    return max(_LEAST_NOISE, *(each[:2][-1] - each[0] for each in (base, small)))


def _net_growth(small: float, large: float, noise: float) -> tuple[str, float | None]:
    """Spells the ratio of two costs beyond start-up, and returns it too if it says anything."""
    if small >= _CLEAR * noise:
        return f"{large / small:.1f}x", large / small
    if (at_least := large / (max(small, 0) + noise)) > _MOST_GROWTH:
        return f"over {at_least:.1f}x", at_least
    return "unclear", None


def measure(settings: Settings) -> Findings:
    rows = []
    growths: dict[Target, list[float]] = {target: [] for target in TARGETS.values()}
    for shape in SHAPES:
        count = 2 if settings.is_small else shape.smaller
        costs = _costs(shape, (1, count, _GROWTH * count), settings)
        row = [f"{count:,} and {_GROWTH * count:,} {shape.unit}"]
        scale = _GROWTH * (count - 1) / (_GROWTH * count - 1)  # size one holds a unit too
        for quantity, spelling in enumerate(("{:.2f}", "{:.0f}")):
            samples = [sorted(cost[quantity] for cost in each) for each in costs]
            base, small, large = (each[0] for each in samples)
            noise = _noise(quantity, *samples[:2])
            net_text, net = _net_growth(small - base, (large - base) * scale, noise)
            figures = " / ".join(map(spelling.format, (base, small, large)))
            row += [figures, f"{large / small:.1f}x", net_text]
            growths[TARGETS[quantity, False]].append(large / small)
            growths[TARGETS[quantity, True]] += [] if net is None else [net]
        rows.append(row)
    unclear = NotMeasuredError("a smaller file costs too little more than start-up")
    return Findings(
        ("Files", "CPU seconds", "Growth", "Net", "Peak MB", "Growth", "Net"),
        rows,
        {key: max(each) if each else unclear for key, each in growths.items()},
    )


SECTION = Section("Scaling, size one / smaller / larger", tuple(TARGETS.values()), measure)
