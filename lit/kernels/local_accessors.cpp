// Local accessors share one block of dynamic shared memory, and every access knows its space.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not='{{(ld|st|atom)\.(b|add|local)}}'
#include <sycl/sycl.hpp>
using namespace sycl;

// CHECK: .extern .shared .align 128 .b8 __sycl_local_memory[];
void mirror(handler &h, nd_range<1> line, float *data) {
  local_accessor<float> tile(64, h);
  h.parallel_for(line, [=](nd_item<1> item) {
    size_t i = item.get_local_id(0);
    // CHECK: ld.global
    // CHECK: st.shared
    tile[i] = data[i];
    // CHECK: bar.sync
    group_barrier(item.get_group());
    // CHECK: atom.shared.add.f32
    atomic_ref<float, memory_order::relaxed, memory_scope::work_group>(tile[0]) += 1;
    // CHECK: ld.shared
    // CHECK: st.global
    data[i] = reduce_over_group(item.get_group(), tile[63 - i], plus<>());
  });
}
