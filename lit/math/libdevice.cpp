// Transcendental functions are libdevice's, linked in at every level, and precise unless asked.
// RUN: %ptx(sm_75) | FileCheck %s --check-prefixes=CHECK,PRECISE --implicit-check-not=.extern
// RUN: %ptx(sm_120 -ffast-math) \
// RUN:   | FileCheck %s --check-prefixes=CHECK,FAST --implicit-check-not=.extern
// RUN: %ptx(sm_90 -O0) | FileCheck %s --check-prefix=O0 --implicit-check-not=.extern
#include <cmath>
#include <sycl/sycl.hpp>

// O0: .entry Float(
void run(sycl::queue &q, float *x, double *y) {
  // CHECK-LABEL: .entry Float(
  // PRECISE-NOT: {{sin|sqrt}}.approx
  // FAST:        sin.approx
  q.single_task<class Float>([=] { *x = sycl::sin(x[0]) + sycl::hypot(x[1], x[2]); });

  // CHECK-LABEL: .entry Double(
  // CHECK:       fma.rn.f64
  q.single_task<class Double>([=] { *y = std::exp(*y) * cos(*y); });
}
