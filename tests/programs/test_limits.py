"""Runaway input is refused by the name of its limit, and long input below the limits works."""

import re
import resource
import subprocess
import sys

import numpy as np
import pytest
from support.compiling import ROOT, errors_of, lambda_kernel, run_command

import sycl2ptx
from sycl2ptx.frontend import limits


def each(pattern, count, separator="\n"):
    """`@` counts from 1, and `%` is the number before it."""
    numbers = range(1, count + 1)
    return separator.join(pattern.replace("@", str(n)).replace("%", str(n - 1)) for n in numbers)


def test_the_manual_states_every_limit():
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", (ROOT / "docs/limits.md").read_text(), re.M)
    stated = {name: int(number.replace(",", "")) for name, number in rows}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}


PAIR = "template <class, class> struct Pair;"
FORKS = "template <int D, long N> void g() { if constexpr (D < 40) g<D + 1, 2 * N>(), g<D + 1, 2 * N + 1>(); }"  # noqa: E501
INCLUDES_TWICE = "#if 0\n" + each(
    "#elif !L@\n#define L@ 1\n#include __FILE__\n#include __FILE__\n#undef L@", 30
)
# A limit, a lower value if the real one takes seconds to reach, declarations and statements.
RUNAWAYS = [
    ("SOURCE_BYTES", 50_000, '#include "long.h"\n' * 3, ""),
    ("SOURCE_TOKENS", 9000, ";" * 10_000, ""),
    ("SOURCE_TOKENS", 9000, "/*" + "\n" * 10_000 + "*/", ""),
    ("SOURCE_TOKENS", 9000, '#include "tree.h"', ""),
    ("INCLUDE_DEPTH", None, '#include "self.h"', ""),
    ("INCLUDE_COUNT", 50, '#include "tree.h"', ""),
    ("MACRO_STEPS", 50_000, "#define A0\n" + each("#define A@ A% A%", 40), "A40;"),
    ("MACRO_STEPS", 50_000, "#define D(x) x + x", "D(" * 40 + "1" + ")" * 40),
    ("MACRO_STEPS", 50_000, "#define C(a) a##a\n#define D(x) C(x)", "D(" * 40 + "a" + ")" * 40),
    ("MACRO_STEPS", 50_000, "#define S(a) #a\n#define D(x) S(x)", "D(" * 60 + "a" + ")" * 60),
    ("BRACKET_DEPTH", None, "#define I(x) x", "I(" * 300 + ")" * 300),
    ("BRACKET_DEPTH", None, "", "(" * 300 + ")" * 300),
    ("BRACKET_DEPTH", None, "template <class> struct A;", "A<" * 300 + "int" + ">" * 300 + " *a;"),
    ("SYNTAX_DEPTH", None, "", "*out = " + "!" * 13_000 + "1;"),
    ("CALL_DEPTH", 100, "template <int N> void g() { g<N + 1>(); }", "g<0>();"),
    ("STACK_FRAMES", None, "struct S { int a = S{}.a; };", "S s;"),
    ("INSTANTIATION_DEPTH", None, "template <int N> struct A { using T = typename A<N + 1>::T; };",
     "A<0>::T a;"),
    ("INSTANCES", 300, FORKS, "g<0, 1>();"),
    ("TEMPLATE_ARGUMENTS", None, PAIR + "template <class T> void g() { g<Pair<T, T>>(); }",
     "g<int>();"),
    ("TEMPLATE_ARGUMENTS", 500, "template <class... T> void g() { g<T..., T...>(); }", "g<int>();"),
    ("REREAD_TOKENS", 20_000, "int g0();" + each("int g@(int a = g%() + g%());", 40), "g40();"),
    ("CONSTANT_STEPS", 20_000, "constexpr int g() { for (;;); }", "constexpr int c = g();"),
    ("CONSTANT_STEPS", None, "constexpr int g() { char a[9000000]; return g(); }",
     "constexpr int c = g();"),
    ("CONSTANT_CALL_DEPTH", None, "constexpr int g() { return g(); }", "constexpr int c = g();"),
    ("CONSTANT_BYTES", None, "const char t[100000][100000] = {};", "*out = t[*out][1];"),
    ("OBJECT_BYTES", None, "", "char a[1L << 41];"),
    ("OBJECT_BYTES", None, "struct S { char a[1L << 40], b[1L << 40]; };", "S s;"),
    ("SUBOBJECTS", 500, "struct S0 {};" + each("struct S@ { S% a, b; };", 40), "S40 s;"),
    ("SUBOBJECTS", None, "", "int a[100000000]; auto [b, c] = a;"),
    ("BASES", None, "struct S0 {};" + each("struct L@ : S% {}; struct R@ : S% {};"
                                           "struct S@ : L@, R@ {};", 30), "S30 s;"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("limit", "lowered", "prelude", "body"), RUNAWAYS, ids=[row[0] for row in RUNAWAYS]
)
def test_runaway_input_is_refused(limit, lowered, prelude, body, monkeypatch, tmp_path):
    (tmp_path / "long.h").write_text("// " + "x" * 20_000)
    (tmp_path / "self.h").write_text("#include __FILE__")
    (tmp_path / "tree.h").write_text(INCLUDES_TWICE + "\n#endif")
    sycl2ptx.compile(lambda_kernel())  # the library is indexed under the real limits
    monkeypatch.setattr(limits, limit, lowered or getattr(limits, limit))
    source = lambda_kernel(prelude=prelude, body=body)
    first = errors_of(source, include_dirs=[tmp_path], cache=False)[0]
    assert re.search(rf"than {getattr(limits, limit):,}\b", first.message)
    assert first.line


@pytest.mark.parametrize(
    "arguments", [["/dev/zero"], ["--bounds-file", "/dev/zero", ROOT / "examples/saxpy.cpp"]]
)
def test_an_endless_file_is_refused_under_a_memory_cap(arguments):
    result = run_command(
        *arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (4 << 30,) * 2)
    )
    assert result.returncode == 1
    assert f"more than {limits.SOURCE_BYTES:,} bytes" in result.stderr


