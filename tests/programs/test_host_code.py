"""What kernels need of the host code around them: captures' types and templates' instances."""

import numpy as np
import pytest
from support.programs import HEAD, kernels_of, only_kernel, run

import sycl2ptx


@pytest.mark.parametrize(
    ("host", "type_"),
    [
        ("auto x = malloc_shared<double>(n, q); @", "double *"),
        ("auto x = (short *) malloc_device(n, q.get_device(), missing::context()); @", "short *"),
        ("auto x = static_cast<char *>(unknown()); @", "char *"),
        ("auto *x = new long[n]; @", "long *"),
        ("std::vector<float> v(n); auto x = v.size(); @", "unsigned long"),
        ("std::vector<float> v(n); const auto x = v[3] * 2; @", "float"),
        ("std::array<short, 4> v; for (auto x : v) { @ }", "short"),
        ("for (auto x : {1.0, 2.0}) @", "double"),
        ("for (unsigned char x = 0; x < 3; ++x) @", "unsigned char"),
        ("float x; if (long x = n; x > 2) { @ }", "long"),
        ("float x; { char x; } @", "float"),
        ("float x; { @ char x; }", "float"),
        ("int a = n < 2, *x = &a, b = n > 3; @", "int *"),
        ("float x; [&](short x) { @ }(1);", "short"),
        ("float x; [x = 2u, &q, out] { @ }();", "unsigned int"),
        ("switch (n) { case 1: { float (*x)[4]; @ } }", "float (*)[4]"),
        ("struct Local { char c; } x; try { @ } catch (...) {}", "Local"),
        ("auto x = Settings().size; @", "short"),
        ("auto [y, x] = std::pair{n, 1.0}; @", "double"),
        ("buffer<short> b{4}; host_accessor r{b, read_only}; auto x = r[0]; @", "short"),
        (
            "std::vector<char> v; buffer b{v, {unknown::tag{}}}; auto x = b.size(); @",
            "unsigned long",
        ),
        ("dpct::constant_memory<float, 1> c(8); auto x = c.get_ptr(); @", "float *"),
        ("std::optional<long> o; auto x = *o; @", "long"),
        ("Settings *s; auto x = s->scale(n); @", "double"),
        ('std::map<int, std::string> junk{{1, "a"}}; MACRO(junk) x; long x; @', "long"),
    ],
)
def test_a_capture_is_typed_from_its_declaration(host, type_):
    source = f"""
    struct Settings {{ std::ofstream log; short size; double scale(int) const; }};
    void f(queue &q, int n, int *out) {{
      {host.replace("@", "q.single_task([=] { *out = 1; (void) x; });")}
    }}"""
    assert [each.type for each in only_kernel(source).parameters] == ["int *", type_]


SCALE = """
template <class T, int N = 2> void scale(queue &q, T *p) {
  q.parallel_for(4, [=](auto i) { p[i] *= N; });
}
"""


@pytest.mark.parametrize(
    ("callers", "names"),
    [
        ("void f(queue &q, float *p) { scale(q, p); scale<float>(q, p); }", ["scale<float, 2>"]),
        ("void f() { scale<int, 3>(missing::queue(), nullptr); }", ["scale<int, 3>"]),
        (
            """template <class T> void outer(queue &q) { std::vector<T> v; scale(q, v.data()); }
            void f(queue &q) { outer<short>(q); outer<long>(q); }""",
            ["scale<short, 2>", "scale<long, 2>"],
        ),
        (
            """template <int N> void down(queue &q, int *p) {
              if constexpr (N > 0) { scale<int, N>(q, p); down<N - 1>(q, p); } }
            void f(queue &q) { down<2>(q, nullptr); }""",
            ["scale<int, 2>", "scale<int, 1>"],
        ),
        ("template void scale<double>(queue &, double *);", ["scale<double, 2>"]),
        ("template void scale(queue &, char *);", ["scale<char, 2>"]),
        ("auto pointer = &scale<float, 5>;", ["scale<float, 5>"]),
        (
            "void f(queue &q) { auto go = [&](auto *p) { scale(q, p); }; go((int *) 0); }",
            ["scale<int, 2>"],
        ),
        (
            """void f(queue &q) {
              auto go = [&]<int N>() { scale<int, N>(q, nullptr); };
              go.template operator()<7>(); }""",
            ["scale<int, 7>"],
        ),
        (
            """template <class T> struct Job { T *p; Job(queue &q) { scale(q, p); } };
            void f(queue &q) { Job<float> job(q); }""",
            ["scale<float, 2>"],
        ),
    ],
)
def test_instances_come_from_the_calls_that_reach_them(callers, names):
    assert list(kernels_of(SCALE + callers)) == names


