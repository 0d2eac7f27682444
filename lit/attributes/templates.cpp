// Arguments are constant expressions, worked out for each instance of a template.
// RUN: %ptx(sm_90) | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;

constexpr int twice(int n) { return 2 * n; }

template <int N> void fill(queue &q, nd_range<3> space) {
  q.parallel_for(space, [](nd_item<3>) [[intel::max_work_group_size(N, twice(N), 16 / N),
                                         intel::min_work_groups_per_cu(N + 4),
                                         intel::max_work_groups_per_mp(N > 1 ? 7 : 0)]] {});
}

void run(queue &q, nd_range<3> space) {
  // CHECK-LABEL: .entry fill{{.*}}1
  // CHECK-NEXT:  .maxntid 16, 2, 1{{$}}
  // CHECK-NEXT:  .minnctapersm 5{{$}}
  fill<1>(q, space);

  // CHECK-LABEL: .entry fill{{.*}}2
  // CHECK-NEXT:  .maxntid 8, 4, 2{{$}}
  // CHECK-NEXT:  .minnctapersm 6{{$}}
  // CHECK-NEXT:  .maxclusterrank 7{{$}}
  fill<2>(q, space);
}
