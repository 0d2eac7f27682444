// Properties that contradict each other, or have a wrong size, are errors.
// RUN: not %sycl2ptx %s 2>&1 | FileCheck %s %no-other-diagnostics
#include <sycl/sycl.hpp>
using namespace sycl;
using namespace ext::oneapi::experimental;

void run(queue &q, nd_range<2> plane) {
  // CHECK: :[[# @LINE + 3]]:35: error: 'work_group_size<4, 8>' conflicts with
  // CHECK-SAME: 'max_work_group_size<1, 4, 8>': they differ in their number of dimensions
  // CHECK: :[[# @LINE + 1]]:35: note: the maximum is here
  q.parallel_for(plane, properties{work_group_size<4, 8>, max_work_group_size<1, 4, 8>},
                 [](nd_item<2>) {});

  // CHECK: :[[# @LINE + 3]]:35: error: 'work_group_size<8, 4>' conflicts with
  // CHECK-SAME: 'max_work_group_size<4, 8>': 8 is above 4 (sizes are compared from the right)
  // CHECK: :[[# @LINE + 1]]:35: note: the maximum is here
  q.parallel_for(plane, properties{work_group_size<8, 4>, max_work_group_size<4, 8>},
                 [](nd_item<2>) {});

  // CHECK: :[[# @LINE + 3]]:35: error: 'work_group_size<8, 8>' conflicts with
  // CHECK-SAME: 'max_linear_work_group_size<63>': it has 64 work-items
  // CHECK: :[[# @LINE + 1]]:35: note: the maximum is here
  q.parallel_for(plane, properties{work_group_size<8, 8>, max_linear_work_group_size<63>},
                 [](nd_item<2>) {});

  // CHECK: :[[# @LINE + 3]]:35: error: 'work_group_size<4, 4>' conflicts with the earlier
  // CHECK-SAME: 'work_group_size<8, 8>'
  // CHECK: :[[# @LINE + 1]]:35: note: the earlier one is here
  q.parallel_for(plane, properties{work_group_size<8, 8>, work_group_size<4, 4>},
                 [](nd_item<2>) {});

  // CHECK: :[[# @LINE + 2]]:35: error: 'max_work_group_size' needs a size from 1 to 2,147,483,647,
  // CHECK-SAME: not 0
  q.parallel_for(plane, properties{max_work_group_size<0, 8>},
                 [](nd_item<2>) {});

  // CHECK: :[[# @LINE + 1]]:35: error: 'max_work_group_size' takes 1 to 3 arguments, not 4
  q.parallel_for(plane, properties{max_work_group_size<1, 1, 1, 8>},
                 [](nd_item<2>) {});
}
