"""Bounds and warnings from the launch site. A wrong bound would make a good launch fail."""

import pytest
from support.programs import HEAD, only_kernel

import sycl2ptx

HELPERS = """
#define WIDTH 32
constexpr int rows = 4;
int global_size = 64;
int twice(int n) { return 2 * n; }
void change(int &n);
void report(int n, float share);
using Alias = int &;
template <class T> T round_up(T n, T to) { return (n + to - 1) / to * to; }
template <class T> void forward_to(T &&n);
template <class T> void take(T n);
void sneak(const int &n) { const_cast<int &>(n) = 1; }
struct Keeper { Keeper(int &); };
void keep(Keeper);
struct Archive {
  void operator|(int &); void operator=(int &); void operator+=(int &); void operator[](int &);
  void min(int &); void memcpy(int &);
};
void operator*(int &, Archive);
namespace util { void ceil(int &); struct Tag {}; void report(int &, Tag); }
"""


def inferred(before, local, dimensions=1, after=""):
    kernel = only_kernel(
        f"""{HELPERS} void f(queue &q, int *out, int given, range<{dimensions}> all) {{
          {before}
          q.parallel_for(nd_range<{dimensions}>(all, {local}), [=](auto) {{ *out = 1; }});
          {after}
        }}""",
        infer_bounds=True,
    )
    return kernel.bounds.max_work_group_size


@pytest.mark.parametrize(
    ("before", "local", "size"),
    [
        ("", "256", 256),
        ("", "range<1>(WIDTH * rows)", 128),
        ("int n = 64; range<1> size(n);", "size", 64),
        ("int n = 48; const int m = twice(n); auto size = range{size_t(m)};", "size", 96),
        ("int n = 64; int groups = (given + n - 1) / n; report(n, 1); out[n] = 0;", "n", 64),
        ('int n = 64; std::cout << n << 1; printf("%d", n); size_t copy = n;', "n", 64),
        ("size_t sizes[] = {16, 4}; report(sizes[1], 0);", "sizes[0] * sizes[1]", 64),
        ("range<1> size(64); int total = size[0] * size.size();", "size", 64),
        ("int n = 128; given = round_up(given, n); auto copy = n; given += n;", "n", 128),
        ("int n = 8; for (int i = 0; i < given; ++i) out[i * n] = -n;", "n", 8),
        ("int n = 8; { int n = 1; change(n); } size_t both[] = {size_t(n), 2};", "n", 8),
        ("int n = 8; std::vector<int> v(n); auto p = new int[n]; auto l = [n] {};", "n", 8),
        ("namespace s = std; int n = 8; s::to_string(n);", "n", 8),
        ("int n = 32; if (n == 3) return;", "std::max(n, 16)", 32),
    ],
)
def test_a_constant_local_size_gives_a_bound(before, local, size):
    assert inferred(before, local) == (1, 1, size)


def test_a_namesake_in_a_later_block_is_another_variable():
    assert inferred("{ int n = 64;", "n", after="} { int n = 1; n = 2; }") == (1, 1, 64)


def test_sizes_stay_in_sycl_order():
    assert inferred("", "{rows, WIDTH}", dimensions=2) == (1, 4, 32)


@pytest.mark.parametrize(
    "change",
    [
        "n = 128;",
        "if (given) n *= 2;",
        "++n;",
        "(n)++;",
        "change(n);",
        "unknown(1, n);",
        "int &alias = n; alias = 1;",
        "auto &&alias = n;",
        "Alias alias = n;",
        "int &alias{n};",
        "int *p = &n; *p = 1;",
        'scanf("%d", (int *) &n);',
        "std::cin >> n;",
        "auto grow = [&] { n += 1; };",
        "auto grow = [&m = n] { m = 1; };",
        "std::swap(n, given);",
        "std::tie(n, given) = read();",
        "(given ? n : given) = 1;",
        "static_cast<int &>(n) = 1;",
        "((int &) n) = 1;",
        "for (int *p : {&n}) *p = 1;",
        "util::ceil(n);",
        "using util::ceil; ceil(n);",
        "report(n, util::Tag{});",
        "lib::min(n, 1);",
        "lib::cout << n;",
        "std::vector<Keeper> all{n};",
        "::lib::min(n, 1);",
        "{ auto max = [](int &x) { x = 1; }; max(n); }",
        "forward_to(n);",
        "take<int &>(n);",
        "sneak(n);",
        "const_cast<int &>(std::max(n, 1)) = 1;",
        "keep(n);",
        "Keeper kept(n);",
        "Keeper kept = n;",
        "Keeper all[] = {n};",
        "(Keeper) n;",
        "Archive{} | n;",
        "Archive a; a = n;",
        "Archive a; a += n;",
        "Archive a; a[n];",
        "Archive a; a.min(n);",
        "Archive a; a.memcpy(n);",
        "Archive a; n * a;",
        "lib::archive a; a & n;",
        "lib::archive a; a << n;",
        "{ using size_t = int &; size_t alias = n; }",
        "{ using uint = int &; (uint) n = 1; }",
        "int a = 1, &alias = n;",
        "decltype(auto) alias = (n);",
        "auto p = std::make_unique<Keeper>(n);",
        "auto pair = std::pair<int &, int>{n, 1};",
        "[&]() -> int & { return n; }() = 1;",
        'asm("" : "+r"(n));',
    ],
)
@pytest.mark.parametrize("is_before", [True, False])
def test_a_variable_that_may_change_gives_none(change, is_before):
    before, after = (change, "") if is_before else ("", change + "} }")
    loop = "" if is_before else "{ for (;;) {"
    assert inferred(f"int n = 64; {before} {loop}", "n", after=after) is None


