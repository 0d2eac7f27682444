// --infer-bounds takes a maximum from the launches, if each of them has a constant local size.
// RUN: %ptx(sm_90 --infer-bounds) | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

struct Twice {
  void operator()(nd_item<2>) const {}
};

void run(queue &q, range<3> space, range<2> plane, size_t size) {
  // CHECK-LABEL: .entry Constant(
  // CHECK-NEXT:  .maxntid 32, 4, 2{{$}}
  q.parallel_for<class Constant>(nd_range<3>(space, {2, 4, 32}), [](nd_item<3>) {});

  // CHECK-LABEL: .entry Twice(
  // CHECK-NEXT:  .maxntid 16, 8, 1{{$}}
  q.parallel_for(nd_range<2>(plane, {2, 16}), Twice{});
  q.parallel_for(nd_range<2>(plane, {8, 4}), Twice{});

  // CHECK-LABEL: .entry Varying(
  q.parallel_for<class Varying>(nd_range<2>(plane, {2, size}), [](nd_item<2>) {});
}
