"""Sorts a launch's arguments by kind, so that a repeated launch can check each one quickly."""

from __future__ import annotations

from types import MappingProxyType
from typing import Any

from .frame import Local
from .libraries import library_of


def form_of(args: Any) -> tuple[object, ...] | None:
    """The same for all arguments that one shortcut serves. None for an unusual container."""
    if type(args) in (dict, MappingProxyType):
        return type(args), *args, *map(_form_of_value, args.values())
    if type(args) in (tuple, list):
        return type(args), *map(_form_of_value, args)
    return None


def _form_of_value(value: Any) -> object:
    if library := library_of(value):
        return library.inspect(value)[1:]
    return value if type(value) is Local else type(value)
