// Math is precise unless asked otherwise, and libdevice leaves nothing to link.
// RUN: %sycl2ptx %s -o %t.ptx && FileCheck %s --check-prefixes=CHECK,PRECISE < %t.ptx
// RUN: %ptxas -arch=sm_90 %t.ptx
// RUN: %sycl2ptx %s -ffast-math -o %t.ptx && FileCheck %s --check-prefixes=CHECK,FAST < %t.ptx
// RUN: %ptxas -arch=sm_90 %t.ptx
// RUN: %sycl2ptx %s -O0 -o %t.ptx && %ptxas -arch=sm_90 %t.ptx
#include <cmath>
#include <sycl/sycl.hpp>

// CHECK-NOT: .extern .func

void run(sycl::queue &q, float *x, double *y) {
  // CHECK-LABEL: .entry Root(
  // PRECISE:     sqrt.rn.f32
  q.single_task<class Root>([=] { *x = sycl::sqrt(*x); });

  // CHECK-LABEL: .entry Quotient(
  // PRECISE:     div.rn.f32
  // FAST:        div.{{(approx|full)}}
  q.single_task<class Quotient>([=] { x[0] /= x[1]; });

  // CHECK-LABEL: .entry Native(
  // CHECK:       sin.approx
  q.single_task<class Native>([=] { *x = sycl::native::sin(*x); });

  // CHECK-LABEL: .entry Double(
  // CHECK:       fma.rn.f64
  q.single_task<class Double>([=] { *y = std::exp(*y) * cos(*y); });
}
