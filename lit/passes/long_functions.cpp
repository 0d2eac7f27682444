// A function that is long from repeats is made short. A large unroll still gives constants.
// RUN: %sycl2ptx --arch sm_90 --emit llvm-opt %s | FileCheck %s
#include <sycl/sycl.hpp>

#define AT(I, J) data[base + (I) + width * (J)]
#define ROW(J) (AT(x - 1, J) * AT(x, J) + AT(x, J) * AT(x + 1, J))
#define FOUR(X) X; X; X; X

void run(sycl::queue &q, float *data, int *bits, int base, int width, int x, int y) {
  // CHECK-LABEL:   define {{.*}}@Spelt(
  // CHECK-COUNT-9: load float
  // CHECK-NOT:     load float
  // CHECK:         ret void
  q.single_task<class Spelt>([=] {
    float sum = 0;
    FOUR(FOUR(FOUR(sum = sum * sum + ROW(y - 1) * ROW(y + 1) - ROW(y))));
    *data = sum;
  });

  // CHECK-LABEL: define {{.*}}@Unrolled(
  // CHECK-NOT:   phi
  // CHECK:       asm {{.*}}, i64 5)
  // CHECK-NOT:   phi
  // CHECK:       asm {{.*}}, i64 1299)
  // CHECK-NOT:   phi
  // CHECK:       ret void
  q.single_task<class Unrolled>([=] {
#pragma unroll
    for (int k = 0; k < 300; ++k) {
      int step = k + 1000;
      if (k < 100) step = (k + 1) * 5;
      asm("add.s32 %0, %1, %2;" : "=r"(bits[k]) : "r"(bits[k + 1] * width), "n"(step));
    }
  });
}
