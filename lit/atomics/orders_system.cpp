// At system scope, even a relaxed update names its scope.
// RUN: %ptx(sm_75) \
// RUN:   | FileCheck %s --implicit-check-not='{{atom\.|fence\.|(ld|st)\.(relaxed|acquire)}}'
#include <sycl/sycl.hpp>
using namespace sycl;

using O = memory_order;
using Atomic = atomic_ref<int, O::relaxed, memory_scope::system>;

void run(queue &q, int *n) {
  q.single_task([=] {
    int seen = 0;

    // CHECK: atom.relaxed.sys.add.u32
    Atomic(n[0]).fetch_add(1, O::relaxed);

    // CHECK: atom.acquire.sys.add.u32
    Atomic(n[1]).fetch_add(1, O::acquire);

    // CHECK: fence.acq_rel.sys;
    // CHECK: atom.relaxed.sys.add.u32
    Atomic(n[2]).fetch_add(1, O::release);

    // CHECK: fence.acq_rel.sys;
    // CHECK: atom.acquire.sys.add.u32
    Atomic(n[3]).fetch_add(1, O::acq_rel);

    // CHECK: fence.sc.sys;
    // CHECK: atom.acquire.sys.add.u32
    Atomic(n[4]).fetch_add(1, O::seq_cst);

    // CHECK: ld.acquire.sys.global.b32
    Atomic(n[5]).load(O::acquire);

    // CHECK: fence.acq_rel.sys;
    // CHECK: st.relaxed.sys.global.b32
    Atomic(n[6]).store(1, O::release);

    // CHECK: fence.sc.sys;
    // CHECK: ld.acquire.sys.global.b32
    Atomic(n[7]).load(O::seq_cst);

    // CHECK: fence.acq_rel.sys;
    // CHECK: atom.acquire.sys.global.cas.b32
    Atomic(n[8]).compare_exchange_weak(seen, 1, O::release, O::acquire);

    // CHECK: fence.sc.sys;
    // CHECK: atom.acquire.sys.global.cas.b32
    Atomic(n[9]).compare_exchange_weak(seen, 1, O::relaxed, O::seq_cst);
  });
}
