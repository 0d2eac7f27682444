"""A header that is not found is an error where a kernel needs its text, and else a warning."""

import json

import pytest
from support.compiling import HEADER, errors_of, lambda_kernel, run_command, warnings_of

import sycl2ptx

GAP = '\n#include "absent.inc"\n'
# Declarations with a gap, and statements that reach it.
HOLED = [
    ("", f"{GAP} *out = 1;"),
    ("", f"*out = 1 {GAP};"),
    (f"void f() {{ {GAP} }}", "f();"),
    (f"constexpr int f() {{ {GAP} return 1; }}", "int a[f()];"),
    (f"int f(int n) {{ switch (n) {{ {GAP} }} return 1; }}", "f(1);"),
    (f"struct S {{ int a; {GAP} }};", "*out = sizeof(S);"),
    (f"struct S {{ public: {GAP} static constexpr int n = 1; }};", "*out = S::n;"),
    (f"template <class T> struct S {{ {GAP} }};", "S<int> s;"),
    (f"namespace n {{ const int table[] = {{ 1, {GAP} }}; }}", "*out = n::table[0];"),
    (f"const int table[4] = {{ {GAP} }};", "*out = table[0];"),
    (f"constexpr int n = {GAP} + 1;", "*out = n;"),
    (f"enum E {{ {GAP} last }};", "*out = last;"),
    (f"enum class E {{ first, {GAP} last }};", "*out = int(E::last);"),
]


@pytest.mark.parametrize(("prelude", "body"), HOLED)
@pytest.mark.parametrize("spelling", ['"absent.inc"', "<absent.inc>"])
def test_it_is_an_error_where_a_kernel_reaches_it(prelude, body, spelling):
    source = lambda_kernel(prelude=prelude, body=body).replace('"absent.inc"', spelling)
    assert "'absent.inc' was not found" in errors_of(source)[0].message


@pytest.mark.parametrize(
    "prelude",
    [*(p for p, _ in HOLED if p), GAP, f"namespace a::b {{ {GAP} }}", f'extern "C" {{ {GAP} }}'],
)
def test_elsewhere_it_is_a_warning_even_under_werror(prelude):
    source = lambda_kernel(prelude=f"{prelude} constexpr int later = 5;", body="*out = later;")
    (warning,) = warnings_of(sycl2ptx.compile(source, warnings_are_errors=True))
    assert (warning.flag, "'absent.inc'" in warning.message) == ("missing-header", True)
    assert errors_of(source, error_warnings="missing-header")
    assert not sycl2ptx.compile(source.replace('"absent.inc"', "<absent.inc>")).diagnostics


def test_a_gap_in_the_launching_function_forbids_inference():
    launch = "q.parallel_for(sycl::nd_range<1>(256, size), [=](sycl::nd_item<1>) { *out = 1; });"
    source = f"{HEADER}void run(sycl::queue &q, int *out) {{ int size = 64; {GAP} {launch} }}"
    assert not sycl2ptx.compile(source, infer_bounds=True).kernels["run"].bounds


def test_an_unknown_name_blames_the_header_despite_a_similar_name():
    prelude = f"{GAP} struct Traits {{ using WidgetT = Widget<int>; }};"
    with pytest.raises(sycl2ptx.CompileError, match="was not found, and may declare it"):
        sycl2ptx.compile(lambda_kernel(prelude=prelude, body="Traits::WidgetT w;"))


def test_a_file_of_a_build_that_shows_no_kernel_is_named_with_its_missing_headers(tmp_path):
    (tmp_path / "a.cpp").write_text(lambda_kernel())
    (tmp_path / "b.cpp").write_text("#include <variant>\n#include <kernels.hpp>\n")
    entries = [{"directory": ".", "file": name, "command": "c++"} for name in ("a.cpp", "b.cpp")]
    (tmp_path / "compile_commands.json").write_text(json.dumps(entries))
    result = run_command("-p.", "--emit=llvm", "-Werror", cwd=tmp_path)
    assert result.returncode == 0 and "b.cpp: note: skipped" in result.stderr
    assert result.stderr.count("warning:") == result.stderr.count("'kernels.hpp' was not") == 1
