// A work-group's barrier is bar.sync. A wider scope adds a fence on each side.
// RUN: %ptx(sm_75) | FileCheck %s --implicit-check-not='{{bar\.|barrier\.|fence\.}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line) {
  // CHECK-LABEL: .entry Plain(
  // CHECK:       bar.sync 0;
  q.parallel_for<class Plain>(line, [](nd_item<1> it) { group_barrier(it.get_group()); });

  // CHECK-LABEL: .entry Device(
  // CHECK:       fence.acq_rel.gpu;
  // CHECK-NEXT:  bar.sync 0;
  // CHECK-NEXT:  fence.acq_rel.gpu;
  q.parallel_for<class Device>(line, [](nd_item<1> it) {
    group_barrier(it.get_group(), memory_scope::device);
  });

  // CHECK-LABEL: .entry OlderSpelling(
  // CHECK:       bar.sync 0;
  q.parallel_for<class OlderSpelling>(line, [](nd_item<1> it) {
    it.barrier(access::fence_space::local_space);
  });
}
