// vec::convert rounds to the nearest integer unless it is told otherwise. vec::as converts nothing.
// RUN: %ptx(sm_90) | FileCheck %s
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, float2 *x, int2 *n) {
  // CHECK-LABEL:   .entry Nearest(
  // CHECK-COUNT-2: cvt.rni.
  q.single_task<class Nearest>([=] { *n = x->convert<int>(); });

  // CHECK-LABEL:   .entry Down(
  // CHECK-COUNT-2: cvt.rmi.
  q.single_task<class Down>([=] { *n = x->convert<int, rounding_mode::rtn>(); });

  // CHECK-LABEL:   .entry Up(
  // CHECK-COUNT-2: cvt.rpi.
  q.single_task<class Up>([=] { *n = x->convert<int, rounding_mode::rtp>(); });

  // CHECK-LABEL:   .entry Bits(
  // CHECK-NOT:     cvt.
  q.single_task<class Bits>([=] { *n = x->as<int2>(); });
}
