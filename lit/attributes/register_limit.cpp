// A bound is there to make ptxas fit the kernel: 1,024 work-items leave 64 registers each.
// RUN: %sycl2ptx %s -o %t.ptx && %ptxas -arch=sm_90 -v %t.ptx 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FREE
// RUN: %sycl2ptx %s -DBOUNDED -o %t.ptx && %ptxas -arch=sm_90 -v %t.ptx 2>&1 | FileCheck %s
// FREE:  Used {{(9[6-9]|[12][0-9][0-9])}} registers
// CHECK: Used {{([1-5][0-9]|6[0-4])}} registers
#include <sycl/sycl.hpp>

#ifdef BOUNDED
#define BOUNDS [[intel::max_work_group_size(1, 1, 1024), intel::min_work_groups_per_cu(1)]]
#else
#define BOUNDS
#endif

void hungry(sycl::queue &q, sycl::nd_range<1> range, float *data, int steps) {
  q.parallel_for(range, [=](sycl::nd_item<1> item) BOUNDS {
    float live[96];
    float *mine = data + 96 * item.get_global_id(0);
#pragma unroll
    for (int i = 0; i < 96; ++i) live[i] = mine[i];
#pragma unroll 1
    for (int step = 0; step < steps; ++step) {
#pragma unroll
      for (int i = 0; i < 96; ++i) live[i] *= live[(i + 1) % 96];
    }
#pragma unroll
    for (int i = 0; i < 96; ++i) mine[i] = live[i];
  });
}
