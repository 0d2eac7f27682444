// Addresses stay inside a loop with barriers, unless an inner loop repeats a load on each turn.
// RUN: %sycl2ptx --arch sm_90 --emit llvm-opt %s | FileCheck %s
#include <sycl/sycl.hpp>
using namespace sycl;

template <class Name, bool Always>
void run(queue &q, nd_range<1> shape, int *data, int *out, int n) {
  q.parallel_for<Name>(shape, [=](nd_item<1> it) {
    int own = it.get_local_id(0);
#pragma unroll 1
    for (int step = 0; step < n; ++step) {
      group_barrier(it.get_group());
      int sum = 0;
#pragma unroll 1
      for (int k = 0; k < n; ++k) {
        if (Always || data[k] > step) sum += *out;
        sum ^= data[k + n];
      }
      group_barrier(it.get_group());
      data[own * 77] = sum;
    }
  });
}

void both(queue &q, nd_range<1> shape, int *data, int *out, int n) {
  // CHECK-LABEL: define {{.*}}@Sometimes(
  // CHECK:       call void @llvm.nvvm.barrier
  // CHECK:       mul {{.*}}, 77
  run<class Sometimes, false>(q, shape, data, out, n);

  // CHECK-LABEL: define {{.*}}@Always(
  // CHECK:       call void @llvm.nvvm.barrier
  // CHECK:       load i32, ptr %p_out
  // CHECK:       phi
  // CHECK:       xor
  run<class Always, true>(q, shape, data, out, n);
}
