"""Which headers we stand in for, and how to read our own."""

from __future__ import annotations

import os

from ...source import Source

INCLUDE_FOLDER = os.path.join(
    os.path.dirname(os.path.dirname(os.path.dirname(__file__))), "library", "include"
)

_C_HEADERS = """assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp
    signal stdalign stdarg stdbool stddef stdint stdio stdlib string tgmath time uchar wchar
    wctype""".split()
_CPP_HEADERS = """algorithm any array atomic barrier bit bitset charconv chrono codecvt compare
    complex concepts condition_variable coroutine deque exception execution filesystem forward_list
    fstream functional future initializer_list iomanip ios iosfwd iostream istream iterator latch
    limits list locale map memory memory_resource mutex new numbers numeric optional ostream queue
    random ranges ratio regex scoped_allocator semaphore set shared_mutex source_location span
    sstream stack stdexcept stop_token streambuf string string_view syncstream system_error thread
    tuple type_traits typeindex typeinfo unordered_map unordered_set utility valarray variant vector
    version""".split()
_LINUX_HEADERS = """alloca byteswap dirent dlfcn endian fcntl features getopt libgen malloc memory
    pthread sched semaphore strings sys/cdefs sys/mman sys/param sys/resource sys/stat sys/time
    sys/types sys/wait unistd emmintrin immintrin x86intrin xmmintrin""".split()
_OURS = frozenset(
    [f"{name}.h" for name in _C_HEADERS + _LINUX_HEADERS]
    + [f"c{name}" for name in _C_HEADERS]
    + [*_CPP_HEADERS, "sycl.hpp", "CL/sycl.hpp", "SYCL/sycl.hpp"]
)
# Only a whole implementation of SYCL, of C or of C++ has one of these, and ours stands in for it.
IMPLEMENTATION_MARKS = """sycl/sycl.hpp CL/sycl.hpp ../sycl/sycl.hpp ../../sycl/stl_wrappers/cmath
    setjmp.h bits/setjmp.h csetjmp stdnoreturn.h mathimf.h""".split()


def is_ours(header: str) -> bool:
    return header in _OURS or header.startswith(("sycl/", "dpct/"))


def library_text(name: str) -> str:
    with open(os.path.join(INCLUDE_FOLDER, name), encoding="utf-8") as file:
        return file.read()


def read_library_file(name: str) -> Source:
    return Source(f"<sycl2ptx>/{name}", library_text(name), is_library=True)
