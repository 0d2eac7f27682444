"""These tests need PyTorch, and are skipped without it."""

import pytest
from support.fake_queues import driver  # noqa: F401
from support.launch_kernels import PRELUDE

import sycl2ptx

SOURCE = """
template <class T> void affine(queue q, size_t n, const T *x, const T *w, T *y, float b) {
  q.parallel_for(range<1>(n), [=](id<1> i) { y[i] = x[i] * (w ? w[i] : T(1)) + T(b); });
}
// It only reads `x`, without saying so.
void add(queue q, size_t n, float *x, float *y) {
  q.parallel_for(range<1>(n), [=](id<1> i) { y[i] += x[i]; });
}
void row_sums(handler &h, size_t rows, const float *x, long down, long across, int n, float *y) {
  local_accessor<float> row(n, h);
  h.parallel_for(nd_range<1>(rows * 4, 4), [=](nd_item<1> it) {
    int r = it.get_group(0);
    for (int i = it.get_local_id(0); i < n; i += 4) row[i] = x[r * down + i * across];
    group_barrier(it.get_group());
    y[r] = joint_reduce(it.get_group(), &row[0], &row[0] + n, plus<float>());
  });
}
"""


@pytest.fixture(scope="module")
def kernels():
    return sycl2ptx.compile(PRELUDE + SOURCE).kernels


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    if request.param == "cuda" and not pytest.importorskip("torch").cuda.is_available():
        pytest.skip("PyTorch has no GPU")
    return request.param
