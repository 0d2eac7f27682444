// Before sm_90 there are no clusters. The cluster bound is dropped from the IR too, with a warning.
// RUN: %sycl2ptx %s --arch sm_89 --emit llvm 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=WARN,IR %no-other-bounds
// RUN: %ptx(sm_75 -Wno-ignored-attributes) | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line) {
  // WARN: :[[# @LINE + 3]]:44: warning: 'intel::max_work_groups_per_mp' is ignored:
  // WARN-SAME: sm_89 has no clusters
  q.parallel_for(line, [](nd_item<1>) [[sycl::reqd_work_group_size(64)]]
      [[intel::min_work_groups_per_cu(2),  intel::max_work_groups_per_mp(4)]] {});
}

// IR:          !{ptr @run, !"reqntidx", i32 64}
// IR-NEXT:     !{ptr @run, !"minctasm", i32 2}
// CHECK-LABEL: .entry run(
// CHECK-NEXT:  .reqntid 64{{$}}
// CHECK-NEXT:  .minnctapersm 2{{$}}
