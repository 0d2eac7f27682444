"""The system's C++ compiler, and the tools that come with it."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
from collections.abc import Sequence

from ..core import derived_cache, stamps
from ..core.tuples import NamedTuple
from .errors import HostError, ToolFailed

INCLUDE_FOLDER = os.path.join(os.path.dirname(__file__), "include")
_OLDEST_GCC = 12


class Compiler(NamedTuple):
    path: str
    is_gnu: bool  # else it is a clang
    abi_version: int
    library_folders: tuple[str, ...]  # where it finds the headers of installed libraries

    @property
    def identity(self) -> object:
        return self.path, stamps.of_file(os.path.realpath(self.path))

    @property
    def sycl_flags(self) -> list[str]:
        """What every SYCL file needs. The attributes of kernels are ours to judge."""
        ignored = [f"-Wno-attributes={each}::" for each in ("intel", "sycl", "cl", "sycl2ptx")]
        of_gnu = [*ignored, "-Wno-unknown-pragmas", "-Wno-psabi"]
        of_clang = ["-Wno-unknown-attributes", "-Wno-c++2b-extensions"]
        macros = ["-D__SYCL2PTX__=1", "-DSYCL_LANGUAGE_VERSION=202012L", "-DSYCL_EXTERNAL="]
        return ["-isystem", INCLUDE_FOLDER, *macros, *(of_gnu if self.is_gnu else of_clang)]

    def debug_flags(self, is_asked_for: bool) -> list[str]:
        """They come last, and so override what would take the closures out of the object."""
        common = ["-g2", "-fno-lto", "-gno-split-dwarf", "-gz=none", "-fno-debug-types-section"]
        if not self.is_gnu:
            return [*common, "-fstandalone-debug"]
        return [*common, "-gcolumn-info", *["-fno-var-tracking"] * (not is_asked_for)]

    def macros(self, flags: Sequence[str]) -> dict[str, str]:
        return _macros(self.path, flags)


def find_compiler(named: str | None) -> Compiler:
    name = named or os.environ.get("SYCL2PTX_HOST_CXX") or "c++"
    if not (path := shutil.which(name)):
        remedy = "install g++ or clang, or name one with SYCL2PTX_HOST_CXX"
        raise HostError(f"the host compiler '{name}' was not found; {remedy}")
    if os.path.basename(os.path.realpath(path)) == "sycl2ptx-cxx":
        raise HostError(f"the host compiler '{name}' is sycl2ptx-cxx itself; name g++ or clang")
    stamp = stamps.of_file(os.path.realpath(path))
    table = f"compiler-{stamps.digest(os.fsencode(path))[:8]}"
    macros, folders = derived_cache.cached(
        table, lambda: (_macros(path, []), _folders(path)), stamp
    )
    is_gnu = "__clang__" not in macros
    if is_gnu and int(macros.get("__GNUC__", 0)) < _OLDEST_GCC:
        raise HostError(f"the host compiler '{name}' is not g++ {_OLDEST_GCC} or later, or clang")
    if "__x86_64__" not in macros or "__linux__" not in macros:
        raise HostError(f"the host compiler '{name}' does not compile for x86-64 Linux")
    return Compiler(path, is_gnu, int(macros["__GXX_ABI_VERSION"]), folders)


def _macros(compiler: str, flags: Sequence[str]) -> dict[str, str]:
    lines = output_of([compiler, *flags, "-dM", "-E", "-x", "c++", os.devnull]).splitlines()
    return dict(line.removeprefix("#define ").partition(" ")[::2] for line in lines)


def _folders(compiler: str) -> tuple[str, ...]:
    """Without those of its own headers and of the C++ library, which kernels get from us."""
    unset = {
        name: v for name, v in os.environ.items() if not name.endswith(("CPATH", "INCLUDE_PATH"))
    }
    command = [compiler, "-v", "-E", "-x", "c++", os.devnull]
    printed = os.fsdecode(subprocess.run(command, capture_output=True, env=unset).stderr)
    folders = map(os.path.normpath, re.findall(r"(?m)^ (/\S+)$", printed))
    return tuple(each for each in folders if not re.search(r"/(c\+\+|gcc|clang)(/|$)", each))


def output_of(command: Sequence[str]) -> str:
    """For a step of our own, whose messages matter only if it fails."""
    try:
        done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
    except FileNotFoundError:
        raise HostError(f"'{command[0]}' was not found; it is a part of binutils") from None
    if done.returncode:
        raise HostError(f"'{command[0]}' failed: {os.fsdecode(done.stderr).strip()}")
    return os.fsdecode(done.stdout)


def run_tool(command: Sequence[str]) -> None:
    with subprocess.Popen(command) as process:
        finish(process)


def finish(process: subprocess.Popen[bytes]) -> None:
    """For a step of the user's, which prints its own messages."""
    if status := process.wait():
        raise ToolFailed(status if status > 0 else 1)
