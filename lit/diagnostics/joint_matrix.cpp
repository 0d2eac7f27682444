// A joint_matrix that the architecture lacks is an error, which lists those that it has.
// RUN: not %sycl2ptx %s --arch sm_75 -o %t.ptx 2>&1 | FileCheck %s %no-other-diagnostics
#include <sycl/sycl.hpp>
using namespace sycl;
using namespace ext::oneapi::experimental::matrix;

void run(queue &q, nd_range<1> all, float *f, int *n) {
  q.parallel_for(all, [=](nd_item<1> it) {
    sub_group g = it.get_sub_group();
    // CHECK: :[[# @LINE + 2]]:70: error: a joint_matrix of 8x4 double for use::a needs sm_80 or
    // CHECK-SAME: newer; sm_75 has half, int8_t and uint8_t in 16x16, 8x16 and 32x16
    joint_matrix<sub_group, double, use::a, 8, 4, layout::row_major> newer;
    // CHECK: :[[# @LINE + 2]]:70: error: no GPU has a joint_matrix of 32x32 half for use::b;
    // CHECK-SAME: sm_75 has half, int8_t and uint8_t in 16x16, 16x32 and 16x8
    joint_matrix<sub_group, half, use::b, 32, 32, layout::row_major> large;
    // CHECK: :[[# @LINE + 2]]:62: error: no GPU has a joint_matrix of 16x16 'short' for
    // CHECK-SAME: use::accumulator; sm_75 has float, half and int32_t in 16x16, 8x32 and 32x8
    joint_matrix<sub_group, short, use::accumulator, 16, 16> other;

    joint_matrix<sub_group, int8_t, use::a, 16, 16, layout::row_major> a;
    joint_matrix<sub_group, uint8_t, use::b, 16, 16, layout::row_major> b;
    joint_matrix<sub_group, int, use::accumulator, 16, 16> c;
    // CHECK: :[[# @LINE + 2]]:5: error: no GPU has a joint_matrix_mad of 16x16 int8_t times 16x16
    // CHECK-SAME: uint8_t {{.*}}; sm_75 multiplies two of half into float or half, two of int8_t
    joint_matrix_mad(g, c, a, b, c);
    // CHECK: :[[# @LINE + 1]]:5: error: the pointer's elements must have the joint_matrix's type
    joint_matrix_load(g, a, raw_global_ptr<float>(f), 16);
    // CHECK: :[[# @LINE + 1]]:5: error: a joint_matrix cannot be loaded from or stored to private
    joint_matrix_store(g, c, raw_private_ptr<int>(n), 16, layout::row_major);
  });
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: a joint_matrix for use::a or use::b needs layout::
  q.parallel_for(all, [](nd_item<1>) { joint_matrix<sub_group, half, use::a, 16, 16> a; });
}
