"""The macros that are in force: the file's own, the compiler's and those of our headers."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache

from ...dialects import STANDARDS
from ...source import Source, Token
from ..lexer import lex_runs
from . import system_macros
from .definitions import Macro, read_definition

# A header leaves these as it finds them. Any other macro it defines anew.
_CONFIGURABLE = ("_", "SYCL_", "NULL")


class MacroTable:
    def __init__(self, standard: str) -> None:
        # A macro of ours is only a line of text.
        self.entries: dict[str, Macro | str] = dict(system_macros.predefined(standard))
        self.computed: dict[str, Callable[[Token], Token]] = {}  # __LINE__ and its kin
        self.undefined: set[str] = set()  # by `#undef` or -U
        self._version = STANDARDS[standard]
        self._groups: set[str] = set()
        self._lent: set[str] = set()  # usable without their header, and yet not `defined`
        self._pushed: dict[str, list[tuple[Macro | str | None, bool]]] = {}

    def __contains__(self, name: object) -> bool:
        return (name in self.entries and name not in self._lent) or name in self.computed

    def predefine(self, lines: Iterable[str]) -> None:
        self.entries.update(system_macros.by_name(lines))

    def define(self, macro: Macro) -> Macro | None:
        """Returns the file's earlier definition, if there is one."""
        earlier = self.entries.get(macro.name.text)
        self._set(macro.name.text, macro)
        return earlier if isinstance(earlier, Macro) else None

    def undefine(self, name: str) -> None:
        self._set(name, None)
        self.undefined.add(name)

    def push(self, name: str) -> None:
        self._pushed.setdefault(name, []).append((self.entries.get(name), name in self._lent))

    def pop(self, name: str) -> None:
        if self._pushed.get(name):
            self._set(name, *self._pushed[name].pop())

    def _set(self, name: str, entry: Macro | str | None, is_lent: bool = False) -> None:
        self.entries.pop(name, None)
        if entry is not None:
            self.entries[name] = entry
        (self._lent.add if is_lent else self._lent.discard)(name)

    def include(self, header: str) -> None:
        """Defines the macros of a header that we stand in for."""
        is_first = not self._groups
        self._define_groups(["standard", *system_macros.groups_of(header)])
        if is_first or "assert" in header:  # only <cassert> looks at NDEBUG again
            standard = system_macros.group("standard", self._version)
            self.entries["assert"] = standard["__no_assert" if "NDEBUG" in self else "assert"]
        if is_first:
            others = system_macros.of_other_headers(self._version)
            self._lent = others.keys() - self.entries.keys()
            self.entries.update(others | {n: self.entries[n] for n in others.keys() - self._lent})

    def _define_groups(self, names: Iterable[str]) -> None:
        for name in (name for name in names if name not in self._groups):
            self._groups.add(name)
            group = system_macros.group(name, self._version)
            given = group.keys() & self.entries.keys()
            kept = {each: self.entries[each] for each in given if each.startswith(_CONFIGURABLE)}
            self.entries.update(group)
            self.entries.update(kept)
            self._lent -= given


@cache
def read_ours(line: str) -> Macro:
    (tokens,) = lex_runs(Source("<sycl2ptx>/macros", line, is_library=True))
    return read_definition(tokens[0], tokens)
