// RUN: not %sycl2ptx %s 2>&1 | FileCheck %s
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line, int *out) {
  // CHECK:      attributes.cpp:[[# @LINE + 3]]:42: warning: 'intel::max_work_group_size(32, 1, 1)' has a size above 1 in a dimension that this 1-dimensional kernel does not have; in SYCL the last size is CUDA's x; did you mean 'intel::max_work_group_size(1, 1, 32)'? [-Wdimension-order]
  // CHECK-NEXT: | q.parallel_for(line,
  // CHECK-NEXT: | ^~~~~
  q.parallel_for(line, [=](nd_item<1>) [[intel::max_work_group_size(32, 1, 1)]] { *out = 1; });

  // CHECK: :[[# @LINE + 3]]:9: warning: 'intel::max_work_group_size(1, 1, 64)' conflicts with the earlier 'intel::max_work_group_size(1, 1, 32)', and is ignored [-Wignored-attributes]
  // CHECK: :[[# @LINE + 1]]:42: note: the earlier one is here
  q.parallel_for(line, [=](nd_item<1>) [[intel::max_work_group_size(1, 1, 32)]]
      [[intel::max_work_group_size(1, 1, 64)]] { *out = 1; });

  // CHECK: :[[# @LINE + 1]]:42: error: 'intel::max_work_group_size' takes 3 arguments, not 1; pad the sizes with 1 on the left
  q.parallel_for(line, [=](nd_item<1>) [[intel::max_work_group_size(256)]] { *out = 1; });

  // CHECK: :[[# @LINE + 1]]:69: error: 'sycl::reqd_work_group_size' needs a size from 1 to 2,147,483,647, not 0
  q.parallel_for(line, [=](nd_item<1>) [[sycl::reqd_work_group_size(0)]] { *out = 1; });

  // CHECK: :[[# @LINE + 3]]:9: warning: 'intel::min_work_groups_per_cu(4)' asks for 4 x 1,024 = 4,096 resident threads, but a multiprocessor of sm_90 holds at most 2,048 [-Whardware-limits]
  // CHECK-NOT: {{(error|warning):}}
  q.parallel_for(line, [=](nd_item<1>) [[intel::max_work_group_size(1, 1, 1024)]]
      [[intel::min_work_groups_per_cu(4)]] { *out = 1; });
}
