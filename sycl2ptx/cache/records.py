"""Results as bytes. Reading them builds nothing but our own plain records.

The JSON is a table with one row `[kind, item...]` for each container, after the rows of its items.
An item is a JSON scalar, or `[row]`. So what kernels share is stored once, and stays shared.
"""

from __future__ import annotations

import binascii
import json
import zlib
from collections.abc import Callable
from dataclasses import is_dataclass
from typing import Any

from ..frontend.diagnostics import Diagnostic
from ..frontend.kernels import description
from ..lowering import lowered

_RECORDS: dict[str, Callable[..., object]] = {
    name: record
    for name, record in (vars(description) | vars(lowered) | {"Diagnostic": Diagnostic}).items()
    if isinstance(record, type) and (issubclass(record, tuple) or is_dataclass(record))
}
_BUILDERS: dict[str, Callable[..., object]] = {
    "tuple": lambda *items: items,
    "list": lambda *items: list(items),
    "dict": lambda *items: dict(zip(items[::2], items[1::2], strict=True)),
    "bytes": binascii.a2b_base64,
    **_RECORDS,
}


def encode(result: object) -> bytes:
    table: list[list[object]] = []
    rows: dict[int, list[int]] = {}

    def item(value: object) -> object:
        if value is None or isinstance(value, str | int | float):
            return value
        if id(value) not in rows:
            table.append([type(value).__name__, *map(item, _items(value))])
            rows[id(value)] = [len(table) - 1]
        return rows[id(value)]

    item((result,))
    return zlib.compress(json.dumps(table, separators=(",", ":")).encode(), 1)


def decode(data: bytes) -> Any:
    """Raises ValueError for anything but what `encode` wrote."""
    rows: list[Any] = []
    try:
        for kind, *items in json.loads(zlib.decompress(data)):
            values = [rows[each[0]] if type(each) is list else each for each in items]
            rows.append(_BUILDERS[kind](*values))
        return rows[-1][0]
    except (zlib.error, LookupError, TypeError) as error:
        raise ValueError("not a cached result") from error


def _items(value: Any) -> list[object]:
    if type(value).__name__ not in _BUILDERS:
        raise TypeError(f"the cache cannot hold a {type(value).__name__}")
    if isinstance(value, bytes):
        return [binascii.b2a_base64(value).decode()]
    if isinstance(value, dict):
        return [each for pair in value.items() for each in pair]
    if isinstance(value, tuple | list):
        return list(value)
    return [getattr(value, name) for name in value.__dataclass_fields__]
