"""Identifies the installed code that has a say in a result: ours, Lark and llvmlite."""

from __future__ import annotations

import os
from functools import cache
from importlib.util import find_spec

from ..core.own_files import STAMPS_AT_IMPORT, Stamp, file_stamp, folder_stamps, our_stamps

__all__ = ["STAMPS_AT_IMPORT", "file_stamp", "lark_stamps", "llvm_stamps", "our_stamps"]


def lark_stamps() -> list[Stamp]:
    return _package_stamps("lark", "parsers")


def llvm_stamps() -> list[Stamp]:
    return _package_stamps("llvmlite", "binding")


@cache
def _package_stamps(name: str, subfolder: str) -> list[Stamp]:
    """Of a dependency, which is not imported for this."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise FileNotFoundError(name)
    folder = os.path.join(os.path.dirname(spec.origin), subfolder)
    return [file_stamp(spec.origin), *sorted(folder_stamps(folder))]
