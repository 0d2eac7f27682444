// A bound that no GPU can honour, or whose order looks wrong, is emitted as it was written.
// RUN: %sycl2ptx %s -w | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line, nd_range<3> space) {
  // CHECK-LABEL: .entry TooLarge(
  // CHECK-NEXT:  .maxntid 16, 2, 128{{$}}
  // CHECK-NEXT:  .minnctapersm 40{{$}}
  // CHECK-NEXT:  .maxclusterrank 17{{$}}
  q.parallel_for<class TooLarge>(space, [](nd_item<3>) [[intel::max_work_group_size(128, 2, 16),
      intel::min_work_groups_per_cu(40), intel::max_work_groups_per_mp(17)]] {});

  // CHECK-LABEL: .entry CudaOrder(
  // CHECK-NEXT:  .maxntid 1, 1, 32{{$}}
  q.parallel_for<class CudaOrder>(line, [](nd_item<1>) [[intel::max_work_group_size(32, 1, 1)]] {});
}
