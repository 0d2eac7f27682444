// A half is added by one instruction.
// Any other 16-bit change swaps those two bytes alone, in a loop.
// RUN: %ptx(sm_75) | FileCheck %s --implicit-check-not='{{atom\.|bra}}'
#include <sycl/sycl.hpp>
using namespace sycl;

template <class T> using Atomic = atomic_ref<T, memory_order::relaxed, memory_scope::device>;

void run(queue &q, half *x) {
  // CHECK-LABEL: .entry Add(
  // CHECK:       atom.global.add.noftz.f16
  q.single_task<class Add>([=] { Atomic<half>(*x) += 1; });

  // CHECK-LABEL: .entry Maximum(
  // CHECK:       atom.relaxed.gpu.cas.b16
  // CHECK:       bra
  q.single_task<class Maximum>([=] { Atomic<half>(*x).fetch_max(1); });
}
