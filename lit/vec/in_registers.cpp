// A vec or an marray needs no stack, even when it is built in one branch and copied in the other.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=.local
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, bool copies, uint4 *to, uint4 *from, marray<float, 3> *m) {
  // CHECK-LABEL: .entry Branches(
  // CHECK:       st.global.v{{[24]}}
  q.single_task<class Branches>([=] {
    if (copies) *to = *from;
    else *to = uint4(0, 0, 0, 0);
  });

  // An marray has only its element's alignment, so its accesses are not wide.
  // CHECK-LABEL:   .entry Marray(
  // CHECK-COUNT-3: st.global.b32
  q.single_task<class Marray>([=] { m[0] = m[1] * m[2] + 1.0f; });
}
