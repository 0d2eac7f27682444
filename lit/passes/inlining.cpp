// A function is inlined however long it is, so its accesses stay global, unless it is noinline.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not='{{call|(ld|st)\.b32}}'
#include <sycl/sycl.hpp>
using namespace sycl;

#define TEN(step) step step step step step step step step step step
void long_helper(float *p) { TEN(TEN(p[0] = p[1] * p[2] + 1; ++p; p[0] += 2;)) }

[[gnu::noinline]] float kept(float x) { return x * x; }

void run(queue &q, float *x, int i) {
  // CHECK-LABEL: .entry Inlined(
  // CHECK:       ld.global
  q.single_task<class Inlined>([=] { long_helper(x); long_helper(x + i); });

  // CHECK-LABEL: .entry Called(
  // CHECK:       call.uni {{.*}}kept
  q.single_task<class Called>([=] { *x = kept(*x); });
}
