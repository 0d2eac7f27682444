"""Says which tables of a bounds file are meant for a kernel, and what its budget is."""

from __future__ import annotations

import os
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from ..core.description import Callee, Identity

if TYPE_CHECKING:
    from ..bounds_file import Budget, Table
    from ..options import Options


def matches(name: str, glob: str) -> bool:
    return name == glob or fnmatchcase(name, glob)


def tables_for(kernel: Identity, options: Options) -> list[Table]:
    """In the file's order."""
    return [table for table in options.bounds_tables if selects(table, kernel)]


def budget_of(kernel: Identity, options: Options) -> Budget:
    """A later table wins, key by key. `Identity(name)` serves for another compiler's kernel."""
    from ..bounds_file import Budget

    budget = Budget()
    for table in tables_for(kernel, options):
        given = table.budget._asdict()
        budget = budget._replace(**{key: each for key, each in given.items() if each is not None})
    return budget


def selects(table: Table, kernel: Identity) -> bool:
    return (
        matches(kernel.name, table.name)
        and (not table.file or any(is_file_of(table, p) for p in (kernel.source, kernel.file)))
        and all(any(_is_named(each, glob) for each in kernel.callees or ()) for glob in table.calls)
    )


def is_file_of(table: Table, path: str) -> bool:
    """The table gives a path's end, or a whole path. Links may be followed or not."""
    if not path:
        return False
    is_whole = os.path.isabs(table.file)
    for whole in (os.path.abspath(path), os.path.realpath(path)):
        parts = whole.split(os.sep)
        ends = [whole] if is_whole else ["/".join(parts[at:]) for at in range(1, len(parts))]
        if any(matches(end, table.file) for end in ends):
            return True
    return is_whole and os.path.realpath(table.file) == os.path.realpath(path)


def spellings_of(callee: Callee) -> list[str]:
    """With or without its template arguments, and with as many qualifiers as the user likes."""
    ends = ("::".join(callee.path[at:]) for at in range(len(callee.path)))
    arguments = f"<{', '.join(callee.arguments)}>"
    return [each for end in ends for each in (end, end + arguments)]


def _is_named(callee: Callee, glob: str) -> bool:
    return any(matches(each, glob) for each in spellings_of(callee))
