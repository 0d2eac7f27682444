// A function that may return nothing, and a kernel template that nothing instantiates, get
// warnings.
// RUN: %sycl2ptx %s -o %t.ptx 2>&1 | FileCheck %s %no-other-diagnostics
#include <sycl/sycl.hpp>
using namespace sycl;

// CHECK: :[[# @LINE + 2]]:25: warning: nothing here instantiates 'fill', so its kernels are not
// CHECK-SAME: compiled; see --instantiate [-Wuninstantiated-kernel]
template <class T> void fill(queue &q, T *out) { q.single_task([=] { *out = 1; }); }

// CHECK: :[[# @LINE + 2]]:5: warning: 'nonzero' does not return a value on every path
// CHECK-SAME: [-Wreturn-type]
int nonzero(int n) {
  if (n) return 1;
}

void run(queue &q, int *n) { q.single_task([=] { *n = nonzero(*n); }); }