def test_a_guarded_header_counts_once(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "INCLUDE_COUNT", 2)
    (tmp_path / "a.h").write_text("#ifndef A\n#define A 4242\n#if 0\n#else\n#endif\n#endif\n")
    source = lambda_kernel(prelude='#include "a.h"\n' * 9, body="*out = A;")
    assert "4242" in sycl2ptx.compile(source, include_dirs=[tmp_path]).llvm_ir


def test_a_header_that_is_read_twice_means_what_it_does_each_time(tmp_path):
    (tmp_path / "a.h").write_text(
        "#ifdef AGAIN\n#line 500\n#endif\n#pragma unroll 2\n"
        "for (int i = 0; i < 2; ++i) { *out = *out * 1000 + __LINE__; }\n#define AGAIN\n"
    )
    source = lambda_kernel(dimensions=0, body='\n#include "a.h"\n' * 2)
    out, queue = np.zeros(1, np.uint32), sycl2ptx.Queue("cpu")
    queue.launch(sycl2ptx.compile(source, include_dirs=[tmp_path]).kernels["K"], args=[out])
    queue.wait()
    assert out[0] == 5_005_502_502 % 2**32


@pytest.mark.parametrize(
    "header",
    [
        "#line TURN\n#if __LINE__ == TURN\n#define N 4242\n#endif\n",
        "#if TURN == 2 || !_POSIX_BARRIERS\n#define N 4242\n#endif\n",  # in doubt the first time
    ],
)
def test_a_second_reading_owes_nothing_to_the_first(tmp_path, header):
    (tmp_path / "a.h").write_text(header)
    prelude = each('#undef N\n#undef TURN\n#define TURN @\n#include "a.h"\n', 2)
    source = lambda_kernel(prelude=prelude, body="*out = N;")
    assert "4242" in sycl2ptx.compile(source, include_dirs=[tmp_path]).llvm_ir


def test_only_so_many_diagnostics_are_shown():
    assert len(errors_of(lambda_kernel(body=each("unknown@ = 1;", 99)))) == limits.SHOWN_ERRORS
    *warnings, cut = sycl2ptx.compile(lambda_kernel(prelude=each("#warning @", 1100))).diagnostics
    assert len(warnings) == limits.SHOWN_WARNINGS
    assert cut.message == "only the first 1,000 warnings are shown"


