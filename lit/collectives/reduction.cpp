// A sycl::reduction combines within each work-group first, and then with one atomic operation.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=atom.
#include <sycl/sycl.hpp>
using namespace sycl;

void total(queue &q, nd_range<1> line, const int *in, int *sum) {
  q.parallel_for(line, reduction(sum, plus<>()), [=](nd_item<1> it, auto &partial) {
    partial += in[it.get_global_id(0)];
  });
}

// The captured pointer comes first, and then the reduction's variable.
// CHECK:      .entry total(
// CHECK-NEXT: .param .u64
// CHECK-NEXT: .param .u64
// CHECK-NEXT: )
// CHECK:      redux.sync.add.s32
// CHECK:      bar.sync 0;
// CHECK:      atom.global.add.u32
