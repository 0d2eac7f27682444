"""Reads and writes results by their keys: in memory first, then on disk. No key means no cache."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from . import keys, records
from .store import MEMORY_BYTES, Disk, Memory

_memory, _disk = Memory(MEMORY_BYTES), Disk()


def read(key: str | None, is_current: Callable[[Any], bool] = bool) -> Any:
    if key is None:
        return None
    for store in (_memory, _disk):
        with suppress(OSError, ValueError):
            if (data := store.read(key)) and is_current(entry := records.decode(data)):
                _memory.write(key, data)
                return entry
    return None


def write(key: str | None, entry: object) -> None:
    if key is None:
        return
    _memory.write(key, data := records.encode(entry))
    if keys.is_compiler_unchanged():
        _disk.write(key, data)
