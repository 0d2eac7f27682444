"""Cleans up after an import that Ctrl-C cut short, so that the next one starts afresh.

Python drops the modules that it had not finished. But where modules import each other, finished
ones still hold those halves, and would fail for good.
"""

from __future__ import annotations

import sys
from traceback import walk_tb
from types import ModuleType


def forget(interrupt: BaseException) -> None:
    frames = (frame for frame, _ in walk_tb(interrupt.__traceback__))
    started = {f.f_globals.get("__name__") for f in frames if f.f_code.co_name == "<module>"}
    dropped = {name for name in started if name and name not in sys.modules}
    packages = tuple({name.partition(".")[0] + "." for name in dropped})
    kin = {n: m for n, m in sys.modules.copy().items() if f"{n}.".startswith(packages)}
    while stale := [name for name, module in kin.items() if _holds(module, name, dropped)]:
        for name in stale:
            del kin[name], sys.modules[name]
            package, _, last = name.rpartition(".")
            if package in kin:  # or `from . import name` would find it there
                vars(kin[package]).pop(last, None)
        dropped.update(stale)


def _holds(module: ModuleType, name: str, dropped: set[str]) -> bool:
    """Whether it is part of a dropped package, or has imported something of a dropped module."""
    origins = {
        value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
        for value in vars(module).values()
        if isinstance(value, ModuleType) or callable(value)
    }
    return name.rpartition(".")[0] in dropped or not dropped.isdisjoint(origins)
