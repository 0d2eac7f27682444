"""The macros of the compiler and of the system's headers, with g++ as the oracle."""

import re
import shutil
import subprocess
import time

import pytest
from support.compiling import errors_of, lambda_kernel, warnings_of

import sycl2ptx
from sycl2ptx.compiling.preprocessing import preprocess
from sycl2ptx.frontend.preprocess.expansion import system_macros
from sycl2ptx.frontend.source import Source
from sycl2ptx.options import Options

HEADERS = "cfloat climits cstdint cinttypes cmath cwchar cerrno cstdio cstdlib endian.h"
INCLUDES = "".join(f"#include <{name}>\n" for name in HEADERS.split())
# On these a GPU differs from its host, or one release of a library from another.
NOT_COMPARED = r"NULL|SYCL|_|L?DBL_HAS|FLT_HAS|LDBL_|DECIMAL_DIG|ATOMIC_|CLOCK|NAN|FLT_ROUNDS|M_.*f"


def expanded(text, **options):
    result = preprocess(Source("dir/k.cpp", text), Options(**options))
    assert not result.diagnostics
    return result.text.strip()


def holds(condition, prelude="#include <sycl/sycl.hpp>"):
    return expanded(f"{prelude}\n#if {condition}\nyes\n#endif") == "yes"


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_the_values_and_types_are_those_of_the_system():
    groups = [system_macros.group(name, 202002) for name in ("standard", *system_macros.GROUPS)]
    names = [
        f"{name}(1)" if name.endswith("_C") else name
        for group in groups
        for name, line in group.items()
        if not re.match(NOT_COMPARED, name) and (line.startswith(f"{name} ") or name.endswith("_C"))
    ]
    checks = "".join(
        f"static_assert(same({name}, {value}));\n"
        for name, value in zip(
            names, expanded(INCLUDES + "\n".join(names)).split("\n"), strict=True
        )
    )
    same = """template <class T> constexpr bool same(T a, T b) { return a == b; }
        constexpr bool same(const char *a, const char *b) { return !__builtin_strcmp(a, b); }\n"""
    command = ["g++", "-std=c++20", "-fsyntax-only", "-xc++", "-"]
    result = subprocess.run(command, input=INCLUDES + same + checks, capture_output=True, text=True)
    assert len(names) > 250 and result.stderr == ""


@pytest.mark.parametrize(
    "condition",
    [
        "__BYTE_ORDER == __LITTLE_ENDIAN && __BYTE_ORDER != __BIG_ENDIAN && __WORDSIZE == 64",
        "__SIZEOF_INT128__ == 16 && __SIZEOF_DOUBLE__ == 8 && __FLT_MANT_DIG__ == 24",
        "__clang_major__ >= 15 && __GLIBC_PREREQ(2, 17) && __LIBSYCL_MAJOR_VERSION >= 7",
        "defined SYCL_EXTERNAL && defined __SYCL_TARGET_NVIDIA_GPU_SM_90__ && defined __DATE__",
        "__has_include(<variant>) && __has_include(<unistd.h>) && !__has_include(<absent.h>)",
        "__has_builtin(__builtin_clz) && __has_builtin(__builtin_expect) && !__has_builtin(f)",
        "__has_builtin(__is_same) && __has_feature(cxx_constexpr) && !__has_feature(modules)",
        "__has_cpp_attribute(nodiscard) >= 201907 && __has_cpp_attribute(no_unique_address)",
        "__has_attribute(__packed__) && !__has_cpp_attribute(packed) && !__has_attribute(none)",
        '!__has_warning("-Wnone") && __is_identifier(name) && !__is_identifier(int)',
    ],
)
def test_what_real_code_tests(condition):
    assert holds(condition)


def test_a_header_defines_only_its_own_macros_and_defines_them_anew():
    own = "#include <sycl/sycl.hpp>\n#ifndef M_PI\n#define M_PI 3.14f\n#endif\n"
    assert expanded(own + "M_PI") == "3.14f"
    assert expanded(own + "#include <cmath>\nM_PI").startswith("3.14159")
    assert expanded("#include <sycl/sycl.hpp>\nM_PI").startswith("3.14159")
    assert holds("_GLIBCXX_USE_CXX11_ABI == 0", "#define _GLIBCXX_USE_CXX11_ABI 0\n#include <new>")