@pytest.mark.parametrize(
    ("before", "local"),
    [
        ("", "given"),
        ("", "global_size"),
        ("auto size = [] { return std::is_constant_evaluated() ? 32 : 64; };", "size()"),
        ("", "std::is_constant_evaluated() ? 32 : 64"),
        ("", "given ? 32 : 64"),
        ("", "q.get_device().get_info<info::device::max_work_group_size>()"),
        ("static int n = 64;", "n"),
        ("volatile int n = 64;", "n"),
        ("int n; n = 64;", "n"),
        ("int n = n;", "n"),
        ("range<1> size(64); size[0] = 128;", "size"),
        ("range<1> size(64); size *= 2;", "size"),
        ("int sizes[] = {64}; int *p = sizes + 0; *p = 128;", "sizes[0]"),
        ("int n = 64, *p = &n;", "*p"),
        ("int sizes[1][1] = {{64}}; *(sizes[0] + 0) = 128;", "sizes[0][0]"),
        ("struct S { mutable int n; }; const S s{64}; s.n = 128;", "s.n"),
        ("range<1> size(64); change((int &) size[0]);", "size"),
        ("\n#ifdef __SYCL_DEVICE_ONLY__\nint n = 64;\n#else\nint n = 128;\n#endif\n", "n"),
    ],
)
def test_a_size_that_is_not_surely_constant_gives_none(before, local):
    assert inferred(before, local) is None


@pytest.mark.parametrize(
    ("second", "bound"), [("{8, 16}", (1, 8, 32)), ("{n, 1}", None), ("{64, 1}", None)]
)
def test_every_launch_of_a_kernel_counts(second, bound):
    kernel = only_kernel(
        f"""struct Work {{ void operator()(nd_item<2>) const {{}} }};
        void f(queue &q, range<2> all) {{ q.parallel_for(nd_range<2>(all, {{2, 32}}), Work{{}}); }}
        void g(queue &q, range<2> all, size_t n) {{
          q.parallel_for(nd_range<2>(all, {second}), Work{{}}); }}""",
        infer_bounds=True,
    )
    assert dict(kernel.bounds) == ({"max_work_group_size": bound} if bound else {})


def one_sided(outside="", before="", inside="", size="64"):
    source = f"""{outside}
    template <int N> void f(handler &h, int *out) {{ {before}
      local_accessor<int> tile({size}, h);
      h.parallel_for(nd_range<1>(1024, {size}), [=](auto) {{ tile[0] = *out; {inside} }}); }}
    void g(handler &h) {{ f<1>(h, 0); }}"""
    for word, directive in [
        ("DEVICE", "ifdef __SYCL_DEVICE_ONLY__"),
        ("ELSE", "else"),
        ("END", "endif"),
    ]:
        source = source.replace(word, f"\n#{directive}\n")
    kernel = only_kernel(source, infer_bounds=True)
    return kernel.bounds.max_work_group_size, kernel.parameters[0].fixed_shape


@pytest.mark.parametrize(
    "parts",
    [
        {"inside": "DEVICE *out = 1; ELSE *out = 2; END"},
        {"outside": "int lane() { DEVICE return 1; ELSE return 2; END }", "inside": "lane();"},
        {"outside": "DEVICE #define LANE 1 ELSE #define LANE 2 END", "inside": "*out = LANE;"},
        {"outside": "DEVICE ELSE #include <iostream> END"},
        {"outside": "struct S { DEVICE int n; END };", "before": "int n = 64;", "size": "n"},
        {"outside": "#if SYCL_EXT_INTEL_ESIMD\nint clock_rate(); END"},
        {"outside": 'void log() {\n#include "absent.inc"\n}'},
    ],
)
def test_what_only_kernels_see_differently_changes_no_size(parts):
    assert one_sided(**parts) == ((1, 1, 64), (64,))


