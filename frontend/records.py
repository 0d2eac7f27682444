"""The front end's many small classes: like dataclasses, but compared by identity.

Making real ones would take a tenth of a small compile. Here a class costs nothing until it is used,
and the bytecode of its constructor comes from the cache folder.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from types import CodeType
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

from ..core.derived_cache import cached_bytecode
from ..core.tuples import NamedTuple

Record = TypeVar("Record")

_REQUIRED = object()
_all_fields: list[dict[str, _Field]] = []


class _Field(NamedTuple):
    default: object = _REQUIRED
    default_factory: Callable[[], object] | None = None
    kw_only: bool = False


if TYPE_CHECKING:
    from dataclasses import field as field
    from dataclasses import replace as replace
else:
    field = _Field

    def replace(original: Any, /, **changes: object) -> Any:
        kept = {name: getattr(original, name) for name in original._fields}
        return type(original)(**kept | changes)


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def record(cls: type[Record]) -> type[Record]:
    fields: dict[str, _Field] = dict(getattr(cls, "_fields", {}))
    for name in cls.__annotations__:
        given = getattr(cls, name, _REQUIRED)
        fields[name] = given if isinstance(given, _Field) else _Field(given)

    _all_fields.append(fields)

    def first_use(self: Record, /, *arguments: object, **keywords: object) -> None:
        initialize = _initializer(fields)
        setattr(cls, "__init__", initialize)  # noqa: B010
        initialize(self, *arguments, **keywords)

    positional = tuple(name for name, each in fields.items() if not each.kw_only)
    for name, value in {"_fields": fields, "__match_args__": positional}.items():
        setattr(cls, name, value)
    setattr(cls, "__init__", first_use)  # noqa: B010
    return cls


def _initializer(fields: dict[str, _Field]) -> Callable[..., None]:
    names = dict[str, Any](_REQUIRED=_REQUIRED)
    for name, (default, factory, _) in fields.items():
        names[f"default_{name}"], names[f"new_{name}"] = default, factory
    source = _source_for(fields)
    exec(_bytecode().get(source, source), names)
    initialize: Callable[..., None] = names["__init__"]
    return initialize


@cache
def _bytecode() -> dict[str, CodeType]:
    """By source text, for the classes that were defined when it was first needed."""

    def compile_all() -> dict[str, CodeType]:
        return {each: compile(each, "<record>", "exec") for each in map(_source_for, _all_fields)}

    return cached_bytecode("records", compile_all) or {}


def _source_for(fields: dict[str, _Field]) -> str:
    positional: list[str] = []
    keywords: list[str] = []
    lines = []
    for name, (default, factory, kw_only) in fields.items():
        parameter = f"{name}=default_{name}" if factory or default is not _REQUIRED else name
        (keywords if kw_only else positional).append(parameter)
        made = f"new_{name}() if {name} is _REQUIRED else " if factory else ""
        lines.append(f"self.{name} = {made}{name}")
    parameters = ", ".join(["self", *positional, *(["*", *keywords] if keywords else [])])
    return f"def __init__({parameters}): {'; '.join(lines)}"
