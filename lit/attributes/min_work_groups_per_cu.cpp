// min_work_groups_per_cu(n) is .minnctapersm, beside any maximum or required size.
// RUN: %sycl2ptx %s --emit llvm | FileCheck %s --check-prefix=IR
// RUN: %ptx(sm_75) | FileCheck %s %no-other-bounds
// RUN: %ptx(sm_100) | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;
namespace syclex = ext::oneapi::experimental;

void run(queue &q, nd_range<3> space) {
  // IR:          !{ptr @WithMaximum, !"minctasm", i32 3}
  // CHECK-LABEL: .entry WithMaximum(
  // CHECK-NEXT:  .maxntid 32, 4, 2{{$}}
  // CHECK-NEXT:  .minnctapersm 3{{$}}
  q.parallel_for<class WithMaximum>(space, [](nd_item<3>)
      [[intel::max_work_group_size(2, 4, 32), intel::min_work_groups_per_cu(3)]] {});

  // IR:          !{ptr @WithRequired, !"minctasm", i32 5}
  // CHECK-LABEL: .entry WithRequired(
  // CHECK-NEXT:  .reqntid 8, 4, 2{{$}}
  // CHECK-NEXT:  .minnctapersm 5{{$}}
  q.parallel_for<class WithRequired>(space, [](nd_item<3>)
      [[sycl::reqd_work_group_size(2, 4, 8), intel::min_work_groups_per_cu(5)]] {});

  // IR:          !{ptr @WithProperty, !"minctasm", i32 7}
  // CHECK-LABEL: .entry WithProperty(
  // CHECK-NEXT:  .maxntid 64{{$}}
  // CHECK-NEXT:  .minnctapersm 7{{$}}
  syclex::properties flat{syclex::max_linear_work_group_size<64>};
  q.parallel_for<class WithProperty>(space, flat, [](nd_item<3>)
      [[intel::min_work_groups_per_cu(7)]] {});
}
