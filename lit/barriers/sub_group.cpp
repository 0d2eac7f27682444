// A sub-group's barrier waits for the whole warp, and for nothing else.
// RUN: %ptx(sm_80) | FileCheck %s --implicit-check-not='{{bar\.|barrier\.|fence\.}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line) {
  // CHECK-LABEL: .entry Plain(
  // CHECK:       bar.warp.sync -1;
  q.parallel_for<class Plain>(line, [](nd_item<1> it) { group_barrier(it.get_sub_group()); });

  // CHECK-LABEL: .entry WorkGroupScope(
  // CHECK:       fence.acq_rel.cta;
  // CHECK-NEXT:  bar.warp.sync -1;
  // CHECK-NEXT:  fence.acq_rel.cta;
  q.parallel_for<class WorkGroupScope>(line, [](nd_item<1> it) {
    group_barrier(it.get_sub_group(), memory_scope::work_group);
  });
}
