"""Compiles runtime/ once for each host compiler, and says how to link it."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import built_once
from .compiler import INCLUDE_FOLDER, Compiler, output_of

SOURCE_FOLDER = os.path.join(os.path.dirname(__file__), "runtime")
_KEPT = 8
_FLAGS = ("-std=c++17", "-O1", "-fPIC", "-w", f"-I{INCLUDE_FOLDER}")
# These change the C++ library's types, or must hold for all of a program.
_SHARED_FLAGS = ("-fsanitize=", "-stdlib=", "-D_GLIBCXX_", "-D_LIBCPP_", "--sysroot", "--gcc-")
# So that a library that is opened later works on the executable's queues and memory.
_EXPORTS = "{ _ZN4sycl*; _ZNK4sycl*; _ZT?N4sycl*; sycl2ptx_*; };\n"


def link_flags(
    compiler: Compiler,
    flags: Sequence[str],
    scheduler: bytes,
    scratch: str,
    announce: Callable[[], None],
) -> list[str]:
    """`scheduler` is the object that the CPU device needs. `announce` is called before a build."""
    shared = [flag for flag in flags if flag.startswith(_SHARED_FLAGS)]
    shared += ["-fno-gnu-unique"] * compiler.is_gnu  # or no library could be closed again
    sources = [*map(built_once.contents_of, (INCLUDE_FOLDER, SOURCE_FOLDER))]
    key = built_once.key_of(compiler.identity, _FLAGS, shared, sources, scheduler)

    def build(path: str) -> None:
        announce()
        Path(scheduler_path := os.path.join(scratch, "scheduler.o")).write_bytes(scheduler)
        commands = [
            [compiler.path, *_FLAGS, *shared, "-c", e, "-o", f"{e}.o"] for e in _units(scratch)
        ]
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            [*pool.map(output_of, commands)]
        output_of(["ld", "-r", *(each[-1] for each in commands), scheduler_path, "-o", path])

    runtime = built_once.ensure(built_once.folder(scratch), key, ".runtime.o", build, _KEPT)
    Path(exports := os.path.join(scratch, "exports")).write_text(_EXPORTS)
    exporting = [] if "-shared" in flags else ["-Xlinker", f"--dynamic-list={exports}"]
    return [runtime, *exporting, "-ldl", "-pthread"]


def _units(scratch: str) -> list[str]:
    """A folder's files are compiled as one, so that the headers are read only a few times."""
    by_folder: dict[Path, list[Path]] = {}
    for path in sorted(Path(SOURCE_FOLDER).rglob("*.cpp")):
        by_folder.setdefault(path.parent, []).append(path)
    units = []
    for paths in sorted(by_folder.values(), key=lambda each: -sum(p.stat().st_size for p in each)):
        units.append(unit := os.path.join(scratch, f"runtime_{paths[0].parent.name}.cpp"))
        Path(unit).write_bytes(b"".join(b'#include "%s"\n' % os.fsencode(each) for each in paths))
    return units
