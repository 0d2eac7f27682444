// A count of 0 gives no annotation and no directive.
// RUN: %sycl2ptx %s --emit llvm | FileCheck %s --check-prefix=IR %no-other-bounds
// RUN: %ptx(sm_90) | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<3> space) {
  q.parallel_for(space, [](nd_item<3>) [[intel::max_work_group_size(2, 4, 32),
                                         intel::min_work_groups_per_cu(0),
                                         intel::max_work_groups_per_mp(0)]] {});
}

// IR:      !"maxntidx", i32 32}
// IR-NEXT: !"maxntidy", i32 4}
// IR-NEXT: !"maxntidz", i32 2}
// CHECK:   .maxntid 32, 4, 2{{$}}
