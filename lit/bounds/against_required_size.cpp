// An outside maximum that the required size does not fit is dropped, with a warning.
// RUN: %sycl2ptx %s --policy override --max-work-group-size 1,1,32 2>&1 \
// RUN:   | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line) {
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: warning: {{.*}} [-Wignored-attributes]
  q.parallel_for(line, [](nd_item<1>) [[sycl::reqd_work_group_size(64)]] {});
}

// CHECK: .reqntid 64{{$}}
