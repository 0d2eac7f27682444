// Under --policy keep, an outside bound fills only what the author left open.
// RUN: %ptx(sm_90 --policy keep --max-work-group-size 2,4,8 --min-work-groups-per-cu 6 \
// RUN:   --max-work-groups-per-mp 3) \
// RUN:   | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<3> space) {
  // CHECK-LABEL: .entry Bounded(
  // CHECK-NEXT:  .maxntid 32, 4, 2{{$}}
  // CHECK-NEXT:  .minnctapersm 5{{$}}
  // CHECK-NEXT:  .maxclusterrank 7{{$}}
  q.parallel_for<class Bounded>(space, [](nd_item<3>) [[intel::max_work_group_size(2, 4, 32),
      intel::min_work_groups_per_cu(5), intel::max_work_groups_per_mp(7)]] {});

  // CHECK-LABEL: .entry SizeOnly(
  // CHECK-NEXT:  .maxntid 32, 4, 2{{$}}
  // CHECK-NEXT:  .minnctapersm 6{{$}}
  // CHECK-NEXT:  .maxclusterrank 3{{$}}
  q.parallel_for<class SizeOnly>(space, [](nd_item<3>) [[intel::max_work_group_size(2, 4, 32)]] {});
}
