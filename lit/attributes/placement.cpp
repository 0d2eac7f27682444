// Attributes stand before or after a lambda's parameters, in one list or several, in any order.
// RUN: %ptx(sm_90) | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<3> space) {
  // CHECK-LABEL: .entry Before(
  // CHECK-NEXT:  .maxntid 32, 4, 2{{$}}
  q.parallel_for<class Before>(space, [] [[intel::max_work_group_size(2, 4, 32)]] (nd_item<3>) {});

  // CHECK-LABEL: .entry Scattered(
  // CHECK-NEXT:  .maxntid 16, 4, 2{{$}}
  // CHECK-NEXT:  .minnctapersm 3{{$}}
  // CHECK-NEXT:  .maxclusterrank 5{{$}}
  q.parallel_for<class Scattered>(space, [] [[intel::max_work_groups_per_mp(5)]] (nd_item<3>)
      [[intel::min_work_groups_per_cu(3)]] [[intel::max_work_group_size(2, 4, 16)]] {});

  // CHECK-LABEL: .entry Using(
  // CHECK-NEXT:  .maxntid 8, 4, 2{{$}}
  // CHECK-NEXT:  .minnctapersm 6{{$}}
  q.parallel_for<class Using>(space, [](nd_item<3>)
      [[using intel: max_work_group_size(2, 4, 8), min_work_groups_per_cu(6)]] {});
}
