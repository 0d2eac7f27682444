"""`typing.NamedTuple`, but five times as quick to define: a compile defines eighty of them.

The library's compiles every annotation and a constructor for each class. Here all classes with the
same number of fields share the bytecode of one constructor, and only its parameters are renamed.
"""

from __future__ import annotations

from collections import namedtuple
from functools import cache
from types import FunctionType
from typing import TYPE_CHECKING, Any, Self


class _Tuple(tuple[Any, ...]):
    __slots__ = ()
    _fields = tuple[str, ...]()  # an annotation would count as a field of every subclass

    def _replace(self, /, **changes: object) -> Self:
        changed = tuple.__new__(type(self), map(changes.pop, self._fields, self))
        if changes:
            raise ValueError(f"{type(self).__name__} has no field {', '.join(changes)}")
        return changed

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        fields = (f"{name}={value!r}" for name, value in self._asdict().items())
        return f"{type(self).__name__}({', '.join(fields)})"


@cache
def _model(count: int) -> Any:
    return namedtuple("Model", [f"field{number}" for number in range(count)])


def _define(name: str, members: dict[str, Any]) -> type:
    fields = tuple(members.get("__annotations__", ()))
    defaults = {field: members[field] for field in fields if field in members}
    if tuple(defaults) != fields[len(fields) - len(defaults) :]:
        raise TypeError(f"in {name}, a field without a default follows one with a default")
    model = _model(len(fields))
    code = model.__new__.__code__.replace(co_varnames=("_cls", *fields), co_qualname=name)
    new = FunctionType(code, model.__new__.__globals__, "__new__", tuple(defaults.values()))
    members |= {field: vars(model)[f"field{number}"] for number, field in enumerate(fields)}
    members |= {"__new__": new, "__slots__": (), "__match_args__": fields}
    return type(name, (_Tuple,), members | {"_fields": fields, "_field_defaults": defaults})


if TYPE_CHECKING:
    from typing import NamedTuple as NamedTuple
else:

    class _Definer(type):
        """A class statement calls the type of its base."""

        def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> type:
            return _define(name, members) if bases else super().__new__(cls, name, bases, members)

    class NamedTuple(metaclass=_Definer):
        pass
