// A store to a private array that is moved out of a loop stays one store, and not eight of bytes.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=local.b8
#include <sycl/sycl.hpp>

void run(sycl::queue &q, sycl::nd_range<1> shape, int n, double *x) {
  // CHECK: st.local
  q.parallel_for(shape, [=](sycl::nd_item<1> it) {
    double kept[4] = {x[0], x[1], x[2], x[3]};
    for (int turn = 0; turn < n; ++turn) {
      sycl::group_barrier(it.get_group());
      if (x[turn] > 0) kept[1] = x[turn];
    }
    *x = kept[n & 3];
  });
}
