// A size in a dimension that the kernel lacks is probably in CUDA's order.
// RUN: %sycl2ptx %s -o %t.ptx 2>&1 | FileCheck %s %no-other-diagnostics
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line, nd_range<2> plane) {
  // CHECK: :[[# @LINE + 4]]:41: warning: 'intel::max_work_group_size(32, 1, 1)' has a size above 1
  // CHECK-SAME: in a dimension that this 1-dimensional kernel does not have; in SYCL the last size
  // CHECK-SAME: is CUDA's x; did you mean 'intel::max_work_group_size(1, 1, 32)'?
  // CHECK-SAME: [-Wdimension-order]
  q.parallel_for(line, [](nd_item<1>) [[intel::max_work_group_size(32, 1, 1)]] {});

  // CHECK: :[[# @LINE + 3]]:42: warning: 'sycl::reqd_work_group_size(2, 4, 8)' has a size above 1
  // CHECK-SAME: in a dimension that this 2-dimensional kernel does not have; in SYCL the last size
  // CHECK-SAME: is CUDA's x [-Wdimension-order]
  q.parallel_for(plane, [](nd_item<2>) [[sycl::reqd_work_group_size(2, 4, 8)]] {});

  q.parallel_for(plane, [](nd_item<2>) [[intel::max_work_group_size(1, 4, 8)]] {});
}
