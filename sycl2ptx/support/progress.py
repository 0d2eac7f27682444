"""A progress bar on standard error."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def with_progress(items: Sequence[Item], title: str, shown: bool | None = None) -> Iterable[Item]:
    """By default it is shown for several items, on a terminal."""
    if shown is None:
        shown = len(items) > 1 and sys.stderr is not None and sys.stderr.isatty()
    if not shown:
        return items
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import track

    # No thread redraws the bar, since that would disturb what `tune` is timing.
    console = Console(stderr=True, soft_wrap=True)
    return track(items, escape(title), console=console, auto_refresh=False)
