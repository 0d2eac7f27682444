"""Draws occupancy plots as inline SVG. They contain no text from the user's source."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...nvptx.architectures import MAX_REGISTERS_PER_THREAD, MAX_THREADS_PER_GROUP, architecture
from .. import wording
from ..records import KernelReport
from ..what_if import residency

_WIDTH, _HEIGHT = 440, 240
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 420, 12, 198


class _Point(NamedTuple):
    """A point on a plot. `style` is a class in the page's style sheet."""

    value: int
    percent: float
    style: str
    tip: str


def by_size(kernel: KernelReport) -> str:
    curve = [(each.work_items, each.percent) for each in kernel.occupancy_by_size]
    points = [
        _Point(size, share, "step", f"{size} work-items: {share:g}%") for size, share in curve
    ]
    for launch in kernel.launches:
        size, _, share, _ = launch.occupancy
        if size <= MAX_THREADS_PER_GROUP:
            tip = f"{wording.size(launch)}: {'cannot launch' if launch.problem else f'{share:g}%'}"
            points.append(_Point(size, share, "here", tip))
    ticks = range(0, MAX_THREADS_PER_GROUP + 1, 128)
    refused_above = kernel.largest_work_group.work_items
    return _plot("Work-items in a work-group", ticks, curve, points, refused_above)


def by_registers(kernel: KernelReport, work_items: int) -> str:
    arch, code = architecture(kernel.arch), kernel.code

    def share(registers: int) -> float:
        return residency(arch, registers, work_items, kernel.local_memory).percent

    curve = [(count, share(count)) for count in range(1, MAX_REGISTERS_PER_THREAD + 1)]
    trials = {  # the least minimum that gives each count
        trial.code.registers: trial
        for column in kernel.what_if
        if column.work_items == work_items
        for trial in reversed(column.trials)
    }
    points = [
        _Point(count, share(count), "bad" if trial.code.spills else "good",
               f"minimum {trial.min_work_groups_per_cu or 'none'}: {count} registers, "
               f"{trial.code.spill_store_bytes} bytes of spill stores")
        for count, trial in trials.items()
    ]  # fmt: skip
    tip = f"as compiled: {code.registers} registers"
    points.append(_Point(code.registers, share(code.registers), "here", tip))
    title = f"Registers, at {wording.count(work_items, 'work-item')}"
    return _plot(title, range(0, MAX_REGISTERS_PER_THREAD + 2, 32), curve, points)


def _plot(
    title: str,
    ticks: range,
    curve: Sequence[tuple[int, float]],
    points: Sequence[_Point],
    refused_above: int | None = None,
) -> str:
    def x(value: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * value / ticks[-1], 1)

    def y(percent: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * percent / 100, 1)

    def shapes() -> Iterator[str]:
        if refused_above is not None and refused_above < ticks[-1]:
            left = x(refused_above)
            yield (
                f'<rect class="refused" x="{left}" y="{_TOP}" width="{_RIGHT - left:.1f}" '
                f'height="{_BOTTOM - _TOP}"/>'
            )
        for percent in range(0, 101, 25):
            yield f'<path class="grid" d="M{_LEFT} {y(percent)}H{_RIGHT}"/>'
            yield f'<text x="{_LEFT - 8}" y="{y(percent) + 4}" text-anchor="end">{percent}%</text>'
        for tick in ticks:
            yield f'<text x="{x(tick)}" y="{_BOTTOM + 18}">{tick}</text>'
        yield f'<text x="{(_LEFT + _RIGHT) / 2}" y="{_HEIGHT - 5}">{title}</text>'
        corners = " ".join(f"{x(value)},{y(percent)}" for value, percent in curve)
        yield f'<polyline class="curve" points="{corners}"/>'
        for value, share, style, tip in points:
            radius = {"step": 2.5, "here": 7}.get(style, 4)
            yield (
                f'<circle class="{style}" cx="{x(value)}" cy="{y(share)}" r="{radius}">'
                f"<title>{tip}</title></circle>"
            )

    return (
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" text-anchor="middle" role="img" '
        f'aria-label="Occupancy against: {title}">{"".join(shapes())}</svg>'
    )
