"""Keeps tables that are slow to derive and never change, such as the grammar's, between runs."""

from __future__ import annotations

import json
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

Data = TypeVar("Data")


def cache_folder() -> str:
    if chosen := os.environ.get("SYCL2PTX_CACHE_DIR"):
        return chosen
    # Importing platformdirs for this one path costs more than loading the tables does.
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return os.path.join(base or os.path.expanduser("~/.cache"), "sycl2ptx")


def cached(name: str, inputs: bytes, derive: Callable[[], Data]) -> Data:
    """`derive()` as JSON would return it. A damaged entry is a miss; an unwritable folder is fine."""
    path = os.path.join(cache_folder(), f"{name}-{zlib.crc32(inputs):08x}-{len(inputs)}.json")
    with suppress(OSError, ValueError), open(path, "rb") as file:
        checksum, stored = file.readline(), file.read()
        if int(checksum) == zlib.crc32(stored):
            return cast(Data, json.loads(stored))
    stored = json.dumps(derive(), separators=(",", ":")).encode()
    with suppress(OSError):
        import tempfile

        os.makedirs(cache_folder(), exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=cache_folder(), delete=False) as draft:
            draft.write(b"%d\n%s" % (zlib.crc32(stored), stored))
        os.replace(draft.name, path)
    return cast(Data, json.loads(stored))
