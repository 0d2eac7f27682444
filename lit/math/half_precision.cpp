// half_precision:: takes an approximate instruction only where that meets its error bound.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not='{{(sin|lg2)\.approx}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, float *x) {
  // CHECK-LABEL: .entry Root(
  // CHECK:       sqrt.approx
  q.single_task<class Root>([=] { *x = half_precision::sqrt(*x); });

  // CHECK-LABEL: .entry Power(
  // CHECK:       ex2.approx
  q.single_task<class Power>([=] { *x = half_precision::exp2(*x); });

  // CHECK-LABEL: .entry Exact(
  q.single_task<class Exact>([=] { *x = half_precision::sin(x[0]) + half_precision::log(x[1]); });
}
