// An unknown attribute is ignored, with advice if it resembles a known one.
// RUN: %sycl2ptx %s -o %t.ptx 2>&1 | FileCheck %s %no-other-diagnostics
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line) {
  // CHECK: :[[# @LINE + 2]]:41: warning: unknown attribute 'sycl::max_work_group_size' ignored;
  // CHECK-SAME: did you mean 'intel::max_work_group_size'? [-Wunknown-attributes]
  q.parallel_for(line, [](nd_item<1>) [[sycl::max_work_group_size(1, 1, 8)]] {});

  // CHECK: :[[# @LINE + 2]]:41: warning: unknown attribute 'intel::min_workgroups_per_cu' ignored;
  // CHECK-SAME: did you mean 'intel::min_work_groups_per_cu'? [-Wunknown-attributes]
  q.parallel_for(line, [](nd_item<1>) [[intel::min_workgroups_per_cu(2)]] {});

  // CHECK: :[[# @LINE + 2]]:54: warning: unknown attribute 'gnu::launch_bounds' ignored; SYCL
  // CHECK-SAME: spells it {{..}}intel::max_work_group_size(1, 1, N)]] [-Wunknown-attributes]
  q.parallel_for(line, [](nd_item<1>) __attribute__((launch_bounds(256))) {});

  // CHECK: :[[# @LINE + 2]]:41: warning: unknown attribute 'vendor::unheard_of' ignored
  // CHECK-SAME: [-Wunknown-attributes]
  q.parallel_for(line, [](nd_item<1>) [[vendor::unheard_of]] {});
}
