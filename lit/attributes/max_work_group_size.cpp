// max_work_group_size(a, b, c) is in SYCL order, so c bounds CUDA's x and a bounds its z.
// RUN: %sycl2ptx %s --emit llvm | FileCheck %s --check-prefix=IR %no-other-bounds
// RUN: %ptx(sm_75) | FileCheck %s %no-other-bounds
// RUN: %ptx(sm_120) | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line, nd_range<2> plane, nd_range<3> space) {
  // IR:          !{ptr @Space, !"kernel", i32 1}
  // IR-NEXT:     !{ptr @Space, !"maxntidx", i32 32}
  // IR-NEXT:     !{ptr @Space, !"maxntidy", i32 4}
  // IR-NEXT:     !{ptr @Space, !"maxntidz", i32 2}
  // CHECK-LABEL: .entry Space(
  // CHECK-NEXT:  .maxntid 32, 4, 2{{$}}
  q.parallel_for<class Space>(space, [](nd_item<3>) [[intel::max_work_group_size(2, 4, 32)]] {});

  // IR-NEXT:     !{ptr @Plane, !"kernel", i32 1}
  // IR-NEXT:     !{ptr @Plane, !"maxntidx", i32 16}
  // IR-NEXT:     !{ptr @Plane, !"maxntidy", i32 8}
  // IR-NEXT:     !{ptr @Plane, !"maxntidz", i32 1}
  // CHECK-LABEL: .entry Plane(
  // CHECK-NEXT:  .maxntid 16, 8, 1{{$}}
  q.parallel_for<class Plane>(plane, [](nd_item<2>) [[intel::max_work_group_size(1, 8, 16)]] {});

  // IR-NEXT:     !{ptr @Line, !"kernel", i32 1}
  // IR-NEXT:     !{ptr @Line, !"maxntidx", i32 256}
  // IR-NEXT:     !{ptr @Line, !"maxntidy", i32 1}
  // IR-NEXT:     !{ptr @Line, !"maxntidz", i32 1}
  // CHECK-LABEL: .entry Line(
  // CHECK-NEXT:  .maxntid 256, 1, 1{{$}}
  q.parallel_for<class Line>(line, [](nd_item<1>) [[intel::max_work_group_size(1, 1, 256)]] {});

  // IR-NEXT:     !{ptr @Unbounded, !"kernel", i32 1}
  // CHECK-LABEL: .entry Unbounded(
  q.parallel_for<class Unbounded>(space, [](nd_item<3>) {});
}
