// The CUDA twin of examples/saxpy.cpp, for startup.py.
#include <cstdio>

constexpr int GROUP_SIZE = 256;

__global__ void __launch_bounds__(GROUP_SIZE, 2) saxpy(float a, const float *x, float *y) {
  size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  float scaled = a * x[i];
  y[i] += scaled;
}

int main() {
  const size_t n = 1 << 20;
  float *x, *y;
  cudaMallocManaged(&x, n * sizeof(float));
  cudaMallocManaged(&y, n * sizeof(float));
  for (size_t i = 0; i < n; ++i) {
    x[i] = 1.0f;
    y[i] = 2.0f;
  }

  saxpy<<<n / GROUP_SIZE, GROUP_SIZE>>>(3.0f, x, y);
  cudaDeviceSynchronize();
  std::printf("y[0] = %g\n", y[0]);

  cudaFree(x);
  cudaFree(y);
}