@pytest.mark.parametrize(
    ("prelude", "options", "reason"),
    [
        ("#if _POSIX_BARRIERS > 0", {}, "the system may define it"),
        ("#ifdef __AVX2__", {"host_flags": "-march=native"}, "-march=native may define it"),
        ("#ifdef _OPENMP", {"host_flags": "-fopenmp"}, "for host code alone"),
        ("#include <absent.h>\n#if ABSENT_VERSION > 2", {}, "'absent.h' was not found"),
        ("#include <absent.h>\n#include <sys/syscall.h>\n#if FAST", {}, "'absent.h' was not found"),
        ("#include <sys/syscall.h>\n#if SYS_gettid", {}, "'sys/syscall.h' was not found"),
        ("#include <linux/version.h>\n#if LINUX_VERSION_CODE > 5", {}, "'linux/version.h' was"),
        ("#include <linux/kvm.h>\n#if KVM_API_VERSION > 5", {}, "'linux/kvm.h' was not found"),
        ("#if defined(SYCL_EXT_INTEL_FPGA_REG)", {}, "that extension"),
    ],
)
def test_a_macro_that_we_cannot_know_is_named(prelude, options, reason):
    source = lambda_kernel(prelude=f"{prelude}\n#endif")
    (warning,) = warnings_of(sycl2ptx.compile(source, warnings_are_errors=True, **options))
    assert warning.flag == "unknown-macro" and reason in warning.message


@pytest.mark.parametrize("header", ["sys/syscall.h", "linux/version.h", "poll.h"])
def test_a_header_of_the_system_defines_no_macro_of_a_project(header):
    source = lambda_kernel(prelude=f"#include <{header}>\n#if GGML_SYCL_DNNL\n#endif")
    assert not warnings_of(sycl2ptx.compile(source))


@pytest.mark.parametrize(
    "text",
    [
        "#define WIDTH {}",
        "constexpr int WIDTH = {};",
        "using T = char[{}];\n#define WIDTH sizeof(T)",
    ],
)
def test_what_it_decides_is_an_error_only_where_a_kernel_uses_it(text):
    prelude = f"#ifdef __AVX__\n{text.format(8)}\n#else\n{text.format(4)}\n#endif\n"
    prelude += "int host() { return WIDTH; }"
    assert sycl2ptx.compile(lambda_kernel(prelude=prelude), host_flags="-march=native").kernels
    source = lambda_kernel(prelude=prelude, body="*out = WIDTH;")
    assert "depends on '__AVX__'" in errors_of(source, host_flags="-march=native")[0].message


def test_inside_a_kernel_it_is_an_error_until_it_is_given():
    source = lambda_kernel(body="\n#if _POSIX_BARRIERS\n*out = 1;\n#endif\n")
    assert "a kernel depends on '_POSIX_BARRIERS'" in errors_of(source)[0].message
    assert not sycl2ptx.compile(source, undefines="_POSIX_BARRIERS").diagnostics


@pytest.mark.parametrize(
    "condition", ["_MSC_VER || __AVX2__", "0 && _POSIX_BARRIERS", "!_POSIX_BARRIERS && _WIN32"]
)
def test_a_macro_that_is_surely_absent_or_has_no_say_is_not(condition):
    assert not holds(condition)


def test_the_date_is_never_stale_and_can_be_fixed(monkeypatch):
    source = lambda_kernel(body="*out = 1000 + __DATE__[5] + __TIME__[7];")
    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    for day, second in ((1, 2), (1, 3), (2, 3)):
        monkeypatch.setattr(time, "asctime", f"Mon Jan  {day} 00:00:0{second} 2024".strip)
        assert f" {1096 + day + second};" in sycl2ptx.compile(source).ptx
    monkeypatch.undo()
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86461")
    assert expanded("__DATE__ __TIME__") == '"Jan  2 1970" "00:01:01"'


def test_line_directives_move_diagnostics():
    (error,) = errors_of(lambda_kernel(body='\n#line 70 "made\\\\by.y"\n\n*out = absent;\n'))
    assert (error.file, error.line, error.source_line) == ("made\\by.y", 71, "*out = absent;")
