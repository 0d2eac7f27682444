// A sum in memory is kept in a register while its loop runs, and stored once after it.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=st.global
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, float *__restrict total, const float *__restrict x, int n) {
  q.single_task([=] {
#pragma unroll 1
    for (int j = 0; j < n; ++j) *total += x[j];
  });
}

// CHECK: .pragma "nounroll"
// CHECK: ld.global
// CHECK: bra
// CHECK: st.global
