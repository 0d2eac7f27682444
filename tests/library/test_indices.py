import numpy as np
import pytest
from support.library import build, check, holds

import sycl2ptx

SHAPES = [((12,), (4,)), ((6, 20), (3, 5)), ((4, 9, 20), (2, 3, 4))]


@pytest.mark.parametrize(("size", "local"), SHAPES)
def test_nd_item_and_group(queue, size, local):
    dimensions = len(size)
    position = np.indices(size)
    counts = [whole // part for whole, part in zip(size, local, strict=True)]
    group, within = zip(*map(np.divmod, position, local), strict=True)
    cases = {
        "it.get_global_linear_id()": np.ravel_multi_index(position, size),
        "it.get_local_linear_id()": np.ravel_multi_index(within, local),
        "it.get_group_linear_id()": np.ravel_multi_index(group, counts),
        "g.get_local_linear_range()": np.prod(local),
        "g.get_group_linear_range()": np.prod(counts),
        "g.leader()": sum(within) == 0,
    }
    for d in range(dimensions):
        queries = {
            "it.get_global_id": position[d],
            "it.get_local_id": within[d],
            "it.get_group": group[d],
            "g.get_group_id": group[d],
            "it.get_global_range": size[d],
            "it.get_local_range": local[d],
            "it.get_group_range": counts[d],
        }
        for query, value in queries.items():
            cases |= {f"{query}({d})": value, f"{query}()[{d}]": value}
        cases[f"it.get_nd_range().get_group_range()[{d}]"] = counts[d]
        cases[f"here::get_nd_item<{dimensions}>().get_global_id({d})"] = position[d]
    before = "namespace here = ext::oneapi::this_work_item;"
    check(queue, cases, size, local, setup="auto g = it.get_group();", before=before)


def test_item_reports_the_range_that_was_asked_for(queue):
    kernel = build("""
        void launch(queue& q, long* out) {
          q.parallel_for(range<2>(5, 7), [=](item<2> it) {
            id<2> at = it;
            out[it.get_linear_id()] = at[0] * 1000 + it[1] * 100 + it.get_range().size();
          });
        }""")
    out = np.zeros((5, 7), np.int64)
    queue.launch(kernel, (5, 7), args={"out": out})
    queue.wait()
    row, column = np.indices(out.shape)
    np.testing.assert_array_equal(out, row * 1000 + column * 100 + 35)


def test_indices_and_groups_compare_by_value(queue):
    kernel = build("""
        void launch(queue& q, bool* out) {
          q.parallel_for(range<2>(2, 3), [=](item<2> it) {
            item<2, false> copy = it;
            nd_item<2> whole = experimental::this_nd_item<2>();
            nd_range<1> a(8, 2), b(8, 4);
            out[it.get_linear_id()] = it == it && !(copy != copy) && a == a && a != b &&
                whole == whole && whole.get_group() == whole.get_group() &&
                !(whole.get_sub_group() != whole.get_sub_group());
          });
        }""")
    out = np.zeros((2, 3), bool)
    queue.launch(kernel, (2, 3), args={"out": out})
    queue.wait()
    assert out.all()


def test_id_and_range_arithmetic(queue):
    holds(
        queue,
        "a + b == id<2>(9, 12) && a - 1 == id<2>(6, 8) && 20 - a == id<2>(13, 11)",
        "a * r == id<2>(28, 45) && r * a == id<2>(28, 45) && a % b == id<2>(1, 0)",
        "(a << 1) == id<2>(14, 18) && (a > 7) == id<2>(0, 1) && a != b",
        "r / 2 == range<2>(2, 2) && r.size() == 20 && range(2, 3, 4).size() == 24",
        "(a += b) == id<2>(9, 12) && a++ == id<2>(9, 12) && --a == id<2>(9, 12)",
        "(a -= {1, 2}) == id<2>(8, 10)",
        "id<3>() == id(0, 0, 0)",
        setup="id<2> a(7, 9), b{2, 3}; range r{4, 5};",
    )


def test_a_one_dimensional_id_acts_as_a_number(queue):
    n = np.arange(8)
    cases = {
        "at * 0.5f": n / np.float64(2),
        "0.25 + at": n + 0.25,
        "at < 2.5": n < 2.5,
        "at / 2 + 1": n // 2 + 1,
        "at == 3": n == 3,
        "at % 2 == 0 && at > 2 ? 1 : 0": (n % 2 == 0) & (n > 2),
        "xs[at] + *(xs + at)": 2 * n,
        "sycl::min(at + 1, size_t(4))": np.minimum(n + 1, 4),
    }
    check(queue, cases, setup="id<1> at = it.get_global_id();", x=n)


def test_older_spellings(queue):
    setup = """
        cl::sycl::nd_item<1> old = experimental::this_nd_item<1>();
        old.barrier(cl::sycl::access::fence_space::local_space);
        old.mem_fence();
        old.mem_fence<access::mode::read_write>();
        cl::sycl::uint group = old.get_group().get_id(0);"""
    check(queue, {"group": np.arange(8) // 4}, (8,), (4,), setup=setup)


@pytest.mark.parametrize("held", ["sycl::nd_item<1>", "sycl::sub_group"])
def test_a_position_cannot_be_shared_through_memory(held):
    source = f"""#include <sycl/sycl.hpp>
    struct Saved {{ {held} where; }};
    void f(sycl::queue &q, Saved *saved, bool *same) {{
      q.single_task([=] {{ *same = saved[0].where == saved[1].where; }});
    }}"""
    with pytest.raises(sycl2ptx.CompileError, match=f"'saved' leads to a '{held}'"):
        sycl2ptx.compile(source)
