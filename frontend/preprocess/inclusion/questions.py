"""What the preprocessor may ask of the machine. The caches ask again, to see if a result holds."""

from __future__ import annotations

import os
import time

TYPE_CHECKING = False  # a cached run of the command imports this
if TYPE_CHECKING:
    from collections.abc import Callable


def _identity(path: str) -> str:
    """Equal for all names of one file or folder, and empty if there is none."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ""
    return f"{status.st_dev}:{status.st_ino}"


def _now(part: str) -> str:
    text = time.asctime()
    return date_in(text) if part == "date" else time_in(text)


def date_in(asctime: str) -> str:
    return asctime[4:11] + asctime[20:]


def time_in(asctime: str) -> str:
    return asctime[11:19]


QUESTIONS: dict[str, Callable[[str], bool | str]] = {
    "is_file": os.path.isfile,
    "identity": _identity,
    "modified": lambda path: time.ctime(os.path.getmtime(path)) if os.path.isfile(path) else "",
    "variable": lambda name: os.environ.get(name, ""),
    "now": _now,
}
ABOUT_PATHS = ("is_file", "identity", "modified")
