// By default the tighter bound holds:
// the smaller size, whole, the larger minimum, the smaller cluster.
// RUN: %ptx(sm_90 --max-work-group-size 2,4,8 --min-work-groups-per-cu 6 \
// RUN:   --max-work-groups-per-mp 3) \
// RUN:   | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<3> space) {
  // CHECK-LABEL: .entry Looser(
  // CHECK-NEXT:  .maxntid 8, 4, 2{{$}}
  // CHECK-NEXT:  .minnctapersm 6{{$}}
  // CHECK-NEXT:  .maxclusterrank 3{{$}}
  q.parallel_for<class Looser>(space, [](nd_item<3>) [[intel::max_work_group_size(1, 2, 128),
      intel::min_work_groups_per_cu(5), intel::max_work_groups_per_mp(7)]] {});

  // CHECK-LABEL: .entry Tighter(
  // CHECK-NEXT:  .maxntid 16, 3, 1{{$}}
  // CHECK-NEXT:  .minnctapersm 9{{$}}
  // CHECK-NEXT:  .maxclusterrank 2{{$}}
  q.parallel_for<class Tighter>(space, [](nd_item<3>) [[intel::max_work_group_size(1, 3, 16),
      intel::min_work_groups_per_cu(9), intel::max_work_groups_per_mp(2)]] {});

  // On a tie the author's size stays.
  // CHECK-LABEL: .entry Tie(
  // CHECK-NEXT:  .maxntid 32, 2, 1{{$}}
  // CHECK-NEXT:  .minnctapersm 6{{$}}
  // CHECK-NEXT:  .maxclusterrank 3{{$}}
  q.parallel_for<class Tie>(space, [](nd_item<3>) [[intel::max_work_group_size(1, 2, 32)]] {});
}
