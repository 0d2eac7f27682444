// In a bounds file a later table holds over an earlier one, key by key. An option holds over both.
// RUN: %ptx(sm_90 --bounds-file %S/Inputs/bounds.toml --max-work-groups-per-mp 5) \
// RUN:   | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<3> space) {
  // CHECK-LABEL: .entry Plain(
  // CHECK-NEXT:  .maxntid 96{{$}}
  // CHECK-NEXT:  .maxnreg 64{{$}}
  // CHECK-NEXT:  .maxclusterrank 5{{$}}
  q.parallel_for<class Plain>(space, [](nd_item<3>) {});

  // CHECK-LABEL: .entry Special(
  // CHECK-NEXT:  .maxntid 32, 4, 2{{$}}
  // CHECK-NEXT:  .maxnreg 64{{$}}
  // CHECK-NEXT:  .maxclusterrank 5{{$}}
  q.parallel_for<class Special>(space, [](nd_item<3>) [[intel::max_work_group_size(1, 1, 8)]] {});
}
