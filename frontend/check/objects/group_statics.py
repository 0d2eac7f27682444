"""Variables of the class `work_group_static`: each work-group has one, wherever it is declared."""

from __future__ import annotations

from ...errors import SourceError
from ...model import tree, types
from ...model.entities import Variable
from ...model.types import Class, Type
from ...names import layout
from ...source import Token
from . import special_members, variables


def is_one(type_: Type) -> bool:
    """Also for an array of them."""
    held = types.innermost_element(type_)
    if not isinstance(held, Class) or held.record.name != "work_group_static":
        return False
    return held.record.is_library


def refer(variable: Variable, type_: Type, use: Token) -> tree.Expression:
    if not variable.is_group_shared:
        settle(variable, type_)
    return tree.Local(type_, use, variable)


def settle(variable: Variable, type_: Type) -> None:
    declaration, scope = variables.definition_of(variable)
    if declaration.initializer or variable.is_parameter:
        raise SourceError(declaration.token, "a work_group_static cannot be given a first value")
    held = types.innermost_element(layout.exact(type_, variable.token))
    stored = held.record.arguments[0] if isinstance(held, Class) else None
    assert isinstance(stored, Type)
    for operation in (special_members.DEFAULT, special_members.DESTROY):
        if not special_members.is_trivial(stored, operation):
            message = f"a work_group_static cannot hold a '{stored}'"
            raise SourceError(variable.token, f"{message}, which has a constructor or a destructor")
    variable.alignment = layout.requested_alignment(declaration.attributes, scope)
    variable.frame, variable.is_group_shared = None, True
