// The spellings of SYCL 1.2.1 and OpenCL mean what the current ones do, and are flipped like them.
// RUN: %ptx(sm_90 -Wno-deprecated-attributes) | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<3> space) {
  // CHECK-LABEL: .entry Cl(
  // CHECK-NEXT:  .reqntid 8, 4, 2{{$}}
  q.parallel_for<class Cl>(space, [](nd_item<3>) [[cl::reqd_work_group_size(2, 4, 8)]] {});

  // CHECK-LABEL: .entry Gnu(
  // CHECK-NEXT:  .reqntid 16, 5, 3{{$}}
  q.parallel_for<class Gnu>(space, [](nd_item<3>)
      __attribute__((reqd_work_group_size(3, 5, 16))) {});

  // CHECK-LABEL: .entry Hints(
  q.parallel_for<class Hints>(space, [](nd_item<3>)
      [[cl::work_group_size_hint(2, 4, 8), intel::reqd_sub_group_size(32)]] {});
}
