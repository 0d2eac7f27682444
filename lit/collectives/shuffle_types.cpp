// A value of any type is shuffled 32 bits at a time, in registers.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not='{{shfl\.|\.local}}'
#include <sycl/sycl.hpp>
using namespace sycl;

struct Point { float x, y, z; };

template <class T> struct Shift {
  T *data;
  void operator()(nd_item<1> it) const {
    data[it.get_local_id(0)] = shift_group_left(it.get_sub_group(), data[it.get_local_id(0)]);
  }
};

void run(queue &q, nd_range<1> line, char *bytes, double *doubles, Point *points) {
  // CHECK-LABEL:   .entry Byte(
  // CHECK:         shfl.sync.down.b32
  q.parallel_for<class Byte>(line, Shift<char>{bytes});

  // CHECK-LABEL:   .entry Double(
  // CHECK-COUNT-2: shfl.sync.down.b32
  q.parallel_for<class Double>(line, Shift<double>{doubles});

  // CHECK-LABEL:   .entry Struct(
  // CHECK-COUNT-3: shfl.sync.down.b32
  q.parallel_for<class Struct>(line, Shift<Point>{points});
}
