// The hardware faults on an atomic in private memory, so there it is plain arithmetic, and folds.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=atom.
#include <dpct/dpct.hpp>
#include <sycl/sycl.hpp>
using namespace sycl;

using Atomic = atomic_ref<unsigned, memory_order::relaxed, memory_scope::device>;

void run(queue &q, unsigned *out) {
  q.single_task([=] {
    unsigned value = 0, seen = 7;
    dpct::atomic_fetch_compare_dec(&value, 5);  // wraps to 5
    dpct::atomic_fetch_compare_dec(&value, 5);
    dpct::atomic_fetch_compare_inc(&value, 5);
    Atomic(value).fetch_max(2);
    Atomic(value) |= 2;
    Atomic(value).compare_exchange_strong(seen, 1000);
    Atomic(value).store(Atomic(value).exchange(1) + 234);
    *out = Atomic(value).load();  // CHECK: st.global.b32 {{.*}}, 1234;
  });
}
