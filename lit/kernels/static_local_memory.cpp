// group_local_memory is a static array in shared memory, aligned to 16 so that it
// can hold a float4.
// RUN: %ptx(sm_80) | FileCheck %s --implicit-check-not=.extern
#include <sycl/sycl.hpp>
using namespace sycl;

// CHECK: .shared .align 16 .b8 {{.*}}[256];
// CHECK: st.shared
// CHECK: bar.sync 0;
// CHECK: ld.shared
void run(queue &q, nd_range<1> line, int *out) {
  q.parallel_for(line, [=](nd_item<1> it) {
    auto &tile = *ext::oneapi::group_local_memory_for_overwrite<int[64]>(it.get_group());
    tile[it.get_local_id(0)] = 1;
    group_barrier(it.get_group());
    *out = tile[*out];
  });
}
