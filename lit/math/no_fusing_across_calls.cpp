// No library function fuses its arithmetic with its caller's: modf splits the rounded product.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=fma.
#include <sycl/sycl.hpp>

// CHECK: mul{{.*}}.f32
// CHECK: sub.rn.f32
void run(sycl::queue &q, float a, float b, float *out) {
  q.single_task([=] { out[0] = sycl::modf(a * b, out + 1); });
}
