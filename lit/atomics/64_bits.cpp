// 64-bit integers, pointers and the addition of doubles have their own instructions.
// RUN: %ptx(sm_80) | FileCheck %s --implicit-check-not='{{atom\.|fence|bra}}'
#include <sycl/sycl.hpp>
using namespace sycl;

template <class T> using Atomic = atomic_ref<T, memory_order::relaxed, memory_scope::device>;

void run(queue &q, long *n, size_t *u, double *x, float **pointer) {
  q.single_task([=] {
    Atomic<long>(*n).fetch_add(1);    // CHECK: atom.global.add.u64 {{.*}}, 1;
    Atomic<long>(*n).fetch_min(2);    // CHECK: atom.global.min.s64 {{.*}}, 2;
    Atomic<size_t>(*u).fetch_max(3);  // CHECK: atom.global.max.u64 {{.*}}, 3;
    Atomic<size_t>(*u).fetch_xor(4);  // CHECK: atom.global.xor.b64 {{.*}}, 4;
    Atomic<double>(*x) += 1;          // CHECK: atom.global.add.f64
    Atomic<float *>(*pointer) += 5;   // CHECK: atom.global.add.u64 {{.*}}, 20;
  });
}
