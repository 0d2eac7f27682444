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


def test_a_work_item_loop_in_a_helper_is_refused():
    with pytest.raises(sycl2ptx.CompileError, match="'parallel_for_work_item' outside the body"):
        only_kernel("""
        void helper(group<1> g, int *p) { g.parallel_for_work_item([&](h_item<1>) { *p = 1; }); }
        void f(handler &h, int *p) {
          h.parallel_for_work_group(range<1>(1), [=](group<1> g) { helper(g, p); });
        }""")
