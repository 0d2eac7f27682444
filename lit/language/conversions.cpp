// C++'s conversions choose the instruction.
// RUN: %sycl2ptx %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -arch=sm_90 %t.ptx
#include <sycl/sycl.hpp>

struct Padded {
  char tag;
  double value;
};

void run(sycl::queue &q, int *out, int i, unsigned u, float *x, Padded *padded) {
  // CHECK-LABEL: .entry Signed(
  // CHECK:       div.s32
  q.single_task<class Signed>([=] { *out /= i; });

  // CHECK-LABEL: .entry Unsigned(
  // CHECK:       div.u32
  q.single_task<class Unsigned>([=] { *out /= u; });

  // CHECK-LABEL: .entry Promoted(
  // CHECK:       cvt.f64.f32
  // CHECK:       mul{{.*}}.f64
  // CHECK:       cvt.rn.f32.f64
  q.single_task<class Promoted>([=] { *x *= 0.1; });

  // CHECK-LABEL: .entry HostLayout(
  // CHECK:       ld.global.{{.64.*}}+24]
  // CHECK:       cvt.rzi.s32.f64
  q.single_task<class HostLayout>([=] { *out = padded[1].value; });
}
