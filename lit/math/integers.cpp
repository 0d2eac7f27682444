// The integer functions that the hardware has are single instructions.
// RUN: %ptx(sm_75) | FileCheck %s --implicit-check-not='{{bra|call}}'
#include <dpct/dpct.hpp>
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, volatile int *n, volatile unsigned *u) {
  q.single_task([=] {
    *u = sycl::popcount(+*u);                         // CHECK: popc.b32
    *u = sycl::clz(+*u);                              // CHECK: clz.b32
    *n = sycl::abs(+*n);                              // CHECK: abs.s32
    *n = sycl::min(+*n, +n[1]);                       // CHECK: min.s32
    *u = sycl::max(+*u, +u[1]);                       // CHECK: max.u32
    *u = dpct::reverse_bits(+*u);                     // CHECK: brev.b32
    *n = ext::oneapi::dot_acc(+*n, +*u, 1);           // CHECK: dp4a.s32.u32
    *u = dpct::byte_level_permute(*u, u[1], u[2]);    // CHECK: prmt.b32
  });
}
