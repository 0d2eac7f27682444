// A work-group's id is %ctaid and the number of work-groups is %nctaid, with the
// dimensions reversed.
// RUN: %ptx(sm_120) | FileCheck %s --implicit-check-not='{{%n?(tid|ctaid)}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<2> plane, nd_range<3> space, size_t *out) {
  // CHECK-LABEL: .entry Id0(
  // CHECK:       %ctaid.z
  q.parallel_for<class Id0>(space, [=](nd_item<3> item) { *out = item.get_group(0); });

  // CHECK-LABEL: .entry Id1(
  // CHECK:       %ctaid.x
  q.parallel_for<class Id1>(plane, [=](nd_item<2> item) {
    *out = item.get_group().get_group_id(1);
  });

  // CHECK-LABEL: .entry Range0(
  // CHECK:       %nctaid.y
  q.parallel_for<class Range0>(plane, [=](nd_item<2> item) { *out = item.get_group_range(0); });

  // CHECK-LABEL: .entry Range2(
  // CHECK:       %nctaid.x
  q.parallel_for<class Range2>(space, [=](nd_item<3> item) { *out = item.get_group_range(2); });
}
