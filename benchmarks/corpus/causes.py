"""Ranks the causes for which a corpus's programs fail."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from rich.table import Table

from .attempts import Failure


class Outcome(Protocol):
    folder: str
    failures: list[Failure]


def cause_of(message: str) -> str:
    """The message without what differs from one program to the next."""
    if message.startswith("internal compiler error"):
        return message.partition(": ")[0]
    general = re.sub(r"(?<!\w)'[^']*'", "'_'", message).partition("; ")[0]
    return re.sub(r"\b\d+\b", "N", general)


def causes_table(results: Sequence[Outcome], limit: int) -> Table:
    examples: dict[str, list[str]] = defaultdict(list)
    sole: dict[str, int] = defaultdict(int)
    for result in results:
        firsts = {cause_of(failure.message): failure for failure in reversed(result.failures)}
        for cause, (place, message) in firsts.items():
            examples[cause].append(f"{Path(result.folder).name}: {place}: {message}")
            sole[cause] += len(firsts) == 1
    table = Table("programs", "sole cause in", "cause, and an example", box=None)
    for cause in sorted(examples, key=lambda each: (-len(examples[each]), each))[:limit]:
        text = f"{cause}\n    {examples[cause][0]}"
        table.add_row(str(len(examples[cause])), str(sole[cause]), text)
    return table