def test_a_template_that_nothing_calls_warns_until_it_is_asked_for(queue):
    program = sycl2ptx.compile(HEAD + SCALE)
    assert [each.flag for each in program.diagnostics] == ["uninstantiated-kernel"]
    values = np.arange(4.0)
    run(queue, only_kernel(SCALE, instantiate="scale<double, 3>"), (4,), p=values)
    assert values.tolist() == [0, 3, 6, 9]


def test_a_call_that_cannot_be_followed_is_an_error():
    with pytest.raises(sycl2ptx.CompileError, match="'mystery' is not declared"):
        kernels_of(SCALE + "void f(queue &q) { scale(q, mystery()); }")


def test_members_of_class_templates_helpers_and_init_captures(queue):
    kernels = kernels_of("""
    template <class K> event launch(queue &q, size_t n, event after, K kernel) {
      return q.parallel_for(range{n}, after, kernel);
    }
    template <class T> class Vector {
      queue q; T *data; size_t n;
    public:
      void fill(T value);
      void shift(int by) { launch(q, n, {}, [p = data, by](size_t i) { p[i] += by; }); }
      void never() { q.single_task([=] { T::missing(); }); }
    };
    template <class U> void Vector<U>::fill(U value) {
      auto p = this->data;
      q.submit([&](auto &h) { h.parallel_for(n, [=](auto i) { p[i] = value * i; }); });
    }
    int main() { Vector<float> v; v.fill(1); (&v)->shift(2); }
    """)
    assert list(kernels) == ["shift<float>", "fill<float>"]
    values = np.zeros(5, np.float32)
    run(queue, kernels["fill<float>"], (5,), p=values, value=0.5)
    run(queue, kernels["shift<float>"], (5,), p=values, by=2)
    assert values.tolist() == [2, 2.5, 3, 3.5, 4]


def test_a_textbook_matrix_product(queue):
    kernel = only_kernel("""
    #include <iostream>
    int main() try {
      constexpr size_t m = 3, n = 4;
      std::vector<float> a(m * n), c(m * m);
      queue q{gpu_selector_v,
              [](exception_list l) { for (auto &e : l) std::rethrow_exception(e); }};
      {
        buffer left{a.data(), range{m, n}};
        buffer<float, 2> result(c.data(), range<2>(m, m));
        q.submit([&](auto &h) {
          accessor A{left, h, read_only};
          auto C = result.get_access<access::mode::write>(h);
          int width = left.get_range()[1];
          h.parallel_for(result.get_range(), [=](auto index) {
            auto sum = 0.0f;
            for (int k = 0; k < width; k++) sum += A[index[0]][k] * A[{index[1], size_t(k)}];
            C[index] = sum;
          });
        });
      }
    } catch (exception const &e) { std::cout << e.what(); }
    """)
    a, c = np.arange(12, dtype=np.float32).reshape(3, 4), np.zeros((3, 3), np.float32)
    run(queue, kernel, (3, 3), A=a, C=c, width=4)
    assert (c == a @ a.T).all()


@pytest.mark.parametrize(
    ("before", "shape"),
    [
        ("range<1> size(64);", (64,)),
        ("int n = 8; range<1> size(n * 4); nd_range<1> r(size, size);", (32,)),
        ("int n = 8; n = 9; range<1> size(n);", None),
        ("int n = 8; change(n); range<1> size(n);", None),
        ("int n = 8; int &alias = n; range<1> size(n);", None),
        ("range<1> size(8); size[0] = 9;", None),
        ("range<1> size(given);", None),
    ],
)
def test_a_local_accessors_size_is_fixed_only_if_it_cannot_change(before, shape):
    kernel = only_kernel(f"""void f(handler &h, int given) {{
      {before}
      local_accessor<int> tile(size, h);
      h.parallel_for(nd_range<1>(1, 1), [=](nd_item<1>) {{ tile[0] = 1; }});
    }}""")
    assert kernel.parameters[0].fixed_shape == shape


