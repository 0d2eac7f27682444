// RUN: %sycl2ptx %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -arch=sm_90 %t.ptx
#include <sycl/sycl.hpp>

void add_twice(int *__restrict out, const int *__restrict in) {
  out[0] = *in;
  out[8] = *in;
}

void run(sycl::queue &q, int *out, const int *in) {
  // CHECK-LABEL: .entry Restricted(
  // CHECK:       ld.global
  // CHECK-NOT:   ld.global
  // CHECK:       ret;
  q.single_task<class Restricted>([=] { add_twice(out, in); });

  // CHECK-LABEL: .entry Unrolled(
  // CHECK-NOT:   bra
  // CHECK:       ret;
  q.single_task<class Unrolled>([=] {
#pragma unroll
    for (int i = 0; i < 200; ++i) out[i] = in[i] / (in[i + 1] + i);
  });

  // CHECK-LABEL: .entry Rolled(
  // CHECK:       .pragma "nounroll"
  q.single_task<class Rolled>([=] {
#pragma unroll 1
    for (int i = 0; i < 4; ++i) out[i] = in[i] + i;
  });
}
