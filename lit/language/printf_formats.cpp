// The driver's printf lacks %zu, so a literal format is rewritten to %llu at compile time.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=call.uni
#include <sycl/sycl.hpp>

// CHECK: = {37, 108, 108, 117
// CHECK: call.uni {{.*}}vprintf
void run(sycl::queue &q, size_t n) {
  q.single_task([=] { sycl::ext::oneapi::experimental::printf("%zu", n); });
}
