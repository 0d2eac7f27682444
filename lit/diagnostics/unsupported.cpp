// What a device cannot run is refused by name at its place. Host code may do all of it.
// RUN: not %sycl2ptx %s 2>&1 | FileCheck %s
// RUN: %sycl2ptx %s --kernel Plain -Werror -o %t.ptx && %ptxas -arch=sm_90 %t.ptx
#include <sycl/sycl.hpp>

// CHECK-DAG: :[[# @LINE + 1]]:{{[0-9]+}}: error: {{.*recurs}}
int factorial(int n) { return n ? n * factorial(n - 1) : 1; }

void run(sycl::queue &q, int *out) {
  try {
    delete new int(factorial(3));
  } catch (...) {
    throw;
  }
  q.single_task<class Plain>([=] { *out = 1; });
  q.single_task([=] { *out = factorial(*out); });

  // CHECK-DAG: :[[# @LINE + 1]]:{{[0-9]+}}: error: {{.*(throw|exception)}}
  q.single_task([=] { throw *out; });

  // CHECK-DAG: :[[# @LINE + 1]]:{{[0-9]+}}: error: {{.*new}}
  q.single_task([=] { *out = *new int; });

  // CHECK-DAG: :[[# @LINE + 1]]:{{[0-9]+}}: error: {{.*long double}}
  q.single_task([=] { long double wide = *out; *out = wide * wide; });
}
