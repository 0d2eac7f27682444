"""The order in which folders are searched for headers, which is g++'s."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence

from ....core.tuples import NamedTuple
from .file_system import FileSystem


class Folders(NamedTuple):
    """As the flags give them."""

    quote: Sequence[str] = ()  # -iquote
    plain: Sequence[str] = ()  # -I
    system: Sequence[str] = ()  # -isystem
    after: Sequence[str] = ()  # -idirafter


class SearchPath(NamedTuple):
    folders: list[str]
    angled_from: int  # the folders before this one serve only "quoted" names
    ours_at: int  # where the compiler's own headers stand in the order


def search_path(given: Folders, disk: FileSystem) -> SearchPath:
    """A folder is searched once, and one that is a system folder is searched as that."""

    def listed_in(variable: str) -> list[str]:
        value = disk.ask("variable", variable)
        return [folder or os.curdir for folder in value.split(os.pathsep)] if value else []

    def distinct(folders: Iterable[str], taken: Iterable[str] = ()) -> dict[str, str]:
        """By identity."""
        found: dict[str, str] = {}
        for folder in folders:
            found.setdefault(disk.ask("identity", folder or os.curdir), folder)
        return {key: folder for key, folder in found.items() if key and key not in taken}

    system = distinct([*given.system, *listed_in("CPLUS_INCLUDE_PATH")])
    after = distinct(given.after, system)
    plain = distinct([*given.plain, *listed_in("CPATH")], system | after)
    quote = distinct(given.quote, system | after)
    if quote and list(quote)[-1:] == list(plain)[:1]:
        quote.popitem()
    folders = [folder for group in (quote, plain, system, after) for folder in group.values()]
    return SearchPath(folders, len(quote), len(folders) - len(after))
