// A global id or range comes from the registers of one axis, and is 64 bits wide, as a grid can be.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not='{{%n?(tid|ctaid)}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line, nd_range<2> plane, nd_range<3> space, size_t *out) {
  // CHECK-LABEL: .entry Line0(
  // CHECK-DAG:   %tid.x
  // CHECK-DAG:   %ntid.x
  // CHECK-DAG:   %ctaid.x
  // CHECK-DAG:   {{mul|mad}}.wide.u32
  q.parallel_for<class Line0>(line, [=](nd_item<1> item) { *out = item.get_global_id(0); });

  // CHECK-LABEL: .entry Plane0(
  // CHECK-DAG:   %tid.y
  // CHECK-DAG:   %ntid.y
  // CHECK-DAG:   %ctaid.y
  q.parallel_for<class Plane0>(plane, [=](nd_item<2> item) { *out = item.get_global_id(0); });

  // CHECK-LABEL: .entry Range0(
  // CHECK-DAG:   %ntid.z
  // CHECK-DAG:   %nctaid.z
  q.parallel_for<class Range0>(space, [=](nd_item<3> item) { *out = item.get_global_range(0); });
}
