// Vectors of half and bfloat16 compute in pairs. Only the operators of half fuse.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=.f32
#include <sycl/sycl.hpp>
using namespace sycl;
namespace oneapi = ext::oneapi::experimental;
using ext::oneapi::bfloat16;

void run(queue &q, half4 *h, marray<half, 2> *m, vec<bfloat16, 2> *b, bfloat16 *one, float2 *f) {
  // CHECK-LABEL:   .entry Operators(
  // CHECK-COUNT-2: fma.rn.f16x2
  q.single_task<class Operators>([=] { h[0] = h[1] * h[2] + h[3]; });

  // CHECK-LABEL: .entry Functions(
  // CHECK:       fma.rn.f16x2
  // CHECK:       max.f16x2
  q.single_task<class Functions>([=] { m[0] = fmax(fma(m[1], m[2], m[3]), m[4]); });

  // CHECK-LABEL: .entry Brain(
  // CHECK:       mul.rn.bf16x2
  // CHECK:       add.rn.bf16x2
  // CHECK:       fma.rn.bf16x2
  // CHECK:       sub.rn.bf16
  q.single_task<class Brain>([=] {
    b[0] = oneapi::fma(b[1] * b[2] + b[3], b[4], b[5]);
    one[0] -= one[1];
  });

  // CHECK-LABEL: .entry Convert(
  // CHECK:       cvt.rn.bf16x2.f32
  // CHECK:       cvt.rn.f16x2.f32
  // CHECK:       cvt.rn.bf16.f32
  q.single_task<class Convert>([=] {
    *b = f[0].convert<bfloat16>();
    *(half2 *)h = f[1].convert<half>();
    *one = f[2].x();
  });
}
