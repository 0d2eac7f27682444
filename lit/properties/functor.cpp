// A functor gives its properties from get(properties_tag).
// RUN: %ptx(sm_90) | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;
namespace syclex = ext::oneapi::experimental;

struct Tiled {
  void operator()(nd_item<3>) const {}
  auto get(syclex::properties_tag) const {
    return syclex::properties{syclex::max_work_group_size<2, 4, 32>};
  }
};

void run(queue &q, nd_range<3> space) { q.parallel_for(space, Tiled{}); }

// CHECK-LABEL: .entry Tiled(
// CHECK-NEXT:  .maxntid 32, 4, 2{{$}}
