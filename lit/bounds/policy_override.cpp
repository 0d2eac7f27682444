// Under --policy override the outside bound holds even if it is looser.
// A required size still stays.
// RUN: %ptx(sm_90 --policy override --max-work-group-size 2,4,32 --min-work-groups-per-cu 3 \
// RUN:   --max-work-groups-per-mp 7) \
// RUN:   | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<3> space) {
  // CHECK-LABEL: .entry Tighter(
  // CHECK-NEXT:  .maxntid 32, 4, 2{{$}}
  // CHECK-NEXT:  .minnctapersm 3{{$}}
  // CHECK-NEXT:  .maxclusterrank 7{{$}}
  q.parallel_for<class Tighter>(space, [](nd_item<3>) [[intel::max_work_group_size(1, 3, 16),
      intel::min_work_groups_per_cu(9), intel::max_work_groups_per_mp(2)]] {});

  // CHECK-LABEL: .entry Required(
  // CHECK-NEXT:  .reqntid 16, 3, 1{{$}}
  // CHECK-NEXT:  .minnctapersm 3{{$}}
  // CHECK-NEXT:  .maxclusterrank 7{{$}}
  q.parallel_for<class Required>(space, [](nd_item<3>) [[sycl::reqd_work_group_size(1, 3, 16)]] {});
}
