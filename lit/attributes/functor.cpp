// A functor that is launched twice is one entry with one bound.
// RUN: %sycl2ptx %s -Werror -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -arch=sm_90 %t.ptx
#include <sycl/sycl.hpp>
using namespace sycl;

template <class T> struct Scale {
  T *data;
  [[intel::max_work_group_size(1, 1, 512 / sizeof(T))]]
  void operator()(nd_item<1> item) const {
    data[item.get_global_id(0)] *= 2;
  }
};

void first(queue &q, nd_range<1> r, float *data) { q.parallel_for(r, Scale<float>{data}); }
void second(queue &q, nd_range<1> r, float *data) { q.parallel_for(r, Scale<float>{data}); }

// CHECK:      .entry Scale{{.*}}float
// CHECK:      .maxntid 128, 1, 1
// CHECK-NEXT: {
// CHECK-NOT:  .entry
