// An ensemble of Lorenz-96 models, one to a work-item, advanced with fourth-order Runge-Kutta.
// Each work-item keeps three copies of its model in registers. See docs/report.md.
#include <sycl/sycl.hpp>

constexpr int variables = 24;
constexpr float forcing = 8, dt = 0.01f;

// One Runge-Kutta stage: adds the slope at `probe` to `sum`, and moves `probe` along it from `x`.
inline void stage(const float *x, float *probe, float *sum, float weight, float reach) {
  float slope[variables];
#pragma unroll
  for (int i = 0; i < variables; ++i) {
    auto at = [&](int offset) { return probe[(i + offset + variables) % variables]; };
    slope[i] = (at(1) - at(-2)) * at(-1) - at(0) + forcing;
  }
#pragma unroll
  for (int i = 0; i < variables; ++i) {
    sum[i] += weight * slope[i];
    probe[i] = x[i] + reach * slope[i];
  }
}

// `state` holds one row for each variable and one column for each model.
void lorenz96(sycl::queue &queue, float *state, size_t models, size_t group_size, int steps) {
  queue.parallel_for(sycl::nd_range<1>(models, group_size), [=](sycl::nd_item<1> item) {
    float *column = state + item.get_global_id(0);
    size_t stride = item.get_global_range(0);
    float x[variables], probe[variables], sum[variables];
#pragma unroll
    for (int i = 0; i < variables; ++i) x[i] = column[i * stride];

    for (int step = 0; step < steps; ++step) {
#pragma unroll
      for (int i = 0; i < variables; ++i) probe[i] = sum[i] = x[i];
      stage(x, probe, sum, dt / 6, dt / 2);
      stage(x, probe, sum, dt / 3, dt / 2);
      stage(x, probe, sum, dt / 3, dt);
      stage(x, probe, sum, dt / 6, 0);
#pragma unroll
      for (int i = 0; i < variables; ++i) x[i] = sum[i];
    }

#pragma unroll
    for (int i = 0; i < variables; ++i) column[i * stride] = x[i];
  });
}
