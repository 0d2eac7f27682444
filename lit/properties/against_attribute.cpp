// Where a property and an attribute conflict, the attribute holds and a warning says so.
// RUN: %sycl2ptx %s 2>&1 | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;
namespace syclex = ext::oneapi::experimental;

void run(queue &q, nd_range<1> line) {
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: warning: {{.*}} [-Wignored-attributes]
  q.parallel_for(line, syclex::properties{syclex::work_group_size<32>},
                 [](nd_item<1>) [[sycl::reqd_work_group_size(64)]] {});
}

// CHECK: .reqntid 64{{$}}
