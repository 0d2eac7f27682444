// ptxas ignores a minimum that has no size beside it, so we drop it and say so.
// A maximum from outside the source brings it back, with a note.
// RUN: %sycl2ptx %s 2>&1 | FileCheck %s --check-prefix=ALONE %no-other-bounds
// RUN: %sycl2ptx %s --max-work-group-size 2,4,32 2>&1 | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<3> space) {
  // ALONE: :[[# @LINE + 2]]:42: warning: 'intel::min_work_groups_per_cu' is ignored without a
  // ALONE-SAME: maximum or required size of the work-group [-Wignored-attributes]
  q.parallel_for(space, [](nd_item<3>) [[intel::min_work_groups_per_cu(3)]] {});
}

// ALONE:       .entry run(
// CHECK:       note: {{.*}} its 'min_work_groups_per_cu(3)' holds after all
// CHECK-LABEL: .entry run(
// CHECK-NEXT:  .maxntid 32, 4, 2{{$}}
// CHECK-NEXT:  .minnctapersm 3{{$}}
