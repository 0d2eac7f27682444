import numpy as np
import pytest
from support.programs import only_kernel, run

import sycl2ptx


def test_group_scope_runs_once_and_its_variables_are_shared(queue):
    kernel = only_kernel("""
    void f(handler &h, const int *in, int *sums, int *visits) {
      h.parallel_for_work_group<class Sum>(range<1>(3), range<1>(64), [=](group<1> g) {
        int tile[64];
        private_memory<int> mine(g);
        visits[g.get_group_id(0)] += 1;
        g.parallel_for_work_item([&](h_item<1> it) { mine(it) = in[it.get_global_id(0)]; });
        g.parallel_for_work_item([&](h_item<1> it) { tile[it.get_local_id(0)] = mine(it); });
        for (int step = 32; ; step /= 2) {
          if (step == 0) break;
          g.parallel_for_work_item([&](h_item<1> it) {
            size_t i = it.get_local_id(0);
            if (i < step) tile[i] += tile[i + step];
          });
        }
        sums[g[0]] = tile[0];
      });
    }""")
    values = np.arange(192, dtype=np.int32) ** 2
    sums, visits = np.zeros(3, np.int32), np.zeros(3, np.int32)
    run(queue, kernel, (192,), (64,), sums=sums, visits=visits, **{"in": values})
    assert sums.tolist() == values.reshape(3, 64).sum(1).tolist()
    assert visits.tolist() == [1, 1, 1]


def test_a_functor_may_be_a_kernel_and_be_called_by_others(queue):
    program = sycl2ptx.compile("""#include <sycl/sycl.hpp>
    struct Count { int *out; void operator()(sycl::group<1> g) const { out[g[0]] += 1; } };
    void f(sycl::handler &h, sycl::range<1> n, int *out) {
      h.parallel_for_work_group<class Before>(n, n, [=](sycl::group<1> g) { Count{out}(g); });
      h.parallel_for_work_group<class Itself>(n, n, Count{out});
      h.parallel_for_work_group<class After>(n, n, [=](sycl::group<1> g) { Count{out}(g); });
    }""")
    out = np.zeros(2, np.int32)
    for kernel in program.kernels.values():
        run(queue, kernel, (8,), (4,), out=out)
    assert out.tolist() == [3, 3]


@pytest.mark.parametrize("local_size", [(1, 1), (2, 4), (8, 8)])
def test_a_logical_range_is_covered_by_any_group(queue, local_size):
    kernel = only_kernel("""
    void f(handler &h, int *out) {
      h.parallel_for_work_group(range{1, 1}, [=](auto g) {
        g.parallel_for_work_item(range{5, 7}, [&](h_item<2> it) {
          out[it.get_logical_local().get_linear_id()] +=
              10 * it.get_local_id(0) + it.get_local_id(1);
        });
      });
    }""")
    out = np.zeros((5, 7), np.int32)
    run(queue, kernel, local_size, local_size, out=out)
    assert (out == np.add.outer(10 * np.arange(5), np.arange(7))).all()


def hierarchical(body, before=""):
    """Two groups of four. `EACH(...)` is a work-item loop, in which `i` is the global id."""
    return only_kernel(f"""
    #define AT h_item<1> it
    #define ID it.get_global_id(0)
    #define LOOP g.parallel_for_work_item
    #define EACH(...) LOOP([&](AT) {{ int i = ID; __VA_ARGS__; }})
    {before}
    void f(handler &h, int *out, std::array<int, 3> table) {{
      h.parallel_for_work_group(range<1>(2), range<1>(4), [=](group<1> g) {{ {body} }});
    }}""")


