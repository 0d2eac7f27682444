// The twin of sum.cpp.
#include <iostream>
#include <vector>

__global__ void add_index(float *x) {
  const size_t i = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
  x[i] += i;
}

int main() {
  constexpr size_t n = 1024;
  std::vector<float> values(n, 1.5f);
  float *x;
  cudaMalloc(&x, n * sizeof(float));
  cudaMemcpy(x, values.data(), n * sizeof(float), cudaMemcpyHostToDevice);
  add_index<<<n / 256, 256>>>(x);
  cudaMemcpy(values.data(), x, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(x);
  std::cout << values.back() << '\n';
}
