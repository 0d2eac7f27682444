// An attribute's arguments are integer constants, as many as it takes.
// RUN: not %sycl2ptx %s 2>&1 | FileCheck %s %no-other-diagnostics
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line, int size) {
  // CHECK: :[[# @LINE + 2]]:41: error: 'intel::max_work_group_size' takes 3 arguments, not 1; pad
  // CHECK-SAME: the sizes with 1 on the left
  q.parallel_for(line, [](nd_item<1>) [[intel::max_work_group_size(256)]] {});

  // CHECK: :[[# @LINE + 1]]:41: error: 'sycl::reqd_work_group_size' takes 1 to 3 arguments, not 4
  q.parallel_for(line, [](nd_item<1>) [[sycl::reqd_work_group_size(1, 1, 1, 8)]] {});

  // CHECK: :[[# @LINE + 1]]:41: error: 'intel::min_work_groups_per_cu' takes one argument, not 2
  q.parallel_for(line, [](nd_item<1>) [[intel::min_work_groups_per_cu(2, 2)]] {});

  // CHECK: :[[# @LINE + 1]]:41: error: 'intel::max_work_group_size' has an empty argument
  q.parallel_for(line, [](nd_item<1>) [[intel::max_work_group_size(1, , 64)]] {});

  // CHECK: :[[# @LINE + 1]]:41: error: 'intel::max_work_group_size' has an empty argument
  q.parallel_for(line, [](nd_item<1>) [[intel::max_work_group_size(1, 1, 64,)]] {});

  // CHECK: :[[# @LINE + 3]]:68: error: expected an integer constant, not a 'double'
  // CHECK: :[[# @LINE + 2]]:41: note: 'sycl::reqd_work_group_size' takes integer constant
  // CHECK-SAME: expressions
  q.parallel_for(line, [](nd_item<1>) [[sycl::reqd_work_group_size(1.5)]] {});

  // CHECK: :[[# @LINE + 4]]:68: error: 'size' is not a constant
  // CHECK: :[[# @LINE - 23]]:42: note: it is declared here
  // CHECK: :[[# @LINE + 2]]:41: note: 'sycl::reqd_work_group_size' takes integer constant
  // CHECK-SAME: expressions
  q.parallel_for(line, [](nd_item<1>) [[sycl::reqd_work_group_size(size)]] {});

  // CHECK: :[[# @LINE + 3]]:79: error: not a constant: 2147483648 overflows 'int'
  // CHECK: :[[# @LINE + 2]]:41: note: 'sycl::reqd_work_group_size' takes integer constant
  // CHECK-SAME: expressions
  q.parallel_for(line, [](nd_item<1>) [[sycl::reqd_work_group_size(2147483647 + 1)]] {});
}
