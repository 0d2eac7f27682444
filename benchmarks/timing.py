"""Times competitors in turns, so that a busy machine slows them all alike."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from statistics import median
from typing import TypeVar

from .findings import Settings

Key = TypeVar("Key")
Sample = TypeVar("Sample")


def in_turns(rivals: Mapping[Key, Callable[[], Sample]], rounds: int) -> dict[Key, list[Sample]]:
    """Returns each rival's samples, one for each round. Every other round runs in reverse."""
    samples: dict[Key, list[Sample]] = {key: [] for key in rivals}
    order = list(rivals)
    for _ in range(rounds):
        for key in order:
            samples[key].append(rivals[key]())
        order.reverse()
    return samples


def ratio(above: Sequence[float], below: Sequence[float]) -> float:
    """Returns the median of each round's ratio."""
    return median(top / bottom for top, bottom in zip(above, below, strict=True))


def seconds_for(action: Callable[[], object], settings: Settings) -> float:
    clock = time.process_time if settings.uses_cpu_time else time.perf_counter
    start = clock()
    action()
    return clock() - start


def milliseconds(seconds: Sequence[float]) -> str:
    return f"{median(seconds) * 1e3:,.1f}"
