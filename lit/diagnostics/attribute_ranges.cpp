// Sizes are positive, and counts and the product of sizes fit in 32 bits. Every bad argument is
// reported.
// RUN: not %sycl2ptx %s 2>&1 | FileCheck %s %no-other-diagnostics
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line, nd_range<2> plane) {
  // CHECK: :[[# @LINE + 4]]:68: error: 'intel::max_work_group_size' needs a size from 1 to
  // CHECK-SAME: 2,147,483,647, not 0
  // CHECK: :[[# @LINE + 2]]:74: error: 'intel::max_work_group_size' needs a size from 1 to
  // CHECK-SAME: 2,147,483,647, not -1
  q.parallel_for(line, [](nd_item<1>) [[intel::max_work_group_size(0, 1, -1)]] {});

  // CHECK: :[[# @LINE + 2]]:68: error: 'sycl::reqd_work_group_size' needs a size from 1 to
  // CHECK-SAME: 2,147,483,647, not 2147483648
  q.parallel_for(line, [](nd_item<1>) [[sycl::reqd_work_group_size(2147483648)]] {});

  // CHECK: :[[# @LINE + 2]]:71: error: 'intel::max_work_groups_per_mp' needs a count from 0 to
  // CHECK-SAME: 4,294,967,295, not -1
  q.parallel_for(line, [](nd_item<1>) [[intel::max_work_groups_per_mp(-1)]] {});

  // CHECK: :[[# @LINE + 2]]:42: error: 'intel::max_work_group_size(1, 4, 1073741825)' is
  // CHECK-SAME: 4,294,967,300 work-items, which 32 bits cannot count
  q.parallel_for(plane, [](nd_item<2>) [[intel::max_work_group_size(1, 4, 1073741825)]] {});
}
