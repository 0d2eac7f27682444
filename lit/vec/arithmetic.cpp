// The operators of vec, and a function's own formula, fuse lane by lane as scalars do.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=fma.
// RUN: %sycl2ptx %s -ffp-contract=off | FileCheck %s --check-prefix=APART --implicit-check-not=fma.
#include <sycl/sycl.hpp>
using namespace sycl;

// APART: mul.rn.f32
void run(queue &q, float4 *v) {
  // CHECK-LABEL:   .entry Operators(
  // CHECK-COUNT-4: fma.rn.f32
  q.single_task<class Operators>([=] { v[0] = v[1] * v[2] + v[3]; });

  // CHECK-LABEL:   .entry Dot(
  // CHECK-COUNT-3: fma.rn.f32
  q.single_task<class Dot>([=] { v[0][0] = dot(v[1], v[2]); });

  // CHECK-LABEL:   .entry Mix(
  // CHECK-COUNT-4: fma.rn.f32
  q.single_task<class Mix>([=] { v[0] = mix(v[1], v[2], v[3]); });
}
