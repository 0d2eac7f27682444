// A range kernel takes its sizes last, skips surplus work-items, and strides by
// the grid on each axis.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not='{{%n?(tid|ctaid)}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, range<1> line, range<2> plane, int *out) {
  // CHECK-LABEL: .entry Line(
  // CHECK-NEXT:  .param .u64 {{.*}}Line_param_0,
  // CHECK-NEXT:  .param .u64 Line_param_1
  // CHECK-NEXT:  )
  // CHECK-DAG:   %tid.x
  // CHECK-DAG:   %ntid.x
  // CHECK-DAG:   %ctaid.x
  // CHECK-DAG:   %nctaid.x
  // CHECK-DAG:   setp.{{..}}.u64
  // CHECK:       .pragma "nounroll"
  // CHECK:       st.global
  // CHECK:       bra
  q.parallel_for<class Line>(line, [=](id<1> i) { out[i] = 7; });

  // CHECK-LABEL: .entry Plane(
  // CHECK-NEXT:  .param .u64 {{.*}}Plane_param_0,
  // CHECK-NEXT:  .param .u64 Plane_param_1,
  // CHECK-NEXT:  .param .u64 Plane_param_2
  // CHECK-NEXT:  )
  // CHECK-DAG:   %tid.y
  // CHECK-DAG:   %ntid.y
  // CHECK-DAG:   %ctaid.y
  // CHECK-DAG:   %nctaid.y
  // CHECK-DAG:   %tid.x
  // CHECK-DAG:   %ntid.x
  // CHECK-DAG:   %ctaid.x
  // CHECK-DAG:   %nctaid.x
  q.parallel_for<class Plane>(plane, [=](item<2> it) { out[it.get_linear_id()] = 7; });
}
