// A small whole program, for the time that it takes to build. sum.cu is its twin.
#include <sycl/sycl.hpp>

#include <iostream>
#include <vector>

int main() {
  constexpr size_t n = 1024;
  std::vector<float> values(n, 1.5f);
  sycl::queue q{sycl::property::queue::in_order{}};
  float *x = sycl::malloc_device<float>(n, q);
  q.memcpy(x, values.data(), n * sizeof(float));
  q.parallel_for(sycl::nd_range<1>(n, 256), [=](sycl::nd_item<1> item) {
    const size_t i = item.get_global_id(0);
    x[i] += i;
  });
  q.memcpy(values.data(), x, n * sizeof(float)).wait();
  sycl::free(x, q);
  std::cout << values.back() << '\n';
}
