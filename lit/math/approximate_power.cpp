// Under fast math a float's power takes the two approximate instructions; a double's sine reads its
// coefficients in pairs.
// RUN: %ptx(sm_90 -ffast-math) | FileCheck %s
#include <sycl/sycl.hpp>

void run(sycl::queue &q, float *x, double *y) {
  // CHECK-LABEL: .entry Power(
  // CHECK:       lg2.approx
  // CHECK-NOT:   fma
  // CHECK:       ex2.approx
  q.single_task<class Power>([=] { x[0] = sycl::pow(x[1], x[2]); });
  // CHECK-LABEL: .entry Sine(
  // CHECK:       ld.global.nc.v2.b64
  q.single_task<class Sine>([=] { *y = sycl::sin(*y); });
}
