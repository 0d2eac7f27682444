"""Ties a kernel's specialization constants and `device_global`s to the host's variables."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..core.host_answers import Named, spelled
from ..core.program_kernels import Piece, Variant
from ..core.tuples import NamedTuple
from ..host.errors import HostError
from ..host.objects import HostObject, Symbol


class HostVariables(NamedTuple):
    symbols: Mapping[str, list[str]]  # by the variable's name, as `_comparable` makes it
    file_key: str

    def tied(self, variant: Variant) -> Variant:
        return variant._replace(pieces=tuple(map(self._tied, variant.pieces)))

    def _tied(self, piece: Piece) -> Piece:
        if not piece.identity or piece.symbol:
            return piece
        found = self.symbols.get(_comparable(piece.identity), [""])
        if len(found) > 1:
            raise HostError(f"cannot tell the variables named '{piece.identity}' apart; rename one")
        is_of_template = "<" in piece.identity and not piece.identity.startswith("static ")
        identity = piece.identity if is_of_template else f"{piece.identity} {self.file_key}"
        return piece._replace(symbol=found[0], identity=identity)


def expose(host: HostObject, identities: set[str] | None, file_key: str) -> HostVariables:
    """Gives the variables a global symbol where they have none. None stands for all of them."""
    wanted = None if identities is None else set(map(_comparable, identities))
    symbols: dict[str, list[str]] = {}
    aliases: dict[str, Symbol] = {}
    for named, symbol in host.variables() if wanted is None or wanted else ():
        name = _comparable(_qualified(named))
        if (wanted is None and named.name.isidentifier()) or name in (wanted or ()):
            alias = f"sycl2ptx.{file_key}.{len(aliases)}"
            symbols.setdefault(name, []).append(alias if symbol.is_local else symbol.name)
            if symbol.is_local:
                aliases[alias] = symbol
    host.add_aliases(aliases)
    return HostVariables(symbols, file_key)


def _qualified(named: Named | None) -> str:
    own = spelled(named) if named and named.name else ""
    return "::".join(filter(None, (_qualified(named.outer), own))) if named else ""


def _comparable(name: str) -> str:
    """The two sides spell template arguments a little differently."""
    head, bracket, rest = name.removeprefix("static ").partition("<")
    return head + bracket + re.sub(r"\w+::(?=[^>]*>)| ", "", rest)
