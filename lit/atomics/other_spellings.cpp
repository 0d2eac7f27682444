// dpct's atomics and those of SYCL 1.2.1 are relaxed, and are single instructions too.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not='{{atom\.|fence|bra}}'
#include <dpct/dpct.hpp>
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, int *n, unsigned *u) {
  q.single_task([=] {
    dpct::atomic_fetch_compare_inc(u, 5);           // CHECK: atom.global.inc.u32 {{.*}}, 5;
    dpct::atomic_fetch_compare_dec(u, 6);           // CHECK: atom.global.dec.u32 {{.*}}, 6;
    dpct::atomic_fetch_add(n, 7);                   // CHECK: atom.global.add.u32 {{.*}}, 7;
    sycl::atomic<int>(global_ptr<int>(n)).fetch_max(8);  // CHECK: atom.global.max.s32 {{.*}}, 8;
  });
}
