// A function's restricted parameters hold for the kernel only if the kernel does
// nothing but call it.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=.nc
#include <sycl/sycl.hpp>
using namespace sycl;

int pick() { return 1; }
void copy(const float *__restrict from, float *__restrict to, int i) { to[i] = from[i]; }

void run(queue &q, nd_range<1> line, float *in, float *out) {
  // CHECK-LABEL: .entry WholeKernel(
  // CHECK:       ld.global.nc
  q.parallel_for<class WholeKernel>(line, [=](nd_item<1> it) {
    copy(in, out, it.get_global_id(0));
  });

  // CHECK-LABEL: .entry ReadsFirst(
  q.parallel_for<class ReadsFirst>(line, [=](nd_item<1>) { copy(in, out, out[0]); });

  // CHECK-LABEL: .entry TwoCalls(
  q.parallel_for<class TwoCalls>(line, [=](nd_item<1>) {
    copy(in, out, 0);
    copy(out, out + 1, 0);
  });

  // CHECK-LABEL: .entry AnotherCall(
  q.parallel_for<class AnotherCall>(line, [=](nd_item<1>) { copy(in, out, pick()); });
}
