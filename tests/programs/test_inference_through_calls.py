"""Local sizes that arrive through parameters, and the reasons for inferring none."""

import pytest
from support.programs import HEAD

import sycl2ptx

LAUNCH = "q.parallel_for(nd_range<1>(4096, n), [=](nd_item<1>) { *out = 1; });"
RUN = f"void run(queue &q, int *out, int n) {{ {LAUNCH} }}"
STATIC = f"static {RUN}"
TEMPLATE = f"template <class T> void run(queue &q, T *out, int n) {{ {LAUNCH} }}"


def outcomes(program):
    """For each kernel its bound, or else the reason."""
    notes = [each.message for each in program.diagnostics if "no bound is" in each.message]
    return [
        kernel.bounds.max_work_group_size or next(n for n in notes if f"'{name}':" in n)
        for name, kernel in program.kernels.items()
    ]


def inferred(declarations, calls, caller="void f", **options):
    calls = calls.replace("@", "q, out,")
    source = f"{HEAD}{declarations}\n{caller}(queue &q, int *out, int given) {{ {calls} }}"
    return outcomes(sycl2ptx.compile(source, infer_bounds=True, **options))


def spelled(parameter):
    return STATIC.replace("int n", parameter)


@pytest.mark.parametrize(
    ("declarations", "calls", "sizes"),
    [
        (STATIC, "run(@ 64); int n = 128; run(@ n * 2); run(@ n);", [256]),
        (f"namespace {{ {RUN} }}", "auto later = [&] { run(@ 32); }; later();", [32]),
        (f"{RUN} int main() {{}}", "run(@ 64);", [64]),
        (f"{STATIC} inline void g(queue &q, int *out, int m) {{ run(q, out, m + 8); }}",
         "g(@ 8); g(@ 88);", [96]),
        (spelled("int n = 512"), "run(@ 64); run(q, out);", [512]),
        (spelled("unsigned char n"), "run(@ 256 + 32);", [32]),
        (spelled("const range<1> &n"), "run(@ range<1>(64)); run(@ 96); run(@ {32});", [96]),
        (spelled("nd_range<1> r").replace("nd_range<1>(4096, n)", "r"),
         "run(@ nd_range<1>(given, 64)); run(@ {size_t(given), 128});", [128]),
        (TEMPLATE, "run(@ 64); run(q, (float *)out, 128); run<int>(@ 32);", [64, 128]),
        (f"{TEMPLATE} template <int N> void g(queue &q, int *out) {{ run(q, out, N); }}",
         "g<64>(q, out); g<192>(q, out);", [192]),
        (f"{STATIC} template <int N> void g(queue &q) {{ run(q, 0, N); }}",
         "run(@ 64); g<512>(q); g<8>(q);", [512]),
        (STATIC, "run(@ 64);\n#ifndef __SYCL_DEVICE_ONLY__\nrun(@ 512);\n#endif\n", [512]),
        (f"struct S {{ {RUN} }};", "S s; s.run(@ 64); (&s)->run(@ 128);", [128]),
        (f"{STATIC} void run(int);", "run(given); run(@ 64); { int run = 1; ++run; }", [64]),
    ],
)  # fmt: skip
def test_sizes_through_calls(declarations, calls, sizes):
    assert inferred(declarations, calls) == [(1, 1, size) for size in sizes]


@pytest.mark.parametrize(
    ("declarations", "calls", "reason"),
    [
        (RUN, "run(@ 64);", "other files may call 'run'; make it static"),
        (f"{RUN} void other(); int main() {{ other(); }}", "run(@ 64);", "other files may call"),
        (STATIC, "run(@ 64); run(@ given);", "'given' is a parameter, and other files may call"),
        (STATIC, "", "nothing here calls 'run'"),
        (STATIC, "int n = 64; n += given; run(@ n);", "'n' may change"),
        (STATIC.replace("{ q", "{ n *= 2; q"), "run(@ 64);", "'n' may change"),
        (spelled("const int &n").replace("{ q", "{ (int &)n = 512; q"), "run(@ 64);", "may change"),
        (STATIC, "run(@ 64); auto p = run; p(@ 512);", "through a pointer"),
        (f"{STATIC} template <auto> struct Holder; using P = Holder<run>;",
         "run(@ 64);", "this use of 'run' is not followed"),
        (f"{STATIC} template <int N> struct G {{ G(queue &q) {{ run(q, 0, N); }} }};",
         "run(@ 64); G<512> g(q);", "are not known"),
        (STATIC, "run(@ 64); auto l = [&](int m) { run(@ m); }; l(512);", "parameter of a lambda"),
        (STATIC, "run(@ 64);\n#ifndef __NVPTX__\nrun(@ given);\n#endif\n", "only the host"),
        (STATIC.replace("{ q", "{ if (*out) run(q, out, 2 * n); q"), "run(@ 64);", "call itself"),
        (f"struct S {{ virtual {RUN} }};", "S().run(@ 64);", "without being named"),
        (f"static void run(queue &, int *, int = 512); {STATIC}", "run(@ 64); run(q, out);",
         "a default from elsewhere"),
        (f"{TEMPLATE} template void run(queue &, int *, int);", "run(@ 64);", "callers elsewhere"),
        (STATIC, "run(@ 2048);", "need (1, 1, 2048)"),
    ],
)  # fmt: skip
def test_why_no_bound_is_inferred(declarations, calls, reason):
    (outcome,) = inferred(declarations, calls)
    assert reason in outcome


def test_a_template_of_a_header_needs_the_whole_program(tmp_path):
    (tmp_path / "run.hpp").write_text(f"{HEAD}{TEMPLATE}\nvoid other(queue &);")
    start = '#include "run.hpp"\n'
    main, other = tmp_path / "main.cpp", tmp_path / "other.cpp"
    main.write_text(start + "int main() { queue q; run<int>(q, 0, 64); other(q); }")
    other.write_text(start + "void other(queue &q) { run<int>(q, 0, 256); }")
    (alone,) = outcomes(sycl2ptx.compile_file(main, infer_bounds=True))
    assert "other files may call 'run'" in alone
    assert set(outcomes(sycl2ptx.compile_file(main, other, infer_bounds=True))) == {(1, 1, 256)}


def test_shapes_that_no_size_covers_tightly_get_a_count():
    source = f"""{HEAD} static void run(queue &q, size_t rows) {{
      q.parallel_for(nd_range<2>({{512, 512}}, {{rows, 256 / rows}}), [](nd_item<2>) {{}}); }}
    void f(queue &q) {{ run(q, 2); run(q, 64); }}"""
    kernel = sycl2ptx.compile(source, infer_bounds=True).kernels["run"]
    assert dict(kernel.bounds) == {"max_linear_work_group_size": 256}


def test_a_header_that_only_the_host_reads_is_read_for_its_calls(tmp_path):
    main = tmp_path / "main.cpp"
    main.write_text(f"""{HEAD}{STATIC} void f(queue &q) {{ run(q, 0, 64); }}
        #ifndef __SYCL_DEVICE_ONLY__
        #include "host.hpp"
        #endif""")
    for size in (128, 256):  # the cache must notice too
        (tmp_path / "host.hpp").write_text(f"void g(queue &q) {{ run(q, 0, {size}); }}")
        assert outcomes(sycl2ptx.compile_file(main, infer_bounds=True)) == [(1, 1, size)]
