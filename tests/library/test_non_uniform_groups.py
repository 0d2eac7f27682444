"""Groups of some of a sub-group's lanes, against what NumPy computes for the same lanes."""

import numpy as np
import pytest
from support.library import PRELUDE, check, run, source_of
from support.targets import at, failure, kernel

import sycl2ptx

SIZE = 56  # so the second sub-group is short
N = np.arange(SIZE)
X = (N * 37 % 23).astype(np.int32)
SETUP = "using namespace experimental; auto sg = it.get_sub_group(); int lane = i % 32;"
ALGORITHMS = {
    "g.get_local_id()[0]": lambda x: np.arange(len(x)),
    "g.get_local_range()[0] * 2 + g.leader()": lambda x: 2 * len(x) + (np.arange(len(x)) == 0),
    "group_broadcast(g, x)": lambda x: x[0],
    "select_from_group(g, long(x), g.get_local_linear_range() - 1)": lambda x: x[-1],
    "shift_group_left(g, x)": lambda x: [*x[1:], x[-1]],
    "shift_group_right(g, x, 2)": lambda x: [*x[:2], *x[:-2]],
    "any_of_group(g, x == 5) + 2 * all_of_group(g, x < 20)": lambda x: (5 in x) + 2 * all(x < 20),
    "reduce_over_group(g, x, maximum<>())": max,
    "reduce_over_group(g, float(x), 3.f, plus<>())": lambda x: 3 + sum(x),
    "inclusive_scan_over_group(g, x, plus<>())": np.cumsum,
    "exclusive_scan_over_group(g, x, 7, plus<>())": lambda x: 7 + np.cumsum(x) - x,
    "joint_reduce(g, xs, xs + 40, plus<>())": lambda x: X[:40].sum(),
}


def by_group(function, keys):
    """Work-items of one sub-group are in the same group if their keys are equal."""
    result, keys = np.zeros(SIZE, np.int64), np.asarray(keys) * 2 + N // 32
    for key in set(keys):
        result[keys == key] = function(X[keys == key])
    return result


