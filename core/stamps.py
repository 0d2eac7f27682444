"""Identifies the installed compiler by its files, and makes the key of everything that is cached.

A file's stamp is its path, size and times. A version number would miss an editable install's edits.
"""

from __future__ import annotations

import marshal
import os
import sys
from _blake2 import blake2b  # as in hashlib, whose import loads OpenSSL: a tenth of a cached run
from functools import cache
from importlib.util import find_spec

# A copy or a checkout can restore a file's modification time, but never its change time.
Stamp = tuple[str, int, int, int]

ROOT = os.path.dirname(os.path.dirname(__file__))  # the installed package, or a checkout
_FOLDERS_OF_A_CHECKOUT = ("sycl2ptx", "core", "frontend", "lowering", "nvptx")
_STABLE_MARSHAL = 2  # later versions write equal values differently, by who else holds them


def key_of(inputs: object) -> str:
    """Stands for this compiler and for `inputs`, whose `repr` must tell all about them."""
    return digest(ascii((COMPILER_AT_IMPORT, inputs)).encode())


def digest(data: bytes) -> str:
    return new_hash(data).hexdigest()


def new_hash(data: bytes = b"") -> blake2b:
    return blake2b(data, digest_size=32)


def of_file(path: str | os.PathLike[str]) -> Stamp:
    status = os.stat(path)
    return os.fspath(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns


def of_compiler() -> str | None:
    """A digest of Python's version and of our files as they are now. None if they are unlisted."""
    try:
        return digest(marshal.dumps((sys.version, _of_our_files()), _STABLE_MARSHAL))
    except OSError:
        return None


def python_files() -> list[str]:
    return [path for path, *_ in _of_our_files() if path.endswith(".py")]


def _of_our_files() -> list[Stamp]:
    if not os.path.isdir(os.path.join(ROOT, "sycl2ptx")):
        return _of_folders([ROOT])
    return _of_folders([os.path.join(ROOT, name) for name in _FOLDERS_OF_A_CHECKOUT])


def of_lark() -> list[Stamp]:
    return _of_package("lark", "parsers")


def of_llvmlite() -> list[Stamp]:
    return _of_package("llvmlite", "binding")


@cache
def _of_package(name: str, subfolder: str) -> list[Stamp]:
    """Finds the package without importing it. One that is not installed has no stamps."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        return []
    folder = os.path.join(os.path.dirname(spec.origin), subfolder)
    return [of_file(spec.origin), *_of_folders([folder])]


def _of_folders(folders: list[str]) -> list[Stamp]:
    found = []
    while folders:
        with os.scandir(folders.pop()) as entries:
            for entry in entries:
                if entry.name[0] == "." or entry.name == "__pycache__":
                    continue
                if entry.is_dir():
                    folders.append(entry.path)
                else:
                    stat = entry.stat()
                    found.append((entry.path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))
    return sorted(found)


# Taken now, because the code that this process runs is the code that it finds on starting.
COMPILER_AT_IMPORT = of_compiler()
