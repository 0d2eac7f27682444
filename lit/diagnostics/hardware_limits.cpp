// A bound that the target cannot honour gets a warning with the numbers.
// RUN: %sycl2ptx %s -o %t.ptx 2>&1 | FileCheck %s %no-other-diagnostics
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line, nd_range<3> space) {
  // CHECK: :[[# @LINE + 2]]:41: warning: 'sycl::reqd_work_group_size(1025)' is 1,025 work-items,
  // CHECK-SAME: but a work-group holds at most 1,024 [-Whardware-limits]
  q.parallel_for(line, [](nd_item<1>) [[sycl::reqd_work_group_size(1025)]] {});

  // CHECK: :[[# @LINE + 2]]:42: warning: 'intel::max_work_group_size(65, 1, 1)' has 65 in SYCL
  // CHECK-SAME: dimension 0, which is CUDA's z and holds at most 64 [-Whardware-limits]
  q.parallel_for(space, [](nd_item<3>) [[intel::max_work_group_size(65, 1, 1)]] {});

  // CHECK: :[[# @LINE + 4]]:9: warning: 'intel::min_work_groups_per_cu(22)' asks for 22 x 96 =
  // CHECK-SAME: 2,112 resident threads, but a multiprocessor of sm_90 holds at most 2,048
  // CHECK-SAME: [-Whardware-limits]
  q.parallel_for(line, [](nd_item<1>) [[intel::max_work_group_size(1, 1, 65)]]
      [[intel::min_work_groups_per_cu(22)]] {});

  // CHECK: :[[# @LINE + 3]]:9: warning: 'intel::min_work_groups_per_cu(33)' asks for 33
  // CHECK-SAME: work-groups, but a multiprocessor of sm_90 holds at most 32 [-Whardware-limits]
  q.parallel_for(line, [](nd_item<1>) [[intel::max_work_group_size(1, 1, 32)]]
      [[intel::min_work_groups_per_cu(33)]] {});

  // CHECK: :[[# @LINE + 2]]:41: warning: 'intel::max_work_groups_per_mp(17)' is 17 work-groups,
  // CHECK-SAME: but a cluster holds at most 16 [-Whardware-limits]
  q.parallel_for(line, [](nd_item<1>) [[intel::max_work_groups_per_mp(17)]] {});

  // CHECK: :[[# @LINE + 3]]:41: warning: 'sycl::reqd_sub_group_size(16)' cannot be met: sub-groups
  // CHECK-SAME: on NVIDIA GPUs have only the size 32, so this kernel cannot be launched
  // CHECK-SAME: [-Wsub-group-size]
  q.parallel_for(line, [](nd_item<1>) [[sycl::reqd_sub_group_size(16)]] {});

  // This one is exactly at the limits.
  q.parallel_for(line, [](nd_item<1>) [[intel::max_work_group_size(1, 1, 1024)]]
      [[intel::min_work_groups_per_cu(2), intel::max_work_groups_per_mp(16)]] {});
}
