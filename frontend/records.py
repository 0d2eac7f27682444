"""The decorator for the front end's many small classes."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

Class = TypeVar("Class")


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def record(cls: type[Class]) -> type[Class]:
    """A dataclass that compares by identity. Generating only `__init__` keeps start-up short."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or dataclasses inspects the signature to write one
    return dataclass(eq=False, repr=False)(cls)
