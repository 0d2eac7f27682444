// get_local_id reads %tid. The last SYCL dimension is x, however many there are.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not='{{%n?(tid|ctaid)}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line, nd_range<2> plane, nd_range<3> space, size_t *out) {
  // CHECK-LABEL: .entry Line0(
  // CHECK:       %tid.x
  q.parallel_for<class Line0>(line, [=](nd_item<1> item) { *out = item.get_local_id(0); });

  // CHECK-LABEL: .entry Plane0(
  // CHECK:       %tid.y
  q.parallel_for<class Plane0>(plane, [=](nd_item<2> item) { *out = item.get_local_id(0); });

  // CHECK-LABEL: .entry Plane1(
  // CHECK:       %tid.x
  q.parallel_for<class Plane1>(plane, [=](nd_item<2> item) { *out = item.get_local_id(1); });

  // CHECK-LABEL: .entry Space0(
  // CHECK:       %tid.z
  q.parallel_for<class Space0>(space, [=](nd_item<3> item) { *out = item.get_local_id(0); });

  // CHECK-LABEL: .entry Space1(
  // CHECK:       %tid.y
  q.parallel_for<class Space1>(space, [=](nd_item<3> item) { *out = item.get_local_id()[1]; });

  // CHECK-LABEL: .entry Space2(
  // CHECK:       %tid.x
  q.parallel_for<class Space2>(space, [=](nd_item<3> item) { *out = item.get_local_id(2); });
}
