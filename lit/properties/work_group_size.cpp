// The property work_group_size is reqd_work_group_size. Hints and the sub-group size give no bound.
// RUN: %ptx(sm_90) | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;
using namespace ext::oneapi::experimental;

void run(queue &q, nd_range<1> line, nd_range<3> space) {
  // CHECK-LABEL: .entry Space(
  // CHECK-NEXT:  .reqntid 8, 4, 2{{$}}
  q.parallel_for<class Space>(space, properties{work_group_size<2, 4, 8>}, [](nd_item<3>) {});

  // CHECK-LABEL: .entry WithinMaximum(
  // CHECK-NEXT:  .reqntid 64{{$}}
  properties both{work_group_size<64>, max_linear_work_group_size<64>};
  q.parallel_for<class WithinMaximum>(line, both, [](nd_item<1>) {});

  // CHECK-LABEL: .entry Hints(
  properties hints{work_group_size_hint<64>, sub_group_size<32>};
  q.parallel_for<class Hints>(line, hints, [](nd_item<1>) {});
}
