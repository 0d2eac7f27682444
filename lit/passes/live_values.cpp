// The passes keep few values alive: work stays above barriers, and is not done twice.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=.local
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> shape, int *out, double *wide, float *data, char *text) {
  // CHECK-LABEL: .entry Chain(
  // CHECK:       ld.shared
  // CHECK:       max.s32
  // CHECK:       bar.sync
  // CHECK:       ld.shared
  // CHECK:       max.s32
  // CHECK:       bar.sync
  // CHECK:       ld.shared
  q.submit([&](handler &h) {
    local_accessor<int> tile(8, h);
    h.parallel_for<class Chain>(shape, [=](nd_item<1> it) {
      int own = it.get_local_id(0), most = *out;
#pragma unroll
      for (int k = 0; k < 3; ++k) {
        if (own == k) tile[own] = out[k + 1];
        group_barrier(it.get_group());
        most = max(most, tile[k] ^ own);
      }
      out[own] = most;
    });
  });

  // CHECK-LABEL: .entry Twice(
  // CHECK:       call.uni {{.*}}pow
  // CHECK-NOT:   call.uni
  q.single_task<class Twice>([=] {
    double x = wide[0];
    wide[1] = sycl::pow(x / 3, 0.7);
    if (*out) wide[2] = sycl::pow(x / 3, 0.7);
  });

  // The factor that outlives the loop is in the fused product.
  // CHECK-LABEL: .entry Products(
  // CHECK:       ld.param.b32 [[SCALE:%r[0-9]+]], [Products_param_{{.}}];
  // CHECK:       fma.rn.f32 {{.*}}[[SCALE]],
  q.single_task<class Products>([=, scale = *data] {
#pragma unroll 1
    for (int i = 0; i < 900; i += 3) data[i] = data[i] * data[i + 1] + scale * data[i + 2];
  });

  // CHECK-LABEL: .entry Tables(
  // CHECK:       ld.global.nc.b8
  q.single_task<class Tables>([=] {
    const char digits[] = "0123456789abcdefghij";
    *text = digits[*out];
  });
}
