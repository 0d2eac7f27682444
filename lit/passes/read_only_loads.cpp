// A load uses the read-only cache if its pointer is restricted and never written through.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=ld.global
#include <sycl/sycl.hpp>
using namespace sycl;
namespace syclex = ext::oneapi::experimental;

void exchange(nd_item<1> it, const float *in, float *out) {
  int i = it.get_local_id(0);
  out[i] = in[i];
  group_barrier(it.get_group());
  out[i + 32] = out[31 - i];
}

// CHECK-LABEL: .entry restricted(
// CHECK:       ld.global.nc.b32
// CHECK:       ld.global.b32
void restricted(queue &q, nd_range<1> line, float *__restrict in, float *__restrict out) {
  q.parallel_for(line, [=](nd_item<1> it) { exchange(it, in, out); });
}

void run(queue &q, nd_range<1> line, const float *in, float *out) {
  // CHECK-LABEL: .entry Attribute(
  // CHECK:       ld.global.nc.b32
  // CHECK:       ld.global.b32
  q.parallel_for<class Attribute>(line, [=](nd_item<1> it) [[intel::kernel_args_restrict]] {
    exchange(it, in, out);
  });

  // CHECK-LABEL:   .entry OnlyConst(
  // CHECK-COUNT-2: ld.global.b32
  q.parallel_for<class OnlyConst>(line, [=](nd_item<1> it) { exchange(it, in, out); });

  // CHECK-LABEL: .entry Asked(
  // CHECK:       ld.global.nc.b32
  q.single_task<class Asked>([=] { *out = syclex::cuda::ldg(in); });
}
