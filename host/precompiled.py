"""Precompiles `<sycl/sycl.hpp>`, which takes most of the time of a small file.

It is then read before the file's first line. That must not change what the file means, so it is
done only if nothing that could affect it comes before the file's own `#include` of it.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..core import stamps
from . import built_once, depfiles
from .compiler import INCLUDE_FOLDER, Compiler, output_of
from .errors import HostError

_KEPT = 4  # each takes about 100 MB
_COMMENT = re.compile(rb"//(?:\\\r?\n|.)*|/\*(?s:.*?)\*/")
_SYCL_HEADER = re.compile(rb'#\s*include\s*[<"](sycl|CL)/sycl\.hpp[>"]')
_INCLUDE = re.compile(rb"#\s*include\s*<([\w./]+)>")
_DEFINE = re.compile(rb"#\s*define\s+(\w+)(.*[^\\])?")
_MACRO_OF_A_LIBRARY = re.compile(r"_|NDEBUG|SYCL|.*[a-z]")
_C_HEADERS = b"""assert ctype errno float inttypes limits math stdarg stdbool stddef stdint stdio
    stdlib string strings time unistd getopt fcntl sys/time sys/types sys/stat omp""".split()


def flags_for(source: str, compiler: Compiler, flags: Sequence[str], scratch: str) -> list[str]:
    """What to add to the command. Nothing if the file cannot use it."""
    if not _starts_with_sycl(source) or any(f.startswith(("-include", "-imacros")) for f in flags):
        return []
    shaping = [flag for flag in flags if _shapes_headers(flag)]
    home = built_once.folder(scratch)
    key = built_once.key_of(compiler.identity, shaping, built_once.contents_of(INCLUDE_FOLDER))
    header, record = (Path(home, key + suffix) for suffix in (".hpp", ".json"))

    def build(path: str) -> None:
        header.write_text("#include <sycl/sycl.hpp>\n")
        rule = os.path.join(scratch, "precompiled.d")
        command = [compiler.path, *shaping, "-w", "-MD", "-MF", rule, "-x", "c++-header"]
        output_of([*command, str(header), "-o", path])
        record.write_text(json.dumps([*map(stamps.of_file, depfiles.prerequisites(rule))]))

    if home == scratch or any(map(os.environ.get, ("CPATH", "CPLUS_INCLUDE_PATH"))):
        return []
    if not _is_current(record):
        Path(home, f"{key}.hpp.gch").unlink(missing_ok=True)
    try:
        built_once.ensure(home, key, ".hpp.gch", build, _KEPT)
    except HostError:  # the compile itself will say what is wrong with the flags
        return []
    return [] if _is_shadowed(record, flags) else ["-include", str(header)]


def _starts_with_sycl(source: str) -> bool:
    with suppress(OSError):
        text = Path(source).read_bytes() if os.path.isfile(source) else b""
        for line in filter(None, map(bytes.strip, _COMMENT.sub(b" ", text).splitlines())):
            if _SYCL_HEADER.fullmatch(line):
                return True
            if not _is_harmless(line):
                break
    return False


def _is_harmless(line: bytes) -> bool:
    """Standard headers may come in any order, and no library tests a macro such as `TILE`."""
    if found := _INCLUDE.fullmatch(line):
        return found[1].isascii() and (b"." not in found[1] or found[1][:-2] in _C_HEADERS)
    found = _DEFINE.fullmatch(line)
    return bool(found and not _MACRO_OF_A_LIBRARY.match(found[1].decode()))


def _shapes_headers(flag: str) -> bool:
    """`flags` have their values attached."""
    if flag.startswith(("-D", "-U")):
        return bool(_MACRO_OF_A_LIBRARY.match(flag[2:].partition("=")[0]))
    is_of_warnings = flag.startswith(("-W", "-w", "-pedantic", "-fdiagnostics"))
    return flag.startswith("-Wp,") or not (is_of_warnings or flag.startswith(("-I", "-iquote")))


def _is_current(record: Path) -> bool:
    """The system's headers may have been updated."""
    try:
        return all(list(stamps.of_file(each[0])) == each for each in json.loads(record.read_text()))
    except (OSError, ValueError):
        return False


def _is_shadowed(record: Path, flags: Sequence[str]) -> bool:
    """Whether an `-I` folder has a header of the same name as one that was precompiled."""
    folders = [flag[2:] for flag in flags if flag.startswith("-I") and os.path.isdir(flag[2:])]
    if not folders:
        return False
    paths = (Path(each[0]) for each in json.loads(record.read_text()))
    names = {name for path in paths for name in (path.name, os.path.join(*path.parts[-2:]))}
    return any(os.path.isfile(os.path.join(each, name)) for each in folders for name in names)
