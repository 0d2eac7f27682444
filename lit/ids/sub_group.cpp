// A sub-group is a warp. Its number comes from the linear id, over the axes that the kernel has.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not='{{%n?(tid|ctaid)|%warpid}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line, nd_range<2> plane, nd_range<3> space, unsigned *out) {
  // CHECK-LABEL: .entry Lane(
  // CHECK:       %laneid
  q.parallel_for<class Lane>(space, [=](nd_item<3> it) {
    *out = it.get_sub_group().get_local_id();
  });

  // CHECK-LABEL: .entry Width(
  // CHECK:       st.global.b32 {{.*}}, 32;
  q.parallel_for<class Width>(line, [=](nd_item<1> it) {
    *out = it.get_sub_group().get_max_local_range()[0];
  });

  auto number = [=](auto it) { *out = it.get_sub_group().get_group_linear_id(); };

  // CHECK-LABEL: .entry Line(
  // CHECK:       %tid.x
  // CHECK:       shr.u32 {{.*}}, 5;
  q.parallel_for<class Line>(line, number);

  // CHECK-LABEL: .entry Plane(
  // CHECK-DAG:   %tid.x
  // CHECK-DAG:   %ntid.x
  // CHECK-DAG:   %tid.y
  q.parallel_for<class Plane>(plane, number);

  // CHECK-LABEL: .entry Space(
  // CHECK-DAG:   %tid.x
  // CHECK-DAG:   %ntid.x
  // CHECK-DAG:   %tid.y
  // CHECK-DAG:   %ntid.y
  // CHECK-DAG:   %tid.z
  q.parallel_for<class Space>(space, number);
}
