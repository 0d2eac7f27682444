"""Keeps tables that are slow to derive and never change, such as the grammar's, between runs."""

from __future__ import annotations

import os
import zlib
from contextlib import suppress
from functools import cache

from . import own_files

TYPE_CHECKING = False  # a cached run of the command imports this, and neither typing nor json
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


def cached(name: str, inputs: bytes, derive: Callable[[], Data]) -> Data:
    """`derive()` as JSON would return it. Damage is a miss, and an unwritable folder is fine.

    It is derived anew after a change to `inputs` or to any file of the compiler. An installation
    has one file for each name, so stale tables do not pile up.
    """
    import json

    installation = zlib.crc32(os.fsencode(own_files.ROOT))
    path = os.path.join(cache_folder(), f"{name}-{installation:08x}.json")
    key = b"%08x %08x" % (_compiler_checksum(), zlib.crc32(inputs))
    stored_key, _, text = (read_entry(path) or b"").partition(b"\n")
    if stored_key != key or not own_files.STAMPS_AT_IMPORT:
        text = json.dumps(derive(), separators=(",", ":")).encode()
        write_entry(path, key + b"\n" + text)
    data: Data = json.loads(text)
    return data


@cache
def _compiler_checksum() -> int:
    return zlib.crc32(own_files.spelled_stamps())


def read_entry(path: str) -> bytes | None:
    """None if it is missing or damaged."""
    with suppress(OSError), open(path, "rb") as file:
        heading, data = file.readline(), file.read()
        if heading == _heading(path, data):
            return data
    return None


def write_entry(path: str, data: bytes) -> None:
    """All of it appears at once, or nothing does."""
    draft = f"{path}.{os.urandom(8).hex()}{DRAFT_SUFFIX}"
    with suppress(OSError):
        for folder in (cache_folder(), os.path.dirname(path)):
            os.makedirs(folder, 0o700, exist_ok=True)  # entries quote the user's source
        try:
            with open(draft, "xb") as file:
                file.write(_heading(path, data) + data)
            os.replace(draft, path)
        except BaseException:
            os.unlink(draft)
            raise


def _heading(path: str, data: bytes) -> bytes:
    """The checksum covers the name too, so one entry cannot pass for another."""
    return b"%d\n" % zlib.crc32(data, zlib.crc32(os.fsencode(os.path.basename(path))))
