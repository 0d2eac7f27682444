"""Reads and writes results by their keys: in memory first, then on disk. No key means no cache."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from . import keys, records
from .store import MEMORY_BYTES, Disk, Memory

_memory, _disk = Memory(MEMORY_BYTES), Disk()
_held_back: ContextVar[dict[str, bytes] | None] = ContextVar("held_back", default=None)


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
    if (held_back := _held_back.get()) is None:
        _write_to_disk({key: data})
    else:
        held_back[key] = data


@contextmanager
def written_together() -> Iterator[None]:
    """Results reach the disk at its end, so that the compiler's files are looked at only once."""
    held_back: dict[str, bytes] = {}
    token = _held_back.set(held_back)
    try:
        yield
    finally:
        _held_back.reset(token)
        _write_to_disk(held_back)


def _write_to_disk(entries: dict[str, bytes]) -> None:
    if entries and keys.is_compiler_unchanged():
        for key, data in entries.items():
            _disk.write(key, data)
