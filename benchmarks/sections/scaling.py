"""Measures how the command's time and memory grow when a file is ten times larger.

Start-up could hide quadratic growth, so each ratio is also given after subtracting the cost at size
one.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..findings import Findings, NotMeasuredError, Section, Settings, Target
from ..processes import Cost, compile_cost, sycl2ptx_command
from ..timing import in_turns

_GROWTH = 10
_MOST_ROUNDS = 3  # the large files take seconds
_LEAST_NET = Cost(seconds=0.03, megabytes=1)  # anything less is noise

TARGETS = {
    (quantity, is_net): Target(
        f"Ten times the file, growth of {what}{' net of start-up' * is_net}, worst shape",
        "at most",
        12,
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
    emit: str = "ptx"


SHAPES = (
    # Host code never reaches LLVM, and the peak that loading LLVM makes would hide its memory.
    Shape("host functions", 1000, _host_code, emit="llvm"),
    Shape("kernels", 40, _kernels),
    Shape("statements", 300, _statements),
    Shape("loops", 120, _loops),
    Shape("fields", 500, _fields),
    Shape("indices of a sequence", 1000, _sequence),
    Shape("elements of a constant", 800_000, _constant),
)


def _least_costs(shape: Shape, counts: tuple[int, ...], settings: Settings) -> list[Cost]:
    """Returns the best costs of the rounds, because a difference of medians is too noisy."""
    rivals = {}
    for count in counts:
        path = settings.scratch / f"{count}_{shape.unit.replace(' ', '_')}.cpp"
        path.write_text(text := "#include <sycl/sycl.hpp>\n" + shape.source(count), "utf-8")
        kernels = text.count("parallel_for")
        rivals[count] = partial(compile_cost, sycl2ptx_command(path, shape.emit), settings, kernels)
    rivals[counts[0]]()  # derives the tables that a machine's first run does
    costs = in_turns(rivals, min(settings.rounds, _MOST_ROUNDS))
    return [Cost(*map(min, zip(*each, strict=True))) for each in costs.values()]


def measure(settings: Settings) -> Findings:
    rows = []
    growths: dict[Target, list[float]] = {target: [] for target in TARGETS.values()}
    for shape in SHAPES:
        count = 2 if settings.is_small else shape.smaller
        costs = _least_costs(shape, (1, count, _GROWTH * count), settings)
        row = [f"{count:,} and {_GROWTH * count:,} {shape.unit}"]
        for quantity, (base, small, large) in enumerate(zip(*costs, strict=True)):
            spelling = ("{:.2f}", "{:.0f}")[quantity]
            row += [" / ".join(map(spelling.format, (base, small, large))), f"{large / small:.1f}x"]
            growths[TARGETS[quantity, False]].append(large / small)
            if small - base < _LEAST_NET[quantity]:
                row.append("unclear")
            else:  # the file of size one holds a unit too
                net = (
                    (large - base) / (small - base) * _GROWTH * (count - 1) / (_GROWTH * count - 1)
                )
                growths[TARGETS[quantity, True]].append(net)
                row.append(f"{net:.1f}x")
        rows.append(row)
    unclear = NotMeasuredError("a smaller file costs too little more than start-up")
    return Findings(
        ("Files", "Seconds", "Growth", "Net", "Peak MB", "Growth", "Net"),
        rows,
        {key: max(each) if each else unclear for key, each in growths.items()},
    )


SECTION = Section("Scaling, size one / smaller / larger", tuple(TARGETS.values()), measure)
