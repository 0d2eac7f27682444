"""Turns results into plain data and back, for the cache and for pickles.

A table has one row `[kind, item...]` for each container, after the rows of its items. An item is
a JSON scalar, or `[row]`. So what kernels share is stored once, and stays shared. The table also
names the fields of each kind of record, so a record may gain fields that have a default.
Reading builds only our own records, so a table cannot run code.
"""

from __future__ import annotations

import binascii
import marshal
import zlib
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any, TypedDict

from ..core import description, lowered
from ..core.diagnostics import Diagnostic

_RECORDS: dict[str, Any] = {
    name: record
    for name, record in (vars(description) | vars(lowered) | {"Diagnostic": Diagnostic}).items()
    if isinstance(record, type) and (issubclass(record, tuple) or is_dataclass(record))
}
_CONTAINERS: dict[str, Callable[[list[Any]], object]] = {
    "tuple": tuple,
    "list": list,
    "frozenset": frozenset,
    "dict": lambda items: dict(zip(items[::2], items[1::2], strict=True)),
    "bytes": lambda items: binascii.a2b_base64(*items),
}


class Table(TypedDict):
    fields: dict[str, list[str]]
    rows: list[list[Any]]


def to_table(result: object) -> Table:
    table: Table = {"fields": {}, "rows": []}
    rows: dict[int, list[int]] = {}

    def item(value: object) -> object:
        if value is None or isinstance(value, str | int | float):
            return value
        if id(value) not in rows:
            table["rows"].append([type(value).__name__, *map(item, _items(value, table))])
            rows[id(value)] = [len(table["rows"]) - 1]
        return rows[id(value)]

    item((result,))
    return table


def from_table(table: Table) -> Any:
    """Raises ValueError for anything but what `to_table` made."""
    rows: list[Any] = []
    try:
        for kind, *items in table["rows"]:
            values = [rows[each[0]] if type(each) is list else each for each in items]
            if kind in _CONTAINERS:
                rows.append(_CONTAINERS[kind](values))
            else:
                rows.append(_RECORDS[kind](**dict(zip(table["fields"][kind], values, strict=True))))
        return rows[-1][0]
    except (LookupError, TypeError) as error:
        raise ValueError(f"not a table of our records: {error!r}") from error


def encode(result: object) -> bytes:
    """For the cache alone, since `marshal`'s format changes with Python's version."""
    return zlib.compress(marshal.dumps(to_table(result)), 1)  # type: ignore[arg-type]


def decode(data: bytes) -> Any:
    """Raises ValueError for anything but what `encode` wrote."""
    try:
        return from_table(marshal.loads(zlib.decompress(data)))
    except (zlib.error, EOFError, TypeError) as error:
        raise ValueError("not a cached result") from error


def _items(value: Any, table: Table) -> list[object]:
    kind = type(value).__name__
    if kind in _RECORDS:
        if kind not in table["fields"]:
            names = [each.name for each in fields(value)] if is_dataclass(value) else value._fields
            table["fields"][kind] = list(names)
        return [getattr(value, name) for name in table["fields"][kind]]
    if kind not in _CONTAINERS:
        raise TypeError(f"a {kind} is not plain data")
    if isinstance(value, bytes):
        return [binascii.b2a_base64(value).decode()]
    if isinstance(value, dict):
        return [each for pair in value.items() for each in pair]
    return sorted(value) if isinstance(value, frozenset) else list(value)
