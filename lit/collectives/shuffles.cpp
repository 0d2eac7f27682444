// Each shuffle is one shfl.sync over the whole warp.
// The barrier after it orders memory, as SYCL asks.
// RUN: %ptx(sm_75) | FileCheck %s --implicit-check-not=shfl.
// RUN: %ptx(sm_120) | FileCheck %s --implicit-check-not=shfl.
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line, float *x) {
  q.parallel_for(line, [=](nd_item<1> it) {
    sub_group warp = it.get_sub_group();
    float value = x[it.get_local_id(0)];

    // CHECK:      shfl.sync.down.b32 {{.*}}, 3, 31, -1;
    // CHECK-NEXT: bar.warp.sync -1;
    value = shift_group_left(warp, value, 3);

    // CHECK:      shfl.sync.up.b32 {{.*}}, 4, 0, -1;
    // CHECK-NEXT: bar.warp.sync -1;
    value = shift_group_right(warp, value, 4);

    // CHECK:      shfl.sync.bfly.b32 {{.*}}, 5, 31, -1;
    // CHECK-NEXT: bar.warp.sync -1;
    value = permute_group_by_xor(warp, value, 5);

    // CHECK:      shfl.sync.idx.b32 {{.*}}, 6, 31, -1;
    // CHECK-NEXT: bar.warp.sync -1;
    *x = select_from_group(warp, value, 6);
  });
}
