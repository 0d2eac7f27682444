// A GNU vector is loaded and stored whole, and its arithmetic fuses as that of numbers does.
// RUN: %ptx(sm_80) | FileCheck %s --implicit-check-not=.local
#include <sycl/sycl.hpp>

using floats = float __attribute__((vector_size(16)));

void run(sycl::queue &q, floats *x) {
  // CHECK-COUNT-2: ld.global.v4
  // CHECK-COUNT-4: fma.rn.f32
  // CHECK: st.global.v4
  q.single_task([=] { x[2] = x[0] * 3 + x[1]; });
}
