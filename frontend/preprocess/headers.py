"""Which headers are ours, and the macros that they and the compiler define."""

from __future__ import annotations

import os
from functools import cache

from ..source import Source
from .lexer import lex_runs
from .macros import Macro, read_definition

INCLUDE_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "library", "include")

_C_HEADERS = "assert ctype errno fenv float inttypes limits math stdarg stdbool stddef stdint stdio stdlib string time"  # noqa: E501
_OURS = frozenset(
    [f"{name}.h" for name in _C_HEADERS.split()]
    + [f"c{name}" for name in _C_HEADERS.split()]
    + """algorithm array bit complex concepts functional initializer_list limits new numbers numeric
    span tuple type_traits utility vector sys/types.h sycl.hpp CL/sycl.hpp SYCL/sycl.hpp""".split()
)
# Nothing in these can run on a device, so they are never blamed for a name that a kernel lacks.
_HOST_ONLY = frozenset(
    """chrono exception filesystem fstream iomanip iostream map memory mutex ostream random set
    sstream stdexcept string thread unordered_map sys/stat.h sys/time.h unistd.h""".split()
)
# Only a whole implementation of SYCL, of C or of C++ has one of these, and ours stands in for it.
IMPLEMENTATION_MARKS = """sycl/sycl.hpp CL/sycl.hpp ../sycl/sycl.hpp ../../sycl/stl_wrappers/cmath
    setjmp.h bits/setjmp.h csetjmp stdnoreturn.h mathimf.h""".split()


def is_ours(header: str) -> bool:
    return header in _OURS or header in _HOST_ONLY or header.startswith(("sycl/", "dpct/"))


def read_library_file(name: str) -> Source:
    with open(os.path.join(INCLUDE_FOLDER, name), encoding="utf-8") as file:
        return Source(f"<sycl2ptx>/{name}", file.read(), is_library=True)


@cache
def macros_of(name: str) -> dict[str, Macro]:
    """The macros of a library file that holds nothing but `#define` lines."""
    macros = (read_definition(run[0], run[2:]) for run in lex_runs(read_library_file(name)))
    return {macro.name.text: macro for macro in macros}
