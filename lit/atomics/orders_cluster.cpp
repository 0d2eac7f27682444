// The cluster's scope is PTX's from sm_90 on. Before that, a cluster is one work-group.
// RUN: %ptx(sm_90) | FileCheck %s --check-prefixes=CHECK,CLUSTER
// RUN: %ptx(sm_80) | FileCheck %s --check-prefixes=CHECK,GROUP
#include <sycl/sycl.hpp>
using namespace sycl;
constexpr auto cluster = ext::codeplay::experimental::cuda::memory_scope_cluster_group;

void run(queue &q, int *flag, int *out) {
  q.parallel_for(nd_range<1>(32, 32), [=](nd_item<1> it) {
    atomic_ref<int, memory_order::acq_rel, cluster> shared(*flag);
    // CLUSTER: ld.acquire.[[SCOPE:cluster]].
    // GROUP: ld.acquire.[[SCOPE:cta]].
    *out = shared.load();
    // CHECK: fence.acq_rel.[[SCOPE]];
    // CHECK: st.relaxed.[[SCOPE]].
    shared.store(1);
    // CHECK: fence.sc.[[SCOPE]];
    atomic_fence(memory_order::seq_cst, cluster);
    // CHECK: atom.{{.*}}add
    // CHECK: fence.acq_rel.[[SCOPE]];
    out[1] = shared.fetch_add(2, memory_order::acquire);
    // The device is wider than a cluster, although its enumerator is lower.
    // CHECK: fence.acq_rel.gpu;
    group_barrier(it.ext_codeplay_cuda_get_cluster_group(), memory_scope::device);
  });
}
