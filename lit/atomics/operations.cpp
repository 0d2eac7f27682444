// Each relaxed operation on a 32-bit integer is one instruction, with no loop and no fence.
// RUN: %ptx(sm_75) | FileCheck %s --implicit-check-not='{{atom\.|fence|membar|bra}}'
// RUN: %ptx(sm_120) | FileCheck %s --implicit-check-not='{{atom\.|fence|membar|bra}}'
#include <sycl/sycl.hpp>
using namespace sycl;

template <class T> using Atomic = atomic_ref<T, memory_order::relaxed, memory_scope::device>;

void run(queue &q, int *n, unsigned *u) {
  q.single_task([=] {
    Atomic<int>(*n).fetch_add(1);       // CHECK: atom.global.add.u32 {{.*}}, 1;
    Atomic<int>(*n).fetch_sub(2);       // CHECK: atom.global.add.u32 {{.*}}, -2;
    Atomic<int>(*n).fetch_and(3);       // CHECK: atom.global.and.b32 {{.*}}, 3;
    Atomic<int>(*n).fetch_or(4);        // CHECK: atom.global.or.b32 {{.*}}, 4;
    Atomic<int>(*n).fetch_xor(5);       // CHECK: atom.global.xor.b32 {{.*}}, 5;
    Atomic<int>(*n).fetch_min(6);       // CHECK: atom.global.min.s32 {{.*}}, 6;
    Atomic<int>(*n).fetch_max(7);       // CHECK: atom.global.max.s32 {{.*}}, 7;
    Atomic<unsigned>(*u).fetch_min(8);  // CHECK: atom.global.min.u32 {{.*}}, 8;
    Atomic<unsigned>(*u).fetch_max(9);  // CHECK: atom.global.max.u32 {{.*}}, 9;
    *u = Atomic<int>(*n).exchange(10);  // CHECK: atom.global.exch.b32 {{.*}}, 10;

    // CHECK: atom.relaxed.gpu.global.cas.b32 {{.*}}, 11, 12;
    int seen = 11;
    Atomic<int>(*n).compare_exchange_strong(seen, 12);

    Atomic<int>(*n).store(13);      // CHECK: st.relaxed.gpu.global.b32 {{.*}}, 13;
    *u = Atomic<int>(n[1]).load();  // CHECK: ld.relaxed.gpu.global.b32
  });
}
