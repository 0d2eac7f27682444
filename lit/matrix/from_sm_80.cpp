// From sm_80 on, tensor cores also take bfloat16, tf32 and double.
// RUN: %ptx(sm_80) | FileCheck %s --implicit-check-not=wmma. --implicit-check-not=.local
#include <sycl/sycl.hpp>
using namespace sycl;
using namespace ext::oneapi::experimental::matrix;
using ext::oneapi::bfloat16;

template <class T, int M, int N, int K, class Element, class Sum>
void square(sub_group g, const Element *in, Sum *out) {
  joint_matrix<sub_group, T, use::a, M, K, layout::row_major> a;
  joint_matrix<sub_group, T, use::b, K, N, layout::col_major> b;
  joint_matrix<sub_group, Sum, use::accumulator, M, N> c;
  joint_matrix_load(g, a, raw_global_ptr<const Element>(in), K);
  joint_matrix_load(g, b, raw_global_ptr<const Element>(in), K);
  if constexpr (std::is_same_v<T, precision::tf32>)
    joint_matrix_apply(g, b, [](float &x) { x = round_to_tf32(x); });
  joint_matrix_fill(g, c, 0);
  joint_matrix_mad(g, c, a, b, c);
  joint_matrix_store(g, c, raw_global_ptr<Sum>(out), N, layout::row_major);
}

// CHECK: .version 7.0
void run(queue &q, nd_range<1> all, bfloat16 *narrow, float *f, double *d) {
  q.parallel_for(all, [=](nd_item<1> it) {
    // CHECK: wmma.load.a.sync.aligned.row.m32n8k16.global.bf16
    // CHECK: wmma.load.b.sync.aligned.col.m32n8k16.global.bf16
    // CHECK: wmma.mma.sync.aligned.row.col.m32n8k16.f32.bf16.bf16.f32
    // CHECK: wmma.store.d.sync.aligned.row.m32n8k16.global.f32
    square<bfloat16, 32, 8, 16>(it.get_sub_group(), narrow, f);

    // An accumulator's type does not name the depth of the product, so it is stored as any other.
    // CHECK:         wmma.load.a.sync.aligned.row.m16n16k8.global.tf32
    // CHECK:         wmma.load.b.sync.aligned.col.m16n16k8.global.tf32
    // CHECK-COUNT-4: cvt.rna.tf32.f32
    // CHECK:         wmma.mma.sync.aligned.row.col.m16n16k8.f32.tf32.tf32.f32
    // CHECK:         wmma.store.d.sync.aligned.row.m16n16k16.global.f32
    square<precision::tf32, 16, 16, 8>(it.get_sub_group(), f, f);

    // CHECK: wmma.load.a.sync.aligned.row.m8n8k4.global.f64
    // CHECK: wmma.load.b.sync.aligned.col.m8n8k4.global.f64
    // CHECK: wmma.mma.sync.aligned.row.col.m8n8k4.f64.f64.f64.f64
    // CHECK: wmma.store.d.sync.aligned.row.m8n8k4.global.f64
    square<double, 8, 8, 4>(it.get_sub_group(), d, d);
  });
}