@pytest.mark.parametrize(
    ("outside", "size"),
    [
        ("DEVICE #define WIDTH 32 ELSE #define WIDTH 64 END", "WIDTH"),
        ("DEVICE #define WIDTH 32 ELSE #define WIDTH 64 END #define SIZE WIDTH\n", "SIZE"),
        ("DEVICE ELSE #define BIG END #ifdef BIG\n#define W 64 ELSE #define W 32 END", "W"),
        ("DEVICE constexpr int width = 32; ELSE constexpr int width = 64; END", "width"),
        ("constexpr int width = 32 DEVICE ELSE * 2 END; constexpr int size = width;", "size"),
        ("int width() { DEVICE return 32; END return 64; }", "width()"),
        ("int width() { DEVICE ELSE return 64; END return 32; }", "width()"),
        (
            "int width(long) { return 32; } DEVICE ELSE int width(int) { return 64; } END",
            "width(1)",
        ),
        ("enum { DEVICE first, END second = 0, third, DEVICE extra, END last };", "last"),
        ("struct S { DEVICE long a; END long b; };", "sizeof(S)"),
        ("struct S { DEVICE ELSE long a; END long b; };", "sizeof(S)"),
        ("DEVICE using Word = int; ELSE using Word = long; END", "sizeof(Word)"),
        ('DEVICE ELSE #include "sizes.h" END', "64"),
        ("#if SYCL_EXT_INTEL_ESIMD\n#define W 64 ELSE #define W 32 END", "W"),
    ],
)
def test_a_size_that_the_host_may_see_differently_is_not_constant(outside, size):
    assert one_sided(outside, size=size) == (None, None)
    assert one_sided(outside, f"const int local = {size};", size="local") == (None, None)


def test_a_change_that_only_the_host_sees_counts():
    assert one_sided(before="int n = 32; DEVICE ELSE n = 64; END", size="n") == (None, None)


def test_template_arguments_and_a_held_nd_range():
    kernel = only_kernel(
        """template <int N> void f(queue &q, size_t n) {
          nd_range<1> shape{n, N / 2};
          q.submit([&](handler &h) { h.parallel_for(shape, [=](nd_item<1>) {}); });
        }
        void g(queue &q) { f<192>(q, 1); }""",
        infer_bounds=True,
    )
    assert dict(kernel.bounds) == {"max_work_group_size": (1, 1, 96)}


def warnings_of(shape, attributes="", before="", body="", **options):
    source = f"""{HEAD} void f(handler &h, size_t n) {{ {before}
      h.parallel_for({shape}, [=](auto it) {attributes} {{ {body} }}); }}"""
    diagnostics = sycl2ptx.compile(source, **options).diagnostics
    return [each.message for each in diagnostics if each.flag == "launch"]


@pytest.mark.parametrize(
    ("case", "words"),
    [
        (("nd_range<1>(n, 2048)",), "at most 1024"),
        (("nd_range<1>(1000, 256)",), "round it up to 1024"),
        (("nd_range<3>({n, n, n}, {128, 1, 1})",), "64"),
        (("nd_range<1>(n, 256)", "[[intel::max_work_group_size(1, 1, 128)]]"), "128"),
        (("nd_range<2>({n, n}, {32, 4})", "[[sycl::reqd_work_group_size(4, 32)]]"), "CUDA order"),
        (("nd_range<1>(n, 32)", "", "local_accessor<int> a(65536, h);", "a[0] = 1;"), "232448"),
    ],
)
def test_a_launch_that_must_fail_is_a_warning(case, words):
    (message,) = warnings_of(*case)
    assert words in message
    assert warnings_of(*case, disabled_warnings=["launch"]) == []


def test_a_good_launch_is_not():
    assert (
        warnings_of("nd_range<1>(n, 1024)", "", "local_accessor<int> a(n, h);", "a[0] = 1;") == []
    )


def test_too_many_registers_are_a_warning_that_a_bound_cures():
    source = """void f(queue &q, float *p, int n) {
      q.parallel_for(nd_range<1>(1024, 1024), [=](nd_item<1> it) {
        float live[96], *mine = p + it.get_local_id(0);
        for (int i = 0; i < 96; ++i) live[i] = mine[1024 * i];
        for (int k = 0; k < n; ++k)
          _Pragma("unroll") for (int i = 0; i < 96; ++i) live[i] *= live[(i + 1) % 96];
        for (int i = 0; i < 96; ++i) mine[1024 * i] = live[i];
      }); }"""
    (warning,) = [d for d in sycl2ptx.compile(HEAD + source).diagnostics if d.flag == "launch"]
    assert "registers" in warning.message
    assert warning.source_line[warning.column - 1 :].startswith("parallel_for")
    assert not any(d.flag for d in sycl2ptx.compile(HEAD + source, infer_bounds=True).diagnostics)
