"""Spares deep recursion a thousand system calls.

CPython keeps frames in chunks of 16 KB, and gives a chunk back to the system as soon as it is
empty. So a loop that happens to call across the end of one maps and unmaps memory in every turn.
"""

from __future__ import annotations

TYPE_CHECKING = False  # a cached run of the command imports this, and `typing` would slow it
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Result = TypeVar("Result")

_WORDS = 1 << 19


def with_room_for_frames(work: Callable[[], Result]) -> Result:
    """Its own frame is huge and untouched. The chunk for it has as much again for those above."""
    return work()


with_room_for_frames.__code__ = with_room_for_frames.__code__.replace(co_stacksize=_WORDS)
