// A sub-group reduces floats with five shuffles and a broadcast.
// A work-group adds two barriers and local memory.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not='{{bar\.sync|(ld|st)\.(b|local)}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line, float *x) {
  // CHECK-LABEL:   .entry SubGroup(
  // CHECK-COUNT-5: shfl.sync.down
  // CHECK:         shfl.sync.idx
  // CHECK-NOT:     {{shfl.sync|.shared}}
  // CHECK:         ret;
  q.parallel_for<class SubGroup>(line, [=](nd_item<1> it) [[sycl::reqd_work_group_size(128)]] {
    *x = reduce_over_group(it.get_sub_group(), x[it.get_local_id(0)], plus<>());
  });

  // CHECK-LABEL: .entry WorkGroup(
  // CHECK:       shfl.sync
  // CHECK:       st.shared
  // CHECK:       bar.sync 0;
  // CHECK:       ld.shared
  // CHECK:       bar.sync 0;
  q.parallel_for<class WorkGroup>(line, [=](nd_item<1> it) {
    *x = reduce_over_group(it.get_group(), x[it.get_local_id(0)], plus<>());
  });
}
