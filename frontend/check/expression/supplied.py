"""Globals whose value each launch supplies: specialization constants and `device_global`s.

Any function may name one, so the kernel's entry leaves its parameter in the group's local memory.
"""

from __future__ import annotations

from ...model import tree, types
from ...model.entities import Variable
from ...model.tree import Expression
from ...model.types import Class, Type
from ...source import Token
from . import calls

SPECIALIZATION_ID = "sycl::specialization_id"
DEVICE_GLOBAL = "sycl::ext::oneapi::experimental::device_global"


def held_type(type_: Type) -> Type | None:
    """The `T` of a `specialization_id<T>` or a `device_global<T>`."""
    if not isinstance(type_, Class):
        return None
    if type_.record.is_instance_of(SPECIALIZATION_ID) or type_.record.is_instance_of(DEVICE_GLOBAL):
        assert isinstance(type_.record.arguments[0], Type)
        return type_.record.arguments[0]
    return None


def _is_device_global(type_: Type) -> bool:
    return isinstance(type_, Class) and type_.record.is_instance_of(DEVICE_GLOBAL)


def only_host_writes(type_: Type) -> bool:
    """Kernels cannot change a `device_global<const T>`, but the host can copy into it."""
    held = held_type(type_)
    return held is not None and held.is_const and _is_device_global(type_)


def refer(variable: Variable, type_: Type, use: Token) -> Expression | None:
    if held_type(type_) is None or (_is_device_global(type_) and type_.is_const):
        return None
    assert isinstance(type_, Class)
    by_value = type_.record.is_instance_of(SPECIALIZATION_ID)
    stored = type_.plain if by_value else type_.pointer()
    if variable.stand_in is None:
        variable.stand_in = Variable(
            variable.name,
            use,
            variable.scope,
            variable.declaration,
            stored,
            is_parameter=True,
            is_group_shared=True,
            stands_for=variable,
        )
    place = tree.Local(stored.qualified(types.CONST), use, variable.stand_in)
    return place if by_value else calls.dereference(tree.Load(stored, use, place))
