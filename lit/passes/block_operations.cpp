// A large copy or fill is as wide as its alignment allows. LLVM alone would loop over its bytes.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not='{{st\.global|bra}}'
#include <sycl/sycl.hpp>
using namespace sycl;

struct Row { double v[21]; };

void run(queue &q, Row *to, const Row *from) {
  // CHECK-LABEL:    .entry Copy(
  // CHECK-COUNT-21: st.global.b64
  q.single_task<class Copy>([=] { *to = *from; });

  // CHECK-LABEL:    .entry Fill(
  // CHECK-COUNT-21: st.global.b64
  q.single_task<class Fill>([=] { *to = Row{}; });
}
