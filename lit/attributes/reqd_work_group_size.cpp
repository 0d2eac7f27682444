// reqd_work_group_size takes one to three sizes, and .reqntid has as many, reversed.
// RUN: %sycl2ptx %s --emit llvm | FileCheck %s --check-prefix=IR %no-other-bounds
// RUN: %ptx(sm_80) | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line, nd_range<2> plane, nd_range<3> space) {
  // IR:          !{ptr @Line, !"reqntidx", i32 96}
  // CHECK-LABEL: .entry Line(
  // CHECK-NEXT:  .reqntid 96{{$}}
  q.parallel_for<class Line>(line, [](nd_item<1>) [[sycl::reqd_work_group_size(96)]] {});

  // IR:          !{ptr @Plane, !"reqntidx", i32 32}
  // IR-NEXT:     !{ptr @Plane, !"reqntidy", i32 4}
  // CHECK-LABEL: .entry Plane(
  // CHECK-NEXT:  .reqntid 32, 4{{$}}
  q.parallel_for<class Plane>(plane, [](nd_item<2>) [[sycl::reqd_work_group_size(4, 32)]] {});

  // IR:          !{ptr @Space, !"reqntidx", i32 16}
  // IR-NEXT:     !{ptr @Space, !"reqntidy", i32 8}
  // IR-NEXT:     !{ptr @Space, !"reqntidz", i32 2}
  // CHECK-LABEL: .entry Space(
  // CHECK-NEXT:  .reqntid 16, 8, 2{{$}}
  q.parallel_for<class Space>(space, [](nd_item<3>) [[sycl::reqd_work_group_size(2, 8, 16)]] {});
}
