// A warning can be turned off or made an error, by its name or with all the others.
// RUN: %sycl2ptx %s -Wno-dimension-order -o %t.ptx 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OFF %no-other-diagnostics
// RUN: not %sycl2ptx %s -Werror=dimension-order 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ONE %no-other-diagnostics
// RUN: not %sycl2ptx %s -Werror 2>&1 | FileCheck %s --check-prefix=ALL %no-other-diagnostics
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line) {
  // ONE: error: {{.*}} [-Wdimension-order]
  // ALL: error: {{.*}} [-Wdimension-order]
  q.parallel_for(line, [](nd_item<1>) [[intel::max_work_group_size(32, 1, 1)]] {});

  // OFF: warning: {{.*}} [-Wunknown-attributes]
  // ONE: warning: {{.*}} [-Wunknown-attributes]
  // ALL: error: {{.*}} [-Wunknown-attributes]
  q.parallel_for(line, [](nd_item<1>) [[vendor::unheard_of]] {});
}
