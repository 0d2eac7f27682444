// The Lorenz-96 model, which the CUDA original and its SYCL port share. See docs/walkthrough.md.
#pragma once

#ifdef __CUDACC__
#define ON_DEVICE __device__ inline
#else
#define ON_DEVICE inline
#endif

constexpr int variables = 20;
constexpr float forcing = 8, dt = 0.01f;

// One Runge-Kutta stage: adds the slope at `probe` to `sum`, and moves `probe` along it from `x`.
ON_DEVICE void stage(const float *x, float *probe, float *sum, float weight, float reach) {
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

// Advances the model whose variables lie `stride` apart, keeping three copies of it in registers.
ON_DEVICE void integrate(float *model, int stride, int steps) {
  float x[variables], probe[variables], sum[variables];
#pragma unroll
  for (int i = 0; i < variables; ++i) x[i] = model[i * stride];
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
  for (int i = 0; i < variables; ++i) model[i * stride] = x[i];
}
