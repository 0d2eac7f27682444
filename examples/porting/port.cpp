// A SYCL port of original.cu. Like most ports, it has lost the launch bounds.
#include <cstdio>
#include <sycl/sycl.hpp>

#include "lorenz96.hpp"

void perturb(float *state, int models, sycl::nd_item<1> item) {
  int model = item.get_global_id(0);
  for (int i = 0; i < variables; ++i) state[i * models + model] = forcing;
  state[model] += float(model + 1) / models;
}

void advance(float *state, int models, int steps, sycl::nd_item<1> item) {
  integrate(state + item.get_global_id(0), models, steps);
}

int main() try {
  int models = 4096, steps = 20;
  sycl::queue queue{sycl::property::queue::in_order()};
  float *state = sycl::malloc_shared<float>(variables * models, queue);
  queue.parallel_for(sycl::nd_range<1>(models, 256),
                     [=](sycl::nd_item<1> item) { perturb(state, models, item); });
  queue.parallel_for(sycl::nd_range<1>(models, 1024),
                     [=](sycl::nd_item<1> item) { advance(state, models, steps, item); });
  queue.wait_and_throw();
  std::printf("the last model's first variable is %.3f\n", state[models - 1]);
  sycl::free(state, queue);
} catch (const sycl::exception &error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
