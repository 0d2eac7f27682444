// Each operation on a joint_matrix is one wmma instruction, with its layout and address space.
// RUN: %ptx(sm_75) | FileCheck %s --implicit-check-not=wmma. --implicit-check-not=.local
#include <sycl/sycl.hpp>
using namespace sycl;
using namespace ext::oneapi::experimental::matrix;

// CHECK: .version 6.3
void run(queue &q, nd_range<1> all, half *h, float *f, int8_t *bytes, int *n, layout order) {
  // CHECK-LABEL: .entry Half(
  // CHECK:       wmma.load.a.sync.aligned.row.m16n16k16.global.f16
  // CHECK:       wmma.load.b.sync.aligned.col.m16n16k16.shared.f16
  // CHECK:       wmma.load.c.sync.aligned.col.m16n16k16.f16
  // CHECK:       wmma.mma.sync.aligned.row.col.m16n16k16.f32.f16
  // CHECK-COUNT-8: max.f32
  // CHECK:       bar.warp.sync
  // CHECK-NEXT:  wmma.store.d.sync.aligned.row.m16n16k16.global.f32
  // CHECK:       bar.warp.sync
  q.parallel_for<class Half>(all, [=](nd_item<1> it) {
    sub_group g = it.get_sub_group();
    auto &tile = *ext::oneapi::group_local_memory_for_overwrite<half[256]>(it.get_group());
    joint_matrix<sub_group, half, use::a, 16, 16, layout::row_major> a;
    joint_matrix<sub_group, half, use::b, 16, 16, layout::col_major> b;
    joint_matrix<sub_group, half, use::accumulator, 16, 16> c;
    joint_matrix<sub_group, float, use::accumulator, 16, 16> d;
    joint_matrix_load(g, a, raw_global_ptr<half>(h), 16);
    joint_matrix_load(g, b, raw_local_ptr<half>(tile), 16);
    joint_matrix_load(g, c, multi_ptr<half, access::address_space::generic_space>(h), 16,
                      layout::col_major);
    joint_matrix_mad(g, d, a, b, c);
    joint_matrix_apply(g, d, [](float &x) { x = sycl::fmax(x, 0.0f); });
    joint_matrix_store(g, d, raw_global_ptr<float>(f), 16, layout::row_major);
  });

  // An accumulator's layout may be chosen at run time.
  // CHECK-LABEL: .entry Bytes(
  // CHECK:       wmma.load.a.sync.aligned.col.m8n32k16.global.s8
  // CHECK:       wmma.mma.sync.aligned.col.row.m8n32k16.s32.s8.s8.s32
  // CHECK-DAG:   wmma.store.d.sync.aligned.row.m8n32k16.global.s32
  // CHECK-DAG:   wmma.store.d.sync.aligned.col.m8n32k16.global.s32
  q.parallel_for<class Bytes>(all, [=](nd_item<1> it) {
    sub_group g = it.get_sub_group();
    joint_matrix<sub_group, int8_t, use::a, 8, 16, layout::col_major> a;
    joint_matrix<sub_group, int8_t, use::b, 16, 32, layout::row_major> b;
    joint_matrix<sub_group, int, use::accumulator, 8, 32> c;
    joint_matrix_load(g, a, raw_global_ptr<int8_t>(bytes), 16);
    joint_matrix_fill(g, b, 1);
    joint_matrix_fill(g, c, 0);
    joint_matrix_mad(g, c, a, b, c);
    joint_matrix_store(g, c, raw_global_ptr<int>(n), 32, order);
  });

  // All 32 work-items multiply, even if only one uses the result.
  // CHECK-LABEL: .entry Together(
  // CHECK-NOT:   bra
  // CHECK:       wmma.mma.sync.aligned.row.row.m32n8k16.f32.f32
  // CHECK:       bra
  q.parallel_for<class Together>(all, [=](nd_item<1> it) {
    sub_group g = it.get_sub_group();
    joint_matrix<sub_group, half, use::a, 32, 16, layout::row_major> a;
    joint_matrix<sub_group, half, use::b, 16, 8, layout::row_major> b;
    joint_matrix<sub_group, float, use::accumulator, 32, 8> c;
    joint_matrix_fill(g, a, 1), joint_matrix_fill(g, b, 2), joint_matrix_fill(g, c, 3);
    joint_matrix_mad(g, c, a, b, c);
    float last;
    joint_matrix_apply(g, c, [&](float x) { last = x; });
    if (g.leader()) *f = last;
  });
}
