// The last SYCL dimension is x, however many there are.
// RUN: %sycl2ptx %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -arch=sm_90 %t.ptx
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line, nd_range<2> plane, nd_range<3> space, size_t *out) {
  // CHECK-LABEL: .entry Only(
  // CHECK:       %tid.x
  q.parallel_for<class Only>(line, [=](nd_item<1> item) { *out = item.get_local_id(0); });

  // CHECK-LABEL: .entry FirstOfTwo(
  // CHECK-DAG:   %tid.y
  // CHECK-DAG:   %ntid.y
  // CHECK-DAG:   %ctaid.y
  q.parallel_for<class FirstOfTwo>(plane, [=](nd_item<2> item) { *out = item.get_global_id(0); });

  // CHECK-LABEL: .entry FirstOfThree(
  // CHECK:       %ctaid.z
  q.parallel_for<class FirstOfThree>(space, [=](nd_item<3> item) { *out = item.get_group(0); });

  // CHECK-LABEL: .entry LastOfThree(
  // CHECK:       %nctaid.x
  q.parallel_for<class LastOfThree>(space, [=](nd_item<3> item) { *out = item.get_group_range(2); });
}
