// Two required sizes, or a required size above the maximum, are errors. Any other repeated
// attribute only warns.
// RUN: not %sycl2ptx %s 2>&1 | FileCheck %s %no-other-diagnostics
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line) {
  // CHECK: :[[# @LINE + 5]]:9: warning: 'intel::max_work_group_size(1, 1, 64)' conflicts with the
  // CHECK-SAME: earlier 'intel::max_work_group_size(1, 1, 32)', and is ignored
  // CHECK-SAME: [-Wignored-attributes]
  // CHECK: :[[# @LINE + 1]]:41: note: the earlier one is here
  q.parallel_for(line, [](nd_item<1>) [[intel::max_work_group_size(1, 1, 32)]]
      [[intel::max_work_group_size(1, 1, 64)]] {});

  // CHECK: :[[# @LINE + 4]]:9: error: 'sycl::reqd_work_group_size(1, 1, 8)' conflicts with the
  // CHECK-SAME: earlier 'sycl::reqd_work_group_size(8)'
  // CHECK: :[[# @LINE + 1]]:41: note: the earlier one is here
  q.parallel_for(line, [](nd_item<1>) [[sycl::reqd_work_group_size(8)]]
      [[sycl::reqd_work_group_size(1, 1, 8)]] {});

  // CHECK: :[[# @LINE + 5]]:9: error: 'sycl::reqd_work_group_size(64)' conflicts with
  // CHECK-SAME: 'intel::max_work_group_size(1, 1, 32)': 64 is above 32 (sizes are compared from
  // CHECK-SAME: the right)
  // CHECK: :[[# @LINE + 1]]:41: note: the maximum is here
  q.parallel_for(line, [](nd_item<1>) [[intel::max_work_group_size(1, 1, 32)]]
      [[sycl::reqd_work_group_size(64)]] {});
}
