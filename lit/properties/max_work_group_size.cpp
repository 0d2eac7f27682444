// The property max_work_group_size takes one to three sizes, and is flipped like the attribute.
// RUN: %sycl2ptx %s --emit llvm | FileCheck %s --check-prefix=IR
// RUN: %ptx(sm_80) | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;
using namespace ext::oneapi::experimental;

void run(queue &q, nd_range<1> line, nd_range<2> plane, nd_range<3> space) {
  // CHECK-LABEL: .entry Line(
  // CHECK-NEXT:  .maxntid 256{{$}}
  q.parallel_for<class Line>(line, properties{max_work_group_size<256>}, [](nd_item<1>) {});

  // CHECK-LABEL: .entry Plane(
  // CHECK-NEXT:  .maxntid 4, 8{{$}}
  q.parallel_for<class Plane>(plane, properties{max_work_group_size<8, 4>}, [](nd_item<2>) {});

  // IR:          !{ptr @Space, !"maxntidx", i32 16}
  // IR-NEXT:     !{ptr @Space, !"maxntidy", i32 4}
  // IR-NEXT:     !{ptr @Space, !"maxntidz", i32 2}
  // CHECK-LABEL: .entry Space(
  // CHECK-NEXT:  .maxntid 16, 4, 2{{$}}
  q.parallel_for<class Space>(space, properties{max_work_group_size<2, 4, 16>}, [](nd_item<3>) {});
}
