// A sub-group broadcasts with a shuffle, and a work-group through local memory between barriers.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not='{{shfl\.|bar\.sync}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line, int *n) {
  // CHECK-LABEL: .entry SubGroup(
  // CHECK:       shfl.sync.idx.b32 {{.*}}, 7, 31, -1;
  q.parallel_for<class SubGroup>(line, [=](nd_item<1> it) {
    *n = group_broadcast(it.get_sub_group(), n[it.get_local_id(0)], 7);
  });

  // CHECK-LABEL: .entry WorkGroup(
  // CHECK:       st.shared
  // CHECK:       bar.sync 0;
  // CHECK:       ld.shared
  // CHECK:       bar.sync 0;
  q.parallel_for<class WorkGroup>(line, [=](nd_item<1> it) {
    *n = group_broadcast(it.get_group(), n[it.get_local_id(0)], 7);
  });
}
