// A repeated attribute is annotated once. If the values differ, the first holds.
// RUN: %sycl2ptx %s -w --emit llvm | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<3> space) {
  q.parallel_for(space, [](nd_item<3>)
      [[intel::max_work_group_size(2, 4, 32), intel::max_work_group_size(1, 1, 64)]]
      [[intel::min_work_groups_per_cu(3), intel::min_work_groups_per_cu(3)]]
      [[intel::max_work_groups_per_mp(5), intel::max_work_groups_per_mp(6)]] {});
}

// CHECK:      !"maxntidx", i32 32}
// CHECK-NEXT: !"maxntidy", i32 4}
// CHECK-NEXT: !"maxntidz", i32 2}
// CHECK-NEXT: !"minctasm", i32 3}
// CHECK-NEXT: !"maxclusterrank", i32 5}
