// printf and a failed assert call the driver's own functions. NDEBUG removes the assert.
// RUN: %ptx(sm_75) | FileCheck %s --check-prefixes=CHECK,DEBUG
// RUN: %sycl2ptx %s -DNDEBUG | FileCheck %s --implicit-check-not=__assertfail
#include <cassert>
#include <sycl/sycl.hpp>

// CHECK-LABEL: .entry run(
void run(sycl::queue &q, float x) {
  q.single_task([=] {
    // CHECK: cvt.f64.f32
    // CHECK: call.uni {{.*}}vprintf
    sycl::ext::oneapi::experimental::printf("%f\n", x);
    // DEBUG: call.uni __assertfail
    assert(x < 1);
  });
}
