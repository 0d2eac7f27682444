// A loop is unrolled as its pragma says, and without one if that puts a private array in registers.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=.local
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, int *out, const int *in, float *x) {
  // CHECK-LABEL: .entry Unrolled(
  // CHECK-NOT:   bra
  q.single_task<class Unrolled>([=] {
#pragma unroll
    for (int i = 0; i < 200; ++i) out[i] = in[i] * (in[i + 1] + i);
  });

  // CHECK-LABEL: .entry Rolled(
  // CHECK:       .pragma "nounroll"
  q.single_task<class Rolled>([=] {
#pragma unroll 1
    for (int i = 0; i < 4; ++i) out[i] = in[i] + i;
  });

  // CHECK-LABEL: .entry PrivateArray(
  q.single_task<class PrivateArray>([=] {
    float v[48];
    for (int j = 0; j < 48; ++j) v[j] = x[j * 64] * x[j] + x[j + 48] / x[j + 96];
    for (int j = 0; j < 48; ++j) x[j * 64] = v[47 - j] / v[j] + v[(j + 7) % 48];
  });
}
