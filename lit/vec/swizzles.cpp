// A swizzle only chooses registers, and assigning to one touches only its lanes.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not='{{(ld|st)\.global|\.local}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, float4 *v) {
  // CHECK-LABEL: .entry Reverse(
  // CHECK:       ld.global.v4.b32 {{.}}[[X:%[a-z0-9]+]],
  // CHECK:       st.global.v4.b32 {{.*}}, [[X]]{{.}};
  q.single_task<class Reverse>([=] { *v = v->wzyx(); });

  // CHECK-LABEL: .entry UpperHalf(
  // CHECK:       st.global.b32 {{.*}}+8],
  // CHECK:       st.global.b32 {{.*}}+12],
  q.single_task<class UpperHalf>([=] { v->hi() = float2(1, 2); });
}
