// A sub-group scans with shuffles that double their distance. A work-group adds two barriers.
// RUN: %ptx(sm_80) | FileCheck %s --implicit-check-not='{{bar\.sync|\.local}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line, int *n) {
  // CHECK-LABEL: .entry SubGroup(
  // CHECK:       shfl.sync.up.b32 {{.*}}, 1, 0, -1;
  // CHECK:       shfl.sync.up.b32 {{.*}}, 2, 0, -1;
  // CHECK:       shfl.sync.up.b32 {{.*}}, 4, 0, -1;
  // CHECK:       shfl.sync.up.b32 {{.*}}, 8, 0, -1;
  // CHECK:       shfl.sync.up.b32 {{.*}}, 16, 0, -1;
  // CHECK-NOT:   shfl.sync
  q.parallel_for<class SubGroup>(line, [=](nd_item<1> it) {
    *n = inclusive_scan_over_group(it.get_sub_group(), n[it.get_local_id(0)], plus<>());
  });

  // CHECK-LABEL: .entry WorkGroup(
  // CHECK:       st.shared
  // CHECK:       bar.sync 0;
  // CHECK:       bar.sync 0;
  // CHECK:       ld.shared
  q.parallel_for<class WorkGroup>(line, [=](nd_item<1> it) {
    *n = exclusive_scan_over_group(it.get_group(), n[it.get_local_id(0)], plus<>());
  });
}