OWN_IDS = list(range(8))
STORE = "struct Store { int *out, x; void operator()(AT) const { out[ID] = x; } };"
KEEP = """struct Keep {
    private_memory<int> &kept; int add;
    Keep(private_memory<int> &memory, int n) : kept(memory), add(n) {}
    void operator()(AT) const { kept(it) = ID + add; }
};"""
HALVE = """template <class F> void halve(group<1> g, int n, F &&each) {
    for (; n > 0; n /= 2) { if (n == 2) continue; EACH(each(i, n)); }
}"""
COPY_IN = "g.async_work_group_copy(local_ptr<int>(t), global_ptr<int>(out + 4 * g[0]), 4).wait()"
PROGRAMS = {
    "a group's copy at work-group scope": (
        f"int t[4]; EACH(out[i] = i); {COPY_IN}; EACH(out[i] = t[3 - i % 4]);",
        [3, 2, 1, 0, 7, 6, 5, 4],
    ),
    "a copy that a lambda took": (
        """int x = 1; auto body = [=](AT) { out[ID] = x; };
        x = 2; LOOP(body);""",
        [1] * 8,
    ),
    "a copy of what the loop changes": (
        """int x = 1, *p = &x;
        LOOP([=](AT) { out[ID] = x; if (ID % 4 == 0) *p = 2; });""",
        [1] * 8,
    ),
    "a range with an effect": (
        "int n = 0; LOOP(range<1>(++n + 1), [&](AT) { out[ID] = n; });",
        [1, 1, 0, 0] * 2,
    ),
    "a range that the loop changes": (
        """range<1> n(3);
        LOOP(n, [&](AT) { out[ID] = 1; if (ID % 4 == 0) n[0] = 0; });""",
        [1, 1, 1, 0] * 2,
    ),
    "an init-capture": (
        "int n = 5; LOOP([&, k = n++](AT) { out[ID] = 10 * k + n; });",
        [56] * 8,
    ),
    "a functor": (
        "int n = 5; LOOP(Store{out, n++}); EACH(out[i] += n);",
        [11] * 8,
        STORE,
    ),
    "a mutable lambda": (
        """auto next = [n = 0]() mutable { return ++n; }; next();
        EACH(auto own = next; out[i] = own());""",
        [2] * 8,
    ),
    "an array of private_memory": (
        "private_memory<int> m[2] = {{g}, {g}}; EACH(m[1](it) = i); EACH(out[i] = m[1](it));",
        OWN_IDS,
    ),
    "a member that is private_memory": (
        "Both b(g); EACH(b.y(it) = i); EACH(out[i] = b.y(it));",
        OWN_IDS,
        "struct Both { private_memory<int> x, y; Both(group<1> g) : x(g), y(g) {} };",
    ),
    "other names for private_memory": (
        """private_memory<int> m[2] = {{g}, {g}}; int k = 1; auto &r = m[k]; auto *p = m + k--;
        EACH(r(it) = i); EACH(out[i] = (*p)(it) + k);""",
        OWN_IDS,
    ),
    "a functor over private_memory": (
        """private_memory<int> m(g); int n = 0; LOOP(Keep(m, n++));
        EACH(out[i] = m(it));""",
        OWN_IDS,
        KEEP,
    ),
    "a pointer into a capture": (
        """int k = 1; const int *p = table.data() + k; auto &r = table[k++];
        EACH(out[i] = p[1] + r);""",
        [50] * 8,
    ),
    "temporaries that a variable keeps alive": (
        """int k = 2; std::initializer_list<int> list{k++, k}; int &&r = k + 1; r++;
        for (int n : {k, 10}) EACH(out[i] += n * r + list.begin()[1]);""",
        [71] * 8,
    ),
    "a lambda inside a variable of the group": (
        "std::pair both(4, [&](int i) { out[i] = table[0]; }); EACH(both.second(i));",
        [10] * 8,
    ),
    "a lambda that helpers hand on": (
        "outer(g, [&](AT) { out[ID] = table[1]; });",
        [20] * 8,
        """template <class F> void inner(group<1> g, F f) { LOOP(f); }
        template <class F> void outer(const group<1> &g, const F &f) { inner(g, f); }""",
    ),
    "a loop in a helper": (
        "halve(g, 8, [&](int i, int n) { out[i] += n; });",
        [13] * 8,
        HALVE,
    ),
    "a loop in a lambda": (
        """private_memory<int> m(g); int calls = 0; EACH(m(it) = i);
        auto add = [&](int n) { calls++; EACH(m(it) += n * calls); };
        add(calls + 1); add(-calls); EACH(out[i] = m(it) + 1);""",
        OWN_IDS,
    ),
    "a loop in a member of a temporary": (
        "Stage{out}.run(g);",
        [3] * 8,
        "struct Stage { int *out, n = 2; void run(group<1> g) { n++; EACH(out[i] = n); } };",
    ),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_all_work_items_see_what_happened_once(queue, name):
    body, expected, *before = PROGRAMS[name]
    kernel, out = hierarchical(body, *before), np.zeros(8, np.int32)
    given = {"out": out, "table": [10, 20, 30]}
    run(queue, kernel, (8,), (4,), **{each.name: given[each.name] for each in kernel.parameters})
    assert out.tolist() == expected


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("private_memory<int> a(g), b(g); std::swap(a, b);", "this use of private_memory"),
        ("private_memory<int> a(g); auto *p = &a; p = nullptr;", "this use of private_memory"),
        ("struct { private_memory<int> m; int n; } s{g, 0}; EACH(s.n = 1);", "holds both"),
        ("group_barrier(g);", "runs only once"),
        ("*out = reduce_over_group(g, 1, plus<>());", "runs only once"),
        (f"int t[4]; {COPY_IN}; EACH({COPY_IN});", "both at work-group scope and in a work-item"),
        ("auto other = g; other = g;", "assigning to this group"),
        ("const int &n = std::pair(1, *out).second;", "to a temporary"),
        ("auto f = [&] { EACH(out[i] = 1); }; f(); EACH(f());", "anywhere but in a statement"),
        ("auto f = [&] { EACH(out[i] = 1); return 1; }; int n = f();", "anywhere but"),
    ],
)
def test_what_cannot_happen_once_is_refused(body, message):
    with pytest.raises(sycl2ptx.CompileError, match=message):
        hierarchical(body + "EACH(out[i] = 0);")
