// RUN: %sycl2ptx %s --max-work-group-size 2,4,8 --max-registers 40 -o %t.ptx
// RUN: FileCheck %s < %t.ptx && %ptxas -arch=sm_90 %t.ptx
#include <sycl/sycl.hpp>

void fill(sycl::queue &q, sycl::nd_range<3> range, int *out) {
  q.parallel_for(range, [=] [[intel::max_work_group_size(4, 8, 16),
                              intel::min_work_groups_per_cu(3)]] (sycl::nd_item<3>) { *out = 1; });
}

// CHECK-LABEL: .entry fill
// CHECK:       .maxntid 8, 4, 2
// CHECK-NEXT:  .minnctapersm 3
// CHECK-NEXT:  .maxnreg 40
// CHECK-NEXT:  {
