// A range kernel takes its size last, skips the surplus work-items, and strides by the grid.
// RUN: %sycl2ptx %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -arch=sm_90 %t.ptx
#include <sycl/sycl.hpp>

void fill(sycl::queue &q, size_t n, int *out) {
  q.parallel_for(sycl::range<1>(n), [=](sycl::id<1> i) { out[i] = 7; });
}

// CHECK:      .entry fill(
// CHECK-NEXT: .param .u64 {{.*}}fill_param_0,
// CHECK-NEXT: .param .u64 fill_param_1
// CHECK-NEXT: )
// CHECK-DAG:  %tid.x
// CHECK-DAG:  %nctaid.x
// CHECK-DAG:  setp.
// CHECK:      st.global
// CHECK:      bra
