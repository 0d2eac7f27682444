"""Lets the commands import our modules from one file in the cache folder.

A compile needs 300 modules. Python would look up, open and read two files for each, and would
compile them all on every run if it may not write bytecode.

The archive is a key, an index, and the modules' bytecode. It is code that we run, so it counts only
if nobody but this user can have written it.
"""

from __future__ import annotations

import marshal
import mmap
import os
import sys
import zlib
from contextlib import suppress
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType

from ..core import derived_cache, stamps

Index = dict[str, tuple[str, int, int, int]]  # by module: its file, start, end and checksum

_NUMBER_BYTES = 4


def install() -> None:
    if not (path := derived_cache.own_path_of("modules")):
        return
    key = stamps.key_of(sys.flags.optimize).encode()
    try:
        archive = _Archive(_mapped(path), key)
    except (OSError, ValueError):
        if not derived_cache.is_writable():  # packing it for one run would be a loss
            return
        derived_cache.write_whole(path, packed := _packed(key), mode=0o600)
        archive = _Archive(packed, key)
    sys.meta_path.insert(0, archive)


class _Archive:
    def __init__(self, packed: bytes | mmap.mmap, key: bytes) -> None:
        """Raises ValueError if it is another compiler's, or its index is damaged."""
        if packed[: len(key)] != key:
            raise ValueError("the archive is stale")
        index, self._bytecode = _split_off(memoryview(packed)[len(key) :])
        self._index: Index = marshal.loads(index)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        """None leaves a module to Python, also if it is damaged here."""
        if name not in self._index:
            return None
        file, start, end, checksum = self._index[name]
        if zlib.crc32(bytecode := self._bytecode[start:end]) != checksum:
            return None
        spec = ModuleSpec(name, _Loader(name, file, bytecode), origin=file)
        if file.endswith("__init__.py"):
            spec.submodule_search_locations = [os.path.dirname(file)]
        spec.has_location, spec.cached = True, file
        return spec


class _Loader(SourceFileLoader):
    def __init__(self, name: str, file: str, bytecode: memoryview) -> None:
        self.name, self.path, self._bytecode = name, file, bytecode

    def get_code(self, fullname: str) -> CodeType:
        code: CodeType = marshal.loads(self._bytecode)
        return code


def _mapped(path: str) -> mmap.mmap:
    with derived_cache.open_own(path) as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _packed(key: bytes) -> bytes:
    index: Index = {}
    bytecode = bytearray()
    for file in stamps.python_files():
        inner = os.path.relpath(file, stamps.ROOT).removesuffix(".py").split(os.sep)
        name = ".".join(["sycl2ptx", *inner[inner[0] == "sycl2ptx" :]]).removesuffix(".__init__")
        with suppress(OSError, SyntaxError):  # Python tells whoever imports it
            code = marshal.dumps(SourceFileLoader(name, file).get_code(name))
            index[name] = file, len(bytecode), len(bytecode) + len(code), zlib.crc32(code)
            bytecode += code
    return key + _framed(marshal.dumps(index)) + bytecode


def _framed(data: bytes) -> bytes:
    return len(data).to_bytes(_NUMBER_BYTES) + zlib.crc32(data).to_bytes(_NUMBER_BYTES) + data


def _split_off(packed: memoryview) -> tuple[memoryview, memoryview]:
    """What was given to `_framed`, and what follows it."""
    end = 2 * _NUMBER_BYTES + int.from_bytes(packed[:_NUMBER_BYTES])
    data = packed[2 * _NUMBER_BYTES : end]
    if packed[:end] != _framed(bytes(data)):
        raise ValueError("the archive is damaged")
    return data, packed[end:]
