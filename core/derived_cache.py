"""Keeps tables that are slow to derive, such as the grammar's, in the cache folder between runs."""

from __future__ import annotations

import marshal
import os
import stat
import sys
import zlib
from contextlib import suppress
from io import FileIO

from . import stamps

TYPE_CHECKING = False  # a cached run of the command imports this, and `typing` would slow it
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Data = TypeVar("Data")

DRAFT_SUFFIX = ".sycl2ptx-draft"


def cache_folder() -> str:
    # Importing platformdirs for this one path costs more than loading the tables does.
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    folder = os.environ.get("SYCL2PTX_CACHE_DIR") or os.path.join(base, "sycl2ptx")
    return os.path.expanduser(folder)


def is_writable() -> bool:
    with suppress(OSError):
        os.makedirs(cache_folder(), 0o700, exist_ok=True)
    return os.path.isdir(cache_folder()) and os.access(cache_folder(), os.W_OK)


def _path_of(name: str) -> str:
    """An installation has one file for each name, so stale ones do not pile up."""
    installation = zlib.crc32(os.fsencode(sys.prefix + stamps.ROOT))
    return os.path.join(cache_folder(), f"{name}-{installation:08x}.table")


def own_path_of(name: str) -> str | None:
    """For bytecode, which each user keeps apart. None where its owner or age cannot be told."""
    if sys.platform == "win32" or not stamps.COMPILER_AT_IMPORT:
        return None
    return _path_of(f"{name}-{os.geteuid()}")


def cached(name: str, derive: Callable[[], Data], *dependencies: object) -> Data:
    """What `derive` returns, which is plain data. An unreadable or unwritable file is only a miss.

    It is derived anew when a file of the compiler changes, or one of `dependencies`: the stamps of
    other people's files.
    """
    path, key = _path_of(name), stamps.key_of(dependencies).encode()
    stored_key, _, stored = (read_entry(path) or b"").partition(b"\n")
    if stored_key != key or not stamps.COMPILER_AT_IMPORT:
        stored = marshal.dumps(derive())  # type: ignore[arg-type]
        write_entry(path, key + b"\n" + stored)
    data: Data = marshal.loads(stored)
    return data


def cached_bytecode(name: str, derive: Callable[[], Data]) -> Data | None:
    """Like `cached`, for code that we run. None if we cannot tell who owns a file."""
    if not (path := own_path_of(name)):
        return None
    key = stamps.key_of(()).encode()
    with suppress(OSError), open_own(path) as file:
        heading, _, stored = file.read().partition(b"\n")
        if heading + b"\n" == _heading(path, key + stored):
            found: Data = marshal.loads(stored)
            return found
    stored = marshal.dumps(data := derive())  # type: ignore[arg-type]
    write_whole(path, _heading(path, key + stored) + stored, mode=0o600)
    return data


def open_own(path: str) -> FileIO:
    """Raises `OSError` unless nobody but this user can have written the file."""
    file = FileIO(os.open(path, os.O_RDONLY | os.O_NOFOLLOW))
    status = os.fstat(file.fileno())
    if status.st_uid != os.geteuid() or status.st_mode & (stat.S_IWGRP | stat.S_IWOTH):
        file.close()
        raise PermissionError(f"others may have written {path}")
    return file


def read_entry(path: str) -> bytes | None:
    """None if it is missing or damaged."""
    with suppress(OSError), open(path, "rb") as file:
        heading, data = file.readline(), file.read()
        if heading == _heading(path, data):
            return data
    return None


def write_entry(path: str, data: bytes) -> None:
    write_whole(path, _heading(path, data) + data)


def write_whole(path: str, data: bytes, mode: int = 0o666) -> None:
    """All of it appears at once, or nothing does."""
    draft = f"{path}.{os.urandom(8).hex()}{DRAFT_SUFFIX}"
    with suppress(OSError):
        for folder in (cache_folder(), os.path.dirname(path)):
            os.makedirs(folder, 0o700, exist_ok=True)  # entries quote the user's source
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(data)
            os.replace(draft, path)
        except BaseException:
            os.unlink(draft)
            raise


def _heading(path: str, data: bytes) -> bytes:
    """The checksum covers the name too, so one entry cannot pass for another."""
    return b"%d\n" % zlib.crc32(data, zlib.crc32(os.fsencode(os.path.basename(path))))
