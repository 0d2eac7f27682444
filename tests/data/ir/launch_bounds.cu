// The source of the clang*.ll and clang*.bc files here. README.md has the commands.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

__device__ __attribute__((noinline)) float twice(float x) { return x + x; }

extern "C" __global__ void __launch_bounds__(128) one(float *x) {
  x[__nvvm_read_ptx_sreg_tid_x()] = twice(*x);
}

extern "C" __global__ void __launch_bounds__(128, 4) two(float *x) {
  x[__nvvm_read_ptx_sreg_tid_x()] = 2;
}

extern "C" __global__ void plain(float *x) { x[__nvvm_read_ptx_sreg_tid_x()] = 3; }

__global__ void mangled(float *x) { x[__nvvm_read_ptx_sreg_tid_x()] = 4; }
