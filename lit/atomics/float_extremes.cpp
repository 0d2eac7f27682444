// A floating minimum or maximum is first tried as an integer's. Negative floats sort backwards.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not='{{atom\.global}}'
#include <sycl/sycl.hpp>
using namespace sycl;

using Atomic = atomic_ref<float, memory_order::relaxed, memory_scope::device>;

void run(queue &q, float *x) {
  // CHECK-LABEL: .entry Maximum(
  // CHECK-NOT:   .cas.
  // CHECK:       atom.global.max.s32
  q.single_task<class Maximum>([=] { Atomic(*x).fetch_max(1); });

  // CHECK-LABEL: .entry NegativeMaximum(
  // CHECK-NOT:   .cas.
  // CHECK:       atom.global.min.u32
  q.single_task<class NegativeMaximum>([=] { Atomic(*x).fetch_max(-1); });

  // CHECK-LABEL: .entry Minimum(
  // CHECK-NOT:   .cas.
  // CHECK:       atom.global.min.s32
  q.single_task<class Minimum>([=] { Atomic(*x).fetch_min(1); });
}
