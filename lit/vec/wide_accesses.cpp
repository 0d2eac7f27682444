// A vec in memory, or its neighbouring lanes, is read and written with one wide access.
// RUN: %ptx(sm_80) | FileCheck %s --implicit-check-not='{{(ld|st)\.global|\.local}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, float4 *f4, int2 *i2, double2 *d2, float *x) {
  // CHECK-LABEL: .entry Float4(
  // CHECK:       ld.global.v4.b32
  // CHECK:       st.global.v4.b32
  q.single_task<class Float4>([=] { *f4 = sycl::fma(*f4, *f4, float4(1)) * 2 + f4->wzyx(); });

  // CHECK-LABEL: .entry Int2(
  // CHECK:       ld.global.v2.b32
  // CHECK:       st.global.v2.b32
  q.single_task<class Int2>([=] { *i2 += 1; });

  // CHECK-LABEL: .entry Double2(
  // CHECK:       ld.global.v2.b64
  // CHECK:       st.global.v2.b64
  q.single_task<class Double2>([=] { *d2 *= 3; });

  // CHECK-LABEL: .entry Lanes(
  // CHECK:       ld.global.v4.b32
  // CHECK:       st.global.b32
  q.single_task<class Lanes>([=] { *x = f4->x() + f4->y() + f4->z() + f4->w(); });
}
