// -ffast-math may reorder a sum. nvcc's --use_fast_math only approximates, and keeps the order.
// RUN: %ptx(sm_90 -ffast-math) | FileCheck %s --implicit-check-not='{{(add|sub)\..*f32}}'
// RUN: %ptx(sm_90 --use_fast_math) | FileCheck %s --check-prefixes=ORDERED,CHECK
#include <sycl/sycl.hpp>

// ORDERED: add{{.*}}.f32
// ORDERED: sub{{.*}}.f32
// CHECK:   div.approx
void run(sycl::queue &q, float *x) {
  q.single_task([=] { x[0] = (x[1] + x[2] - x[1]) / x[3]; });
}