def test_an_overload_with_a_parameter_of_unknown_type_is_not_passed_over():
    source = """
    int pick(missing_t) { return 1; }
    int pick(float) { return 2; }
    void f(queue &q, int *out) { q.single_task([=] { *out = pick(ARGUMENT); }); }"""
    assert only_kernel(source, defines={"ARGUMENT": "1.0f"}).name == "f"
    with pytest.raises(sycl2ptx.CompileError, match="'missing_t' is not declared"):
        only_kernel(source, defines={"ARGUMENT": "1"})


def test_a_c_style_typedef_may_come_before_its_struct(queue):
    kernel = only_kernel("""
    typedef struct Node Node;
    struct Node { Node *next; int value; };
    #define LARGER(a, b) ({ __typeof__(a) x = (a), y = (b); x > y ? x : y; })
    void f(queue &q, int *out) {
      q.single_task([=] {
        Node last{0, 4}, first{&last, 3};
        int larger = LARGER(first.value++, first.next->value);
        *out = larger + first.value;
      });
    }""")
    out = np.zeros(1, np.int32)
    run(queue, kernel, out=out)
    assert out[0] == 8


def test_a_struct_that_only_a_typedef_names_has_that_name():
    kernel = only_kernel("""typedef struct { int n; } *BlockPointer, Block;
    template <class T> void clear(queue &q, T *p) { q.single_task([=] { p->n = 0; }); }
    template void clear(queue &, BlockPointer);""")
    assert (kernel.name, kernel.parameters[0].type) == ("clear<Block>", "Block *")


def test_a_launch_in_a_test_case_of_a_missing_framework():
    kernel = only_kernel("""#include <catch2/catch.hpp>
    TEST_CASE("adds", "[math]") { int *p; queue{}.single_task<class Add>([=] { *p += 1; }); }""")
    assert (kernel.name, kernel.parameters[0].type) == ("Add", "int *")


def test_the_cycle_counter_advances_and_an_aligned_typedef_keeps_its_alignment(queue):
    kernel = only_kernel("""
    typedef struct { int a[4]; } Cell __attribute__((aligned(16)));
    void f(queue &q, long *out) {
      q.single_task([=] {
        auto start = ext::oneapi::experimental::clock();
        for (volatile int i = 0; i < 1000; i = i + 1) out[0] = alignof(Cell);
        out[1] = ext::oneapi::experimental::clock() > start;
      });
    }""")
    out = np.zeros(2, np.int64)
    run(queue, kernel, out=out)
    assert out.tolist() == [16, 1]


def test_a_launch_among_member_initializers_is_compiled():
    assert list(kernels_of("""
        struct Job { event done; Job(queue &q) : done(q.single_task([] {})) {} };
        void f(queue &q) { q.single_task([] {}); }""")) == ["Job", "f"]  # fmt: skip


def test_a_missing_semicolon_is_not_blamed_on_a_later_unknown_name():
    with pytest.raises(sycl2ptx.CompileError, match="expected an operator or ';' before 'x'"):
        kernels_of("void f(queue &q) { q.single_task([] { int x = 1 x = unknown(); }); }")


def test_searching_algorithms(queue):
    kernel = only_kernel("""void f(queue &q, int *out) { q.single_task([=] {
      int a[] = {3, 1, 4, 1}, *end = a + 4;
      auto odd = [](int x) { return x % 2; };
      out[0] = std::count(a, end, 1);
      out[1] = std::count_if(a, end, odd);
      out[2] = std::find_if(a, end, [](int x) { return x > 3; }) - a;
      out[3] = std::all_of(a, end, odd) + 2 * std::all_of(a, a + 2, odd);
      out[4] = std::any_of(a, end, odd) + 2 * std::none_of(a + 2, a + 3, odd);
    }); }""")
    out = np.zeros(5, np.int32)
    run(queue, kernel, out=out)
    assert out.tolist() == [2, 3, 2, 2, 3]
