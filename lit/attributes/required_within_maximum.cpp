// ptxas rejects .reqntid beside .maxntid, so a required size that fits its maximum stands alone.
// RUN: %ptx(sm_90) | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<2> plane, nd_range<3> space) {
  // CHECK-LABEL: .entry Space(
  // CHECK-NEXT:  .reqntid 8, 4, 2{{$}}
  q.parallel_for<class Space>(space, [](nd_item<3>)
      [[sycl::reqd_work_group_size(2, 4, 8), intel::max_work_group_size(4, 8, 16)]] {});

  // The sizes are compared from the right: 32 with 32, and 4 with 8.
  // CHECK-LABEL: .entry Plane(
  // CHECK-NEXT:  .reqntid 32, 4{{$}}
  q.parallel_for<class Plane>(plane, [](nd_item<2>)
      [[intel::max_work_group_size(1, 8, 32), sycl::reqd_work_group_size(4, 32)]] {});
}