@pytest.mark.parametrize(
    ("group", "keys", "ids", "count"),
    [
        ("get_ballot_group(sg, x % 3 == 1)", X % 3 == 1, X % 3 == 1, 2),
        ("get_fixed_size_group<8>(sg)", N // 8, N % 32 // 8, np.where(N < 32, 4, 3)),
    ],
)
def test_algorithms(queue, group, keys, ids, count):
    cases = {text: by_group(function, keys) for text, function in ALGORITHMS.items()}
    cases |= {"g.get_group_id()[0]": ids, "g.get_group_linear_range()": count}
    check(queue, cases, setup=f"{SETUP} auto g = {group}; group_barrier(g);", x=X)


def test_parts_of_parts_go_their_own_ways(queue):
    setup = f"""{SETUP}
        auto eight = chunked_partition<8>(sg);
        auto side = binary_partition(eight, x % 2);
        static_assert(is_group_v<decltype(side)> && is_user_constructed_group_v<decltype(eight)>);
        int result = 0;
        if (x % 2) result = reduce_over_group(side, x, plus<>());
        else for (int k = 0; k <= lane / 8; ++k) result -= group_broadcast(side, x);"""
    keys = N // 8 * 2 + X % 2
    firsts = by_group(lambda x: x[0], keys) * (N % 32 // 8 + 1)
    cases = {
        "result": np.where(X % 2, by_group(sum, keys), -firsts),
        "permute_group_by_xor(chunked_partition<2>(eight), x, 1)": X[N ^ 1],
    }
    check(queue, cases, setup=setup, x=X)


def test_an_opportunistic_group_shares_out_a_counter(queue):
    before = "auto here() { return experimental::this_kernel::get_opportunistic_group(); }"
    body = """
        #define TAKE(COUNTER) { \\
          auto g = here(); \\
          atomic_ref<int, memory_order::relaxed, memory_scope::device> taken(counters[COUNTER]); \\
          int first = g.leader() ? taken.fetch_add(g.get_local_linear_range()) : 0; \\
          out[i] = group_broadcast(g, first) + g.get_local_linear_id(); }
        if (i % 3 == 0) TAKE(0) else if (i % 3 == 1) TAKE(1)"""
    out, counters = np.zeros(SIZE, np.int32), np.zeros(2, np.int32)
    run(queue, body, (SIZE,), before=before, out=out, counters=counters)
    assert counters.tolist() == [19, 19]
    assert sorted(out[::3]) == sorted(out[1::3]) == [*range(19)]


TANGLED = """
struct Scoped { int *count; ~Scoped() { ++*count; } };
int together(sub_group sg, int x) {
  return reduce_over_group(experimental::get_tangle_group(sg), x, plus<>());
}
int with_returns(sub_group sg, int x) {
  int count = 0;
  Scoped scoped{&count};
  for (int k = 0; k < x % 3; ++k) if (x == 7) return -1;
  int sum = together(sg, x);
  for (int k = 0; k < x % 4; ++k) if (x == 9) return -2; else if (k == 2) sum += together(sg, 1);
  return sum;
}"""


def test_a_tangle_holds_exactly_those_that_came_the_same_way(queue):
    setup = f"""{SETUP}
        int by_trip = 0, by_case = 0, by_goto = 0, trips = 0;
        int at_first = entangle(sg).get_local_linear_range();
        while (true) {{
          if (trips++ < x % 3) continue;
          by_trip = together(sg, x);
          break;
        }}
        switch (x % 4) {{
          case 0: by_case = together(sg, 100);
          case 1: by_case += together(sg, 1); break;
          default: by_case = entangle(sg).get_local_linear_range();
        }}
        if (x % 2) goto middle;
        again: --trips;
        middle: by_goto += together(sg, 1);
        if (trips > 1) goto again;"""
    count = lambda keys: by_group(len, keys)  # noqa: E731
    trips = np.maximum(X % 3 + X % 2, 1)  # through `middle`
    cases = {
        "at_first": count(0 * N),
        "by_trip": by_group(sum, X % 3),
        "by_case": count(X % 4 < 2) + 100 * (X % 4 == 0) * count(X % 4),
        "by_goto": sum(count(trips > k) * (trips > k) for k in range(3)),
        "x < 4 || x > 15 ? together(sg, x) : 0": by_group(sum, ends := (X < 4) | (X > 15)) * ends,
        "with_returns(sg, x)": np.select(
            [X == 7, X == 9],
            [-1, -2],
            by_group(sum, X == 7) + (X % 4 == 3) * count(X % 4 + (X == 7)),
        ),
        "together(sg, x)": by_group(sum, 0 * N),
    }
    check(queue, cases, setup=setup, before=TANGLED, x=X)


def test_the_cpu_names_the_members_that_stay_away():
    body = """auto g = syclex::get_fixed_size_group<4>(it.get_sub_group());
        if (l != 6) group_barrier(g);
        group_barrier(it.get_group()); out[i] = 1;"""
    assert failure(kernel("int *out", body), 8, 8, out=np.zeros(8, np.int32)).endswith(
        f"{at(1)}: this sub-group operation is skipped by 1 of the 4 work-items in a non-uniform "
        f"group of work-group 0: work-item 6 went to the work-group barrier at {at(2)}"
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("get_fixed_size_group<12>(it.get_sub_group())", "is 1, 2, 4, 8, 16 or 32"),
        ("get_ballot_group(it.get_group(), true)", "only a sub_group or a non-uniform group"),
    ],
)
def test_what_cannot_be_split_so(call, message):
    with pytest.raises(sycl2ptx.CompileError, match=message):
        sycl2ptx.compile(f"{PRELUDE}\n{source_of(f'experimental::{call};')}")
