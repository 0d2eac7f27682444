// get_local_range reads %ntid, with the dimensions reversed. A maximum size does not replace it.
// RUN: %ptx(sm_75) | FileCheck %s --implicit-check-not='{{%n?(tid|ctaid)}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<2> plane, nd_range<3> space, size_t *out) {
  // CHECK-LABEL: .entry Plane0(
  // CHECK:       %ntid.y
  q.parallel_for<class Plane0>(plane, [=](nd_item<2> item) { *out = item.get_local_range(0); });

  // CHECK-LABEL: .entry Space0(
  // CHECK:       %ntid.z
  q.parallel_for<class Space0>(space, [=](nd_item<3> item) { *out = item.get_local_range(0); });

  // CHECK-LABEL: .entry Bounded2(
  // CHECK:       %ntid.x
  q.parallel_for<class Bounded2>(space, [=](nd_item<3> item)
      [[intel::max_work_group_size(2, 4, 32)]] { *out = item.get_local_range(2); });
}
