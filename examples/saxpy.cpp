// y = a * x + y: an ordinary SYCL program. sycl2ptx makes its PTX, and sycl2ptx-cxx builds it.
#include <sycl/sycl.hpp>

#include <cstdio>

constexpr int GROUP_SIZE = 256;

// n must be a multiple of GROUP_SIZE.
void saxpy(sycl::queue &q, size_t n, float a, const float *x, float *y) {
  q.parallel_for(sycl::nd_range<1>(n, GROUP_SIZE),
                 [=] [[intel::max_work_group_size(1, 1, GROUP_SIZE),
                       intel::min_work_groups_per_cu(2)]] (sycl::nd_item<1> item) {
                   size_t i = item.get_global_id(0);
                   float scaled = a * x[i];
                   y[i] += scaled;
                 });
}

int main() {
  const size_t n = 1 << 20;
  sycl::queue q;
  float *x = sycl::malloc_shared<float>(n, q);
  float *y = sycl::malloc_shared<float>(n, q);
  for (size_t i = 0; i < n; ++i) {
    x[i] = 1.0f;
    y[i] = 2.0f;
  }

  saxpy(q, n, 3.0f, x, y);
  q.wait();
  size_t wrong = 0;
  for (size_t i = 0; i < n; ++i)
    wrong += y[i] != 5.0f;
  std::printf("%s: y[0] = %g, and %zu of %zu are wrong\n", wrong ? "FAIL" : "PASS", y[0], wrong, n);

  sycl::free(x, q);
  sycl::free(y, q);
  return wrong != 0;
}
