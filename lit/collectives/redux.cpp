// From sm_80 on, a sub-group reduces 32-bit integers with redux.sync. Before, it shuffles.
// RUN: %ptx(sm_80) | FileCheck %s --implicit-check-not='{{redux\.|shfl\.}}'
// RUN: %ptx(sm_121) | FileCheck %s --implicit-check-not='{{redux\.|shfl\.}}'
// RUN: %ptx(sm_75) | FileCheck %s --check-prefix=SM75 --implicit-check-not=redux.
#include <sycl/sycl.hpp>
using namespace sycl;

// SM75: shfl.sync
void run(queue &q, nd_range<1> line, int *n, unsigned *u) {
  q.parallel_for(line, [=](nd_item<1> it) {
    sub_group warp = it.get_sub_group();
    *n = reduce_over_group(warp, *n, plus<>());        // CHECK: redux.sync.add.s32
    *n = reduce_over_group(warp, *n, minimum<>());     // CHECK: redux.sync.min.s32
    *n = reduce_over_group(warp, *n, maximum<int>());  // CHECK: redux.sync.max.s32
    *u = reduce_over_group(warp, *u, minimum<>());     // CHECK: redux.sync.min.u32
    *u = reduce_over_group(warp, *u, maximum<>());     // CHECK: redux.sync.max.u32
    *u = reduce_over_group(warp, *u, bit_and<>());     // CHECK: redux.sync.and.b32
    *u = reduce_over_group(warp, *u, bit_or<>());      // CHECK: redux.sync.or.b32
    *u = reduce_over_group(warp, *u, bit_xor<>());     // CHECK: redux.sync.xor.b32
  });
}
