// A loop is counted also if its bound is arithmetic on constants.
// RUN: %sycl2ptx %s --emit llvm | FileCheck %s
#include <sycl/sycl.hpp>

constexpr int N = 8;

// The user's loop indexes a private array, so it is to be unrolled. The library's loop over the
// pairs of a `half4` is written out, and leaves no label.
// CHECK:       !"llvm.loop.unroll.enable"
// CHECK-LABEL: define internal void @f_packed_add
// CHECK-NOT:   loop
// CHECK-COUNT-2: call i32 @sycl.packed.add.f16x2
// CHECK-NOT:   loop
// CHECK:       ret void
void run(sycl::queue &q, sycl::half4 *data) {
  q.single_task([=] {
    sycl::half4 own[N];
    for (int i = 0; i < N / 2 + 1; ++i) own[i] = data[i];
    data[0] = own[1] + own[4];
  });
}
