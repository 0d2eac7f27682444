// -Wportability shows the counts that DPC++ would drop or refuse. It is off by default.
// RUN: %sycl2ptx %s -Wportability -o %t.ptx 2>&1 | FileCheck %s %no-other-diagnostics
// RUN: %sycl2ptx %s -Werror -o %t.ptx
#include <sycl/sycl.hpp>
using namespace sycl;
namespace syclex = ext::oneapi::experimental;

void run(queue &q, nd_range<1> line) {
  q.parallel_for(line, [] [[intel::max_work_group_size(1, 1, 64),
                            intel::min_work_groups_per_cu(2),
                            intel::max_work_groups_per_mp(4)]] (nd_item<1>) {});

  // CHECK: :[[# @LINE + 2]]:29: warning: DPC++ drops 'intel::min_work_groups_per_cu' unless it
  // CHECK-SAME: follows 'intel::max_work_group_size' [-Wportability]
  q.parallel_for(line, [] [[intel::min_work_groups_per_cu(2),
                            intel::max_work_group_size(1, 1, 64)]] (nd_item<1>) {});

  // CHECK: :[[# @LINE + 3]]:29: warning: DPC++ drops 'intel::min_work_groups_per_cu' unless it
  // CHECK-SAME: follows 'intel::max_work_group_size' [-Wportability]
  q.parallel_for(line, [] [[sycl::reqd_work_group_size(64),
                            intel::min_work_groups_per_cu(2)]] (nd_item<1>) {});

  // CHECK: :[[# @LINE + 3]]:29: warning: DPC++ drops 'intel::max_work_groups_per_mp' unless it
  // CHECK-SAME: follows 'intel::min_work_groups_per_cu' [-Wportability]
  q.parallel_for(line, [] [[intel::max_work_group_size(1, 1, 64),
                            intel::max_work_groups_per_mp(4)]] (nd_item<1>) {});

  // CHECK: :[[# @LINE + 4]]:29: warning: DPC++ drops 'intel::min_work_groups_per_cu' unless it
  // CHECK-SAME: follows 'intel::max_work_group_size' [-Wportability]
  // CHECK: :[[# @LINE + 4]]:29: warning: DPC++ drops 'intel::max_work_groups_per_mp' unless it
  // CHECK-SAME: follows 'intel::min_work_groups_per_cu' [-Wportability]
  q.parallel_for(line, [] [[intel::min_work_groups_per_cu(2),
                            intel::max_work_group_size(1, 1, 64),
                            intel::max_work_groups_per_mp(4)]] (nd_item<1>) {});

  // CHECK: :[[# @LINE + 3]]:9: warning: DPC++ refuses 'intel::min_work_groups_per_cu' after a
  // CHECK-SAME: lambda's parameters; put it before [-Wportability]
  q.parallel_for(line, [](nd_item<1>) [[intel::max_work_group_size(1, 1, 64)]]
      [[intel::min_work_groups_per_cu(2)]] {});

  // CHECK: :[[# @LINE + 3]]:23: warning: DPC++ drops 'intel::min_work_groups_per_cu' unless it
  // CHECK-SAME: follows 'intel::max_work_group_size' [-Wportability]
  q.parallel_for(line, syclex::properties{syclex::max_work_group_size<64>},
                 [] [[intel::min_work_groups_per_cu(2)]] (nd_item<1>) {});
}
