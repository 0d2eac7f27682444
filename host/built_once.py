"""Keeps large files that the host compiler has built, such as the runtime, in the cache folder."""

from __future__ import annotations

import fcntl
import glob
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from ..core import stamps
from ..core.derived_cache import DRAFT_SUFFIX, cache_folder

_KEY_DIGITS = 24


def folder(scratch: str) -> str:
    """`scratch` serves for this run if the cache cannot be written."""
    path = os.path.abspath(os.path.join(cache_folder(), "host"))
    with suppress(OSError):
        os.makedirs(cache_folder(), 0o700, exist_ok=True)
        os.makedirs(path, 0o700, exist_ok=True)
    return path if os.access(path, os.W_OK) else scratch


def key_of(*inputs: object) -> str:
    return stamps.digest(ascii(inputs).encode())[:_KEY_DIGITS]


@cache
def contents_of(folder: str) -> tuple[str, ...]:
    files = sorted(Path(folder).rglob("*.[ch]pp"))
    return tuple(stamps.digest(os.fsencode(path.name) + path.read_bytes()) for path in files)


def ensure(home: str, key: str, suffix: str, build: Callable[[str], None], kept: int) -> str:
    """Its path. Of several jobs of a `make`, one builds it and the others wait for that."""
    path = os.path.join(home, key + suffix)
    with open(os.path.join(home, f"lock{suffix}"), "ab") as lock:
        if not os.path.exists(path):
            fcntl.flock(lock, fcntl.LOCK_EX)
        if not os.path.exists(path):
            try:
                build(path + DRAFT_SUFFIX)
                os.replace(path + DRAFT_SUFFIX, path)
            finally:
                Path(path + DRAFT_SUFFIX).unlink(missing_ok=True)
            _keep_latest(home, suffix, kept)
    os.utime(path)
    return path


def _keep_latest(home: str, suffix: str, kept: int) -> None:
    ours = glob.glob(os.path.join(glob.escape(home), "[0-9a-f]" * _KEY_DIGITS + suffix))
    for path in sorted(ours, key=os.path.getmtime)[:-kept]:
        os.unlink(path)
