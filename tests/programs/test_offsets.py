"""Launches with an offset, which SYCL 2020 deprecates and older programs use."""

import numpy as np
from support.programs import kernels_of, run

SOURCE = """
void note(long *out) {
  const auto it = ext::oneapi::this_work_item::get_nd_item<2>();
  long *own = out + 3 * it.get_global_linear_id();
  own[0] = it.get_global_id(0), own[1] = it.get_global_id()[1];
  own[2] = 100 * it.get_offset()[0] + it.get_nd_range().get_offset()[1];
}
void f(queue &q, long *out, id<2> from) {
  const range<2> all(2, 4), each(1, 2);
  q.parallel_for<class moved>(nd_range<2>(all, each, from), [=](nd_item<2> it) {
    it.barrier();
    note(out);
  });
  q.parallel_for<class plain>(nd_range<2>(all, each, {0, 0}), [=](nd_item<2>) { note(out); });
  q.parallel_for<class ranged>(all, from, [=](item<2> it) {
    long *own = out + 3 * it.get_linear_id();
    own[0] = it[0], own[1] = it[1], own[2] = 100 * it.get_offset()[0] + it.get_offset()[1];
  });
}"""


def test_ids_start_at_the_offset_only_in_a_kernel_that_has_one(queue):
    kernels = kernels_of(SOURCE)
    assert [each.name for each in kernels["plain"].parameters] == ["out"]
    far = 2**40
    for name, sizes, offset in (
        ("moved", [(2, 4), (1, 2)], {"offset0": far, "offset1": 7}),
        ("ranged", [(2, 4)], {"offset0": far, "offset1": 7}),
        ("plain", [(2, 4), (1, 2)], {}),
    ):
        out = np.zeros((8, 3), np.int64)
        run(queue, kernels[name], *sizes, out=out, **offset)
        y, x = offset.values() or (0, 0)
        assert out.tolist() == [[y + i // 4, x + i % 4, 100 * y + x] for i in range(8)], name
