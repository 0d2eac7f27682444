// --bounds-for gives the options to the kernels whose whole name matches a glob.
// RUN: %ptx(sm_90 --max-work-group-size 2,4,8 --bounds-for 'Blur?' --bounds-for Sum) \
// RUN:   | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<3> space) {
  // CHECK-LABEL: .entry BlurX(
  // CHECK-NEXT:  .maxntid 8, 4, 2{{$}}
  q.parallel_for<class BlurX>(space, [](nd_item<3>) {});

  // CHECK-LABEL: .entry Sum(
  // CHECK-NEXT:  .maxntid 8, 4, 2{{$}}
  q.parallel_for<class Sum>(space, [](nd_item<3>) {});

  // CHECK-LABEL: .entry SumRows(
  q.parallel_for<class SumRows>(space, [](nd_item<3>) {});
}
