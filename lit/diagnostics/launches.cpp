// A launch whose constant sizes must fail gets a warning.
// RUN: %sycl2ptx %s -o %t.ptx 2>&1 | FileCheck %s %no-other-diagnostics
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q) {
  // CHECK: :[[# @LINE + 3]]:5: warning: cannot launch 'Uneven': in SYCL dimension 0 (CUDA's x) the
  // CHECK-SAME: global size 100 is not a multiple of the local size 32; round it up to 128 and let
  // CHECK-SAME: the kernel skip the surplus [-Wlaunch]
  q.parallel_for<class Uneven>(nd_range<1>(100, 32), [](nd_item<1>) {});

  // CHECK: :[[# @LINE + 3]]:5: warning: cannot launch 'Huge': the local size (2048) makes 2048
  // CHECK-SAME: work-items, and a work-group holds at most 1024; use smaller work-groups
  // CHECK-SAME: [-Wlaunch]
  q.parallel_for<class Huge>(nd_range<1>(4096, 2048), [](nd_item<1>) {});

  // CHECK: :[[# @LINE + 3]]:5: warning: cannot launch 'Over': the local size (64) is 64 in SYCL
  // CHECK-SAME: dimension 0 (CUDA's x), where its max_work_group_size(1, 1, 32) allows 32; use
  // CHECK-SAME: smaller work-groups or raise the bound [-Wlaunch]
  q.parallel_for<class Over>(nd_range<1>(64, 64), [](nd_item<1>)
      [[intel::max_work_group_size(1, 1, 32)]] {});

  q.parallel_for<class Fits>(nd_range<1>(64, 32), [](nd_item<1>)
      [[intel::max_work_group_size(1, 1, 32)]] {});
}
