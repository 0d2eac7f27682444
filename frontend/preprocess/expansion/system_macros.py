"""The macros of the compiler and of the headers that we stand in for.

They are those of DPC++ 2025.3 compiling for NVPTX, over libstdc++ 12 and glibc 2.36 on x86-64.
There are a thousand, so each stays a line of text until it is used.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache

from ....core.derived_cache import cached
from ....core.tuples import NamedTuple
from ...dialects import STANDARDS
from ..inclusion.headers import library_text

Definitions = dict[str, str]  # by name, what follows `#define`

# <sycl/sycl.hpp> does not define these groups, so a file's own `#ifndef M_PI` takes effect.
_HEADERS_OF_GROUP = {
    "math": "cmath math.h complex complex.h ccomplex random valarray ctgmath tgmath.h".split(),
    "float": ["cfloat", "float.h"],
    "formats": ["cinttypes", "inttypes.h"],
    "dpct": [],
}
GROUPS = tuple(_HEADERS_OF_GROUP)

# The families of system macros that we define only in part.
_OF_THE_SYSTEM = (
    r"(?!.*(_SOURCE|_H|DEBUG|ASSERTIONS|PARALLEL|PROFILE|SANITIZE|CONCEPT_CHECKS))"
    r"(_GLIBCXX_(USE|HAVE|HAS)_|_POSIX2?_|_XOPEN_|_SC_|_PSTL_|__USE_(XOPEN|POSIX|ISOC)|__GLIBC_USE"
    r"|__SYCL_(ALL_DEVICES_HAVE|ANY_DEVICE_HAS)_|__PTX_VERSION__)"
)
_OF_THE_HOST_CPU = r"__(AVX|SSS?E[34]|FMA|F16C|BMI|POPCNT|LZCNT|AES|PCLMUL|SHA|AMX_|CRC32)\w*__$"


class Doubt(NamedTuple):
    reason: str
    is_unknown: bool  # else we know that kernels do not have the macro, though others do


@cache
def predefined(standard: str) -> Definitions:
    version = STANDARDS[standard]
    dialect = ["linux 1", "unix 1"] if standard.startswith("gnu") else ["__STRICT_ANSI__ 1"]
    return group("predefined", version) | by_name([f"__cplusplus {version}L", *dialect])


def group(name: str, version: int) -> Definitions:
    """Every header defines the group named standard."""
    return _groups(version)[name]


@cache
def _groups(version: int) -> dict[str, Definitions]:
    return cached(f"macros-{version}", lambda: _read_groups(version))


def _read_groups(version: int) -> dict[str, Definitions]:
    from ...library import number_macros

    groups = {
        "predefined": [*number_macros.of_compiler(), *_lines_of("predefined_macros.h", version)],
        "standard": [*number_macros.integer_limits(), *_lines_of("standard_macros.h", version)],
        "math": _lines_of("math_macros.h", version),
        "float": [*number_macros.floating_limits()],
        "formats": [*number_macros.formats()],
        "dpct": _lines_of("dpct_macros.h", version),
    }
    return {name: by_name(lines) for name, lines in groups.items()}


@cache
def of_other_headers(version: int) -> Definitions:
    """Those that <sycl/sycl.hpp> does not define."""
    return {name: line for each in GROUPS for name, line in group(each, version).items()}


def groups_of(header: str) -> Sequence[str]:
    if header.startswith("dpct/"):
        return ("dpct", "math")
    return [name for name, headers in _HEADERS_OF_GROUP.items() if header in headers]


def doubt_about(name: str, host_flags: Sequence[str]) -> Doubt | None:
    """For a macro that an `#if` tests and we do not define: why the real build might."""
    if name.startswith(("SYCL_EXT_ONEAPI_", "SYCL_EXT_INTEL_", "SYCL_EXT_CODEPLAY_", "SYCL_KHR_")):
        return Doubt("DPC++ may have that extension, and sycl2ptx does not", False)
    if not name.startswith("_"):
        return None
    for flag in host_flags:
        if name == "_OPENMP" and "openmp" in flag:
            return Doubt(f"{flag} defines it for host code alone", False)
        if flag.startswith(("-m", "-x")) and re.match(_OF_THE_HOST_CPU, name):
            return Doubt(f"{flag} may define it", True)
    return Doubt("the system may define it", True) if re.match(_OF_THE_SYSTEM, name) else None


def _lines_of(file: str, version: int) -> list[str]:
    """The file holds only `#define` lines, some of them under `#if __cplusplus >= N`."""
    lines, is_in_force = [], True
    for line in library_text(file).splitlines():
        if line.startswith("#define "):
            lines += [line[8:]] * is_in_force
        elif line.startswith("#"):
            is_in_force = line == "#endif" or version >= int(line.split()[-1].rstrip("L"))
    return lines


def by_name(lines: Iterable[str]) -> Definitions:
    return {line.partition(" ")[0].partition("(")[0]: line for line in lines}
