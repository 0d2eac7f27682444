"""Identifies the compiler by its files. A version would miss an editable install's edits."""

from __future__ import annotations

import os
from functools import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# A copy or a checkout can restore a file's modification time, but never its change time.
Stamp = tuple[str, int, int, int]

ROOT = os.path.dirname(os.path.dirname(__file__))  # the installed package, or a checkout
_FOLDERS_OF_A_CHECKOUT = ("sycl2ptx", "core", "frontend", "lowering", "nvptx")


def file_stamp(path: str | os.PathLike[str]) -> Stamp:
    status = os.stat(path)
    return os.fspath(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns


def folder_stamps(folder: str) -> Iterator[Stamp]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith((".", "__pycache__")):
                continue
            if entry.is_dir():
                yield from folder_stamps(entry.path)
            else:
                yield file_stamp(entry.path)


def our_stamps() -> list[Stamp] | None:
    """Our modules, grammar and headers as they are now; None if they cannot be listed."""
    is_checkout = os.path.isdir(os.path.join(ROOT, "sycl2ptx"))
    folders = [os.path.join(ROOT, n) for n in _FOLDERS_OF_A_CHECKOUT] if is_checkout else [ROOT]
    try:
        return sorted(stamp for folder in folders for stamp in folder_stamps(folder))
    except OSError:
        return None


@cache
def spelled_stamps() -> bytes:
    """Those that were taken at import, for a key."""
    return ascii(STAMPS_AT_IMPORT).encode()


# Taken now, because the code that this process runs is the code that it finds on starting.
STAMPS_AT_IMPORT = our_stamps()
