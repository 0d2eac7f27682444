// Each bound can be given as an option. Sizes are in SYCL order, and are padded on the left.
// RUN: %ptx(sm_90 --max-work-group-size 2,4,8 --min-work-groups-per-cu 3 \
// RUN:   --max-work-groups-per-mp 5 --max-registers 40) \
// RUN:   | FileCheck %s %no-other-bounds
// RUN: %sycl2ptx %s --max-work-group-size 16,32 --emit llvm \
// RUN:   | FileCheck %s --check-prefix=PADDED %no-other-bounds
// RUN: %sycl2ptx %s --max-linear-work-group-size 96 --emit llvm \
// RUN:   | FileCheck %s --check-prefix=FLAT %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<3> space) { q.parallel_for(space, [](nd_item<3>) {}); }

// CHECK-LABEL: .entry run(
// CHECK-NEXT:  .maxntid 8, 4, 2{{$}}
// CHECK-NEXT:  .minnctapersm 3{{$}}
// CHECK-NEXT:  .maxnreg 40{{$}}
// CHECK-NEXT:  .maxclusterrank 5{{$}}

// PADDED:      !"maxntidx", i32 32}
// PADDED-NEXT: !"maxntidy", i32 16}
// PADDED-NEXT: !"maxntidz", i32 1}

// FLAT:        !"maxntidx", i32 96}
