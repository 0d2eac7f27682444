// At work-group scope, an update that acquires is a relaxed one and then a fence.
// RUN: %ptx(sm_75) \
// RUN:   | FileCheck %s --implicit-check-not='{{atom\.|fence\.|(ld|st)\.(relaxed|acquire)}}'
#include <sycl/sycl.hpp>
using namespace sycl;

using O = memory_order;
using Atomic = atomic_ref<int, O::relaxed, memory_scope::work_group>;

void run(queue &q, int *n) {
  q.single_task([=] {
    int seen = 0;

    // CHECK: atom.global.add.u32
    Atomic(n[0]).fetch_add(1, O::relaxed);

    // CHECK: atom.global.add.u32
    // CHECK: fence.acq_rel.cta;
    Atomic(n[1]).fetch_add(1, O::acquire);

    // CHECK: fence.acq_rel.cta;
    // CHECK: atom.global.add.u32
    Atomic(n[2]).fetch_add(1, O::release);

    // CHECK: fence.acq_rel.cta;
    // CHECK: atom.global.add.u32
    // CHECK: fence.acq_rel.cta;
    Atomic(n[3]).fetch_add(1, O::acq_rel);

    // CHECK: fence.sc.cta;
    // CHECK: atom.global.add.u32
    // CHECK: fence.acq_rel.cta;
    Atomic(n[4]).fetch_add(1, O::seq_cst);

    // CHECK: ld.acquire.cta.global.b32
    Atomic(n[5]).load(O::acquire);

    // CHECK: fence.acq_rel.cta;
    // CHECK: st.relaxed.cta.global.b32
    Atomic(n[6]).store(1, O::release);

    // CHECK: fence.sc.cta;
    // CHECK: ld.acquire.cta.global.b32
    Atomic(n[7]).load(O::seq_cst);

    // CHECK: fence.acq_rel.cta;
    // CHECK: atom.acquire.cta.global.cas.b32
    Atomic(n[8]).compare_exchange_weak(seen, 1, O::release, O::acquire);

    // CHECK: fence.sc.cta;
    // CHECK: atom.acquire.cta.global.cas.b32
    Atomic(n[9]).compare_exchange_weak(seen, 1, O::relaxed, O::seq_cst);
  });
}
