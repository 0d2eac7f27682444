// Division and square roots are correctly rounded, unless -ffast-math allows less.
// RUN: %ptx(sm_90) | FileCheck %s --check-prefixes=CHECK,PRECISE --implicit-check-not=.approx
// RUN: %ptx(sm_90 -ffast-math) | FileCheck %s --check-prefixes=CHECK,FAST
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, float *x, double *y) {
  // CHECK-LABEL: .entry Float(
  q.single_task<class Float>([=] {
    // PRECISE: sqrt.rn.f32
    // FAST:    sqrt.approx
    x[0] = sycl::sqrt(x[0]);
    // PRECISE: div.rn.f32
    // FAST:    div.{{approx|full}}
    x[1] /= x[2];
  });

  // CHECK-LABEL: .entry Double(
  // PRECISE:     sqrt.rn.f64
  // PRECISE:     div.rn.f64
  q.single_task<class Double>([=] { y[0] = sycl::sqrt(y[0]) / y[1]; });
}
