// max_work_groups_per_mp(n) bounds a cluster. It is .maxclusterrank, with or without other bounds.
// RUN: %sycl2ptx %s --emit llvm | FileCheck %s --check-prefix=IR
// RUN: %ptx(sm_90) | FileCheck %s %no-other-bounds
// RUN: %ptx(sm_120) | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<3> space) {
  // IR:          !{ptr @Alone, !"kernel", i32 1}
  // IR-NEXT:     !{ptr @Alone, !"maxclusterrank", i32 3}
  // CHECK-LABEL: .entry Alone(
  // CHECK-NEXT:  .maxclusterrank 3{{$}}
  q.parallel_for<class Alone>(space, [](nd_item<3>) [[intel::max_work_groups_per_mp(3)]] {});

  // IR:          !{ptr @WithMaximum, !"maxclusterrank", i32 5}
  // CHECK-LABEL: .entry WithMaximum(
  // CHECK-NEXT:  .maxntid 32, 4, 2{{$}}
  // CHECK-NEXT:  .maxclusterrank 5{{$}}
  q.parallel_for<class WithMaximum>(space, [](nd_item<3>)
      [[intel::max_work_group_size(2, 4, 32), intel::max_work_groups_per_mp(5)]] {});

  // IR:          !{ptr @WithRequired, !"maxclusterrank", i32 7}
  // CHECK-LABEL: .entry WithRequired(
  // CHECK-NEXT:  .reqntid 8, 4, 2{{$}}
  // CHECK-NEXT:  .maxclusterrank 7{{$}}
  q.parallel_for<class WithRequired>(space, [](nd_item<3>)
      [[sycl::reqd_work_group_size(2, 4, 8), intel::max_work_groups_per_mp(7)]] {});
}
