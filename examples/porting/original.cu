// The CUDA original: an ensemble of Lorenz-96 models, one to a thread.
#include <cstdio>

#include "lorenz96.hpp"

// Each model starts at rest, but for a nudge of its own.
__global__ void __launch_bounds__(256, 4) perturb(float *state, int models) {
  int model = blockIdx.x * blockDim.x + threadIdx.x;
  for (int i = 0; i < variables; ++i) state[i * models + model] = forcing;
  state[model] += float(model + 1) / models;
}

__global__ void __launch_bounds__(1024) advance(float *state, int models, int steps) {
  integrate(state + blockIdx.x * blockDim.x + threadIdx.x, models, steps);
}

int main() {
  int models = 4096, steps = 20;
  float *state;
  cudaError_t error = cudaMallocManaged(&state, sizeof(float) * variables * models);
  if (!error) {
    perturb<<<models / 256, 256>>>(state, models);
    advance<<<models / 1024, 1024>>>(state, models, steps);
    error = cudaGetLastError();
  }
  if (error || (error = cudaDeviceSynchronize())) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
    return 1;
  }
  std::printf("the last model's first variable is %.3f\n", state[models - 1]);
  cudaFree(state);
}
