"""Stores bytes by key, in memory or on disk. A full store drops what was used longest ago.

On disk a key belongs to one of 64 folders, each with its share of the limit, so that a write looks
at few files and processes need no lock.
"""

from __future__ import annotations

import os
from _thread import allocate_lock
from collections import OrderedDict
from contextlib import suppress

from ..core.derived_cache import DRAFT_SUFFIX, cache_folder, read_entry, write_entry

MEMORY_BYTES = 32 << 20
_DEFAULT_DISK_MEGABYTES = 512
_FOLDERS = 64
_BLOCK_BYTES = 4096  # the least that a file takes


class Memory:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._size = 0
        self._entries: OrderedDict[str, bytes] = OrderedDict()
        self._lock = allocate_lock()

    def read(self, key: str) -> bytes | None:
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
            return self._entries.get(key)

    def write(self, key: str, data: bytes) -> None:
        with self._lock:
            self._size += len(data) - len(self._entries.pop(key, b""))
            self._entries[key] = data
            while self._size > self._limit:
                self._size -= len(self._entries.popitem(last=False)[1])


class Disk:
    """Keys are hexadecimal. No failure of the disk is an error."""

    def read(self, key: str) -> bytes | None:
        path = _path(key)
        if (data := read_entry(path)) is not None:
            with suppress(OSError):
                os.utime(path)
        return data

    def write(self, key: str, data: bytes) -> None:
        path, share = _path(key), _disk_limit() // _FOLDERS
        if _blocks(len(data)) <= share:
            write_entry(path, data)
            _trim(os.path.dirname(path), share)


def _path(key: str) -> str:
    return os.path.join(cache_folder(), "results", f"{int(key[:2], 16) % _FOLDERS:02}", key)


def _disk_limit() -> int:
    given = os.environ.get("SYCL2PTX_CACHE_MB", "")
    return (int(given) if given.isdecimal() else _DEFAULT_DISK_MEGABYTES) << 20


def _blocks(size: int) -> int:
    return -(-size // _BLOCK_BYTES) * _BLOCK_BYTES


def _trim(folder: str, room: int) -> None:
    """Deletes nothing but our own entries: the user may keep other files in the same folder."""
    files = []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in filter(_is_named_like_an_entry, entries):
            with suppress(OSError):  # another process may be trimming too
                status = entry.stat(follow_symlinks=False)
                files.append((status.st_mtime_ns, status.st_size, entry.path))
    for _, size, path in sorted(files, reverse=True):
        room -= _blocks(size)
        # An entry's checksum covers its name, so no other file can pass for one.
        if room < 0 and (path.endswith(DRAFT_SUFFIX) or read_entry(path) is not None):
            with suppress(OSError):
                os.unlink(path)


def _is_named_like_an_entry(entry: os.DirEntry[str]) -> bool:
    is_key = not entry.name.strip("0123456789abcdef")
    return (is_key or entry.name.endswith(DRAFT_SUFFIX)) and entry.is_file(follow_symlinks=False)
