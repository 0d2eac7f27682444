"""What the compiler is working on. The stages note it here, and a command may show it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")

_state = "starting", 0, 0


def note(activity: str, done: int = 0, total: int = 0) -> None:
    global _state
    _state = activity, done, total


def through(items: Sequence[Item], activity: str) -> Iterator[Item]:
    for done, item in enumerate(items):
        note(activity, done, len(items))
        yield item


def state() -> tuple[str, int, int]:
    """What `note` was last given."""
    return _state


def described() -> str:
    activity, done, total = _state
    return f"{activity}, {100 * done // total}%" if total > 1 else activity
