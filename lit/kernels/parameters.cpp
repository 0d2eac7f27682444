// The parameters are the captures in order of first use. A constant expression is none.
// RUN: %ptx(sm_90) | FileCheck %s
#include <sycl/sycl.hpp>
using namespace sycl;

struct Pair { char tag; double value; };

void run(queue &q, float *out, float scale, short count, Pair pair, int unused) {
  constexpr int offset = 3;
  q.single_task([=] {
    double sum = count;
    sum += pair.value;
    sum *= scale;
    out[offset] = sum;
  });
}

// CHECK:      .entry run(
// CHECK-NEXT: .param .u16 run_param_0,
// CHECK-NEXT: .param .align 8 .b8 run_param_1[16],
// CHECK-NEXT: .param .f32 run_param_2,
// CHECK-NEXT: .param .u64 {{.*}}run_param_3
// CHECK-NEXT: )
// CHECK:      st.global.b32 {{.*}}+12],
