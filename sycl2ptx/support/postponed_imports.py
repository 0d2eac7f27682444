"""Puts off imports that few compiles use, most of which `dataclasses` and llvmlite make.

Each module has a stand-in, which imports it when one of its names is first read. The library's
`LazyLoader` would not do, since an `import` statement is enough to set that off.
"""

from __future__ import annotations

import sys
from importlib import import_module
from types import ModuleType

_SELDOM_USED = ("glob", "inspect", "platform", "shutil", "tempfile", "zipfile")


def install() -> None:
    for name in _SELDOM_USED:
        sys.modules.setdefault(name, _StandIn(name))
    sys.modules.setdefault("llvmlite.ir", _Hollow("llvmlite.ir"))


class _StandIn(ModuleType):
    def __getattr__(self, attribute: str) -> object:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), attribute)


class _Hollow(ModuleType):
    """For llvmlite's IR builder, whose types the binding lists for a method that we never call."""

    def __getattr__(self, attribute: str) -> None:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