def test_a_size_that_takes_too_long_to_work_out_is_unknown():
    source = """#include <sycl/sycl.hpp>
    int slow(int turns) { while (turns--); return 64; }
    void run(sycl::queue &q) {
      q.parallel_for(sycl::nd_range<1>(slow(1 << 30), slow(9)), [](sycl::nd_item<1>) {});
    }"""
    (site,) = sycl2ptx.compile(source).kernels["run"].launches
    assert (site.global_size, site.local_size) == (None, (64,))


ADDER = "struct A { unsigned v; A add(unsigned n) const { return {v + n}; } };"
COUNTER = (
    "template <int N> struct F { static const int v = F<N - 1>::v + 1; };"
    "template <> struct F<0> { static const int v = 0; };"
)
SUM = """template <int... I> int sum(std::integer_sequence<int, I...>) {
  const int all[] = {I...};
  int total = 0;
  for (int i = 0; i < sizeof...(I); ++i) total += all[i] == i ? i : 0;
  return total;
}"""
# Declarations, statements that follow `x = 700`, and the result.
LONG = {
    "sum": ("", f"*out = {each('x', 5000, ' + ')};", 700 * 5000),
    "else if": ("", each("if (x == @) *out = %;", 1000, " else "), 699),
    "conditionals": ("", f"*out = {each('x == @ ? % :', 1000)} 0;", 699),
    "commas": ("", f"*out = ({each('++x', 1000, ',')});", 1700),
    "switch": ("", f"switch (x) {{ {each('case @: *out = %; break;', 1000)} }}", 699),
    "table": (f"const int t[] = {{{each('@', 100_000, ',')}}};", "*out = t[x * 100];", 70_001),
    "methods": (ADDER, f"*out = A{{x}}{'.add(2)' * 600}.v;", 1900),
    "calls": ("int f0(int a) { return a; }" + each("auto f@(int a) { return f%(a) + 1; }", 400),
              "*out = f400(x);", 1100),
    "nested lists": ("struct L { int v; L(int v) : v(v) {} L(L l, int) : v(l.v + 1) {} };",
                     "*out = L" + "{" * 40 + "int(x)" + ", 0}" * 40 + ".v;", 740),
    "sparse table": ("const int t[1000000] = {5, 6};", "*out = t[x - 699] + t[x * 1400];", 6),
    "sequence": (SUM, "*out = sum(std::make_integer_sequence<int, 2049>());", 2049 * 1024),
    "stores": ("", each("(out + sycl::id<1>(0)[0])[0] = x + @;", 300), 1000),
    "loops": ("", each("for (unsigned i = x; i < 702; ++i) *out += @;", 120), 700 + 120 * 121),
    "templates": (COUNTER, "*out = F<900>::v;", 900),
}  # fmt: skip


def long_source(name):
    prelude, body, _ = LONG[name]
    return lambda_kernel(dimensions=0, prelude=prelude, body=f"unsigned x = *out; {body}")


@pytest.mark.parametrize("name", LONG)
def test_long_code_computes_its_value(name):
    limit, out, queue = sys.getrecursionlimit(), np.array([700], np.uint32), sycl2ptx.Queue("cpu")
    queue.launch(sycl2ptx.compile(long_source(name)).kernels["K"], args=[out])
    queue.wait()
    assert out[0] == LONG[name][2]
    assert sys.getrecursionlimit() == limit


def test_deep_code_compiles_on_a_small_stack():
    script = """if True:
        import sys, threading, sycl2ptx
        sys.setrecursionlimit(100_000)
        threading.stack_size(128 * 1024)
        text = sys.stdin.read()
        threading.Thread(target=lambda: print(sycl2ptx.compile(text, cache=False).ptx)).start()
    """
    command = [sys.executable, "-c", script]
    result = subprocess.run(command, input=long_source("templates"), capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert ", 900;" in result.stdout


def test_classes_that_all_point_to_each_other_can_be_passed():
    members = each("S@ *to@;", 20)
    prelude = each("struct S@;", 20) + each("struct S@ { MEMBERS };", 20).replace(
        "MEMBERS", members
    )
    source = lambda_kernel(prelude=prelude, body="out->to2 = 0;").replace("unsigned *", "S1 *")
    (parameter,) = sycl2ptx.compile(source).kernels["K"].parameters
    assert parameter.layout.element.members[1].layout.element.size == 160
