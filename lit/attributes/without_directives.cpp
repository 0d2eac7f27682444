// A hint, the sub-group size, and the attributes of a called function give no launch bound.
// RUN: %ptx(sm_90) | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

[[intel::max_work_group_size(1, 4, 32)]] void helper() {}

void run(queue &q, nd_range<2> plane) {
  // CHECK-LABEL: .entry Hint(
  q.parallel_for<class Hint>(plane, [](nd_item<2>) [[sycl::work_group_size_hint(4, 32)]] {});

  // CHECK-LABEL: .entry SubGroup(
  q.parallel_for<class SubGroup>(plane, [](nd_item<2>) [[sycl::reqd_sub_group_size(32)]] {});

  // CHECK-LABEL: .entry Caller(
  q.parallel_for<class Caller>(plane, [](nd_item<2>) { helper(); });
}
