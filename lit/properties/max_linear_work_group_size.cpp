// max_linear_work_group_size<n> is .maxntid n. Of two maxima, PTX gets the smaller product.
// RUN: %ptx(sm_90) | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;
using namespace ext::oneapi::experimental;

void run(queue &q, nd_range<2> plane) {
  // CHECK-LABEL: .entry Alone(
  // CHECK-NEXT:  .maxntid 192{{$}}
  properties alone{max_linear_work_group_size<192>};
  q.parallel_for<class Alone>(plane, alone, [](nd_item<2>) {});

  // CHECK-LABEL: .entry Smaller(
  // CHECK-NEXT:  .maxntid 64{{$}}
  properties smaller{max_work_group_size<8, 16>, max_linear_work_group_size<64>};
  q.parallel_for<class Smaller>(plane, smaller, [](nd_item<2>) {});

  // CHECK-LABEL: .entry Larger(
  // CHECK-NEXT:  .maxntid 16, 2{{$}}
  properties larger{max_work_group_size<2, 16>, max_linear_work_group_size<64>};
  q.parallel_for<class Larger>(plane, larger, [](nd_item<2>) {});
}
