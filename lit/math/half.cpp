// Arithmetic on half uses the 16-bit instructions. Its functions compute in float.
// RUN: %ptx(sm_75) | FileCheck %s
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, half *h) {
  // CHECK-LABEL: .entry Sum(
  // CHECK-NOT:   cvt.
  // CHECK:       add{{(.rn)?}}.f16
  q.single_task<class Sum>([=] { h[0] += h[1]; });

  // CHECK-LABEL: .entry Root(
  // CHECK:       cvt.f32.f16
  // CHECK:       sqrt.rn.f32
  // CHECK:       cvt.rn.f16.f32
  q.single_task<class Root>([=] { *h = sycl::sqrt(*h); });
}
