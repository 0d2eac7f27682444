// atomic_fence is one fence of its scope, sequentially consistent only if asked.
// A relaxed one is none.
// RUN: %ptx(sm_75) | FileCheck %s --implicit-check-not='{{fence\.|membar}}'
// RUN: %ptx(sm_100) | FileCheck %s --implicit-check-not='{{fence\.|membar}}'
#include <sycl/sycl.hpp>
using namespace sycl;
using O = memory_order;
using S = memory_scope;

// The stores keep LLVM from merging neighbouring fences.
void run(queue &q, volatile int *n) {
  q.single_task([=] {
    *n = 0, atomic_fence(O::relaxed, S::system);
    *n = 1, atomic_fence(O::acquire, S::sub_group);   // CHECK: fence.acq_rel.cta
    *n = 2, atomic_fence(O::release, S::device);      // CHECK: fence.acq_rel.gpu
    *n = 3, atomic_fence(O::acq_rel, S::work_group);  // CHECK: fence.acq_rel.cta
    *n = 4, atomic_fence(O::acq_rel, S::system);      // CHECK: fence.acq_rel.sys
    *n = 5, atomic_fence(O::seq_cst, S::work_group);  // CHECK: fence.sc.cta
    *n = 6, atomic_fence(O::seq_cst, S::device);      // CHECK: fence.sc.gpu
    *n = 7, atomic_fence(O::seq_cst, S::system);      // CHECK: fence.sc.sys
  });
}
