// RUN: %sycl2ptx %s -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -arch=sm_90 %t.ptx
#include <sycl/sycl.hpp>

void mirror(sycl::handler &h, sycl::nd_range<1> range, float *data) {
  sycl::local_accessor<float, 1> tile(64, h);
  h.parallel_for(range, [=](sycl::nd_item<1> item) {
    size_t i = item.get_local_id(0);
    tile[i] = data[i];
    sycl::group_barrier(item.get_group());
    data[i] = tile[63 - i];
  });
}

// CHECK: .extern .shared .align 128
// CHECK: ld.global
// CHECK: st.shared
// CHECK: {{bar(rier)?}}.sync
// CHECK: ld.shared
// CHECK: st.global
